package scatter_test

import (
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// threeBands is three layers on one grid, which between them fill about half its tiles.
const threeBands = `
terrain: {noise: {seed: 2, frequency: 0.004, octaves: 4, amplitude: 80}}
biome: {frequency: 0.005, octaves: 3}
meshes: {pine: {box: [1, 1, 6]}, house: {box: [2, 2, 3]}, rock: {box: [1, 1, 1]}}
layers:
  - {name: trees, biome: [0, 0.3], meshes: [{mesh: pine, range: [0, 0.5]}], rotate: true, scale: [0.8, 1.2], jitter: [0, 0.5], altitude: [-60, 60], slope: [0, 35]}
  - {name: houses, biome: [0.3, 0.6], meshes: [{mesh: house, range: [0, 0.5]}], rotate: true, scale: [0.8, 1.2], jitter: [0, 0.5], altitude: [-60, 60], slope: [0, 35]}
  - {name: rocks, biome: [0.6, 1], meshes: [{mesh: rock, range: [0, 0.5]}], rotate: true, scale: [0.8, 1.2], jitter: [0, 0.5], altitude: [-60, 60], slope: [0, 35]}
`

func benchmark(b *testing.B, name string, spec scatter.Spec, tiles float64, workers int) {
	b.Run(name, func(b *testing.B) {
		side := math.Sqrt(tiles * 1.5 * 1.5 * 1.5 * math.Sqrt(3))
		spec.Area = rect(0, 0, side, side)
		e := must(scatter.New(world(b, threeBands), spec))(b)
		b.ReportAllocs()
		for b.Loop() {
			must(e.Write(b.Context(), scatter.Output{Data: io.Discard, Preview: io.Discard}, scatter.Options{Workers: workers}))(b)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/tiles, "ns/tile")
	})
}

func BenchmarkFormat(b *testing.B) {
	benchmark(b, "counts", scatter.Spec{}, 2e6, 1)
	benchmark(b, "preview", scatter.Spec{Preview: true}, 2e6, 1)
	for _, format := range formats {
		benchmark(b, string(format), scatter.Spec{Format: format}, 2e6, 1)
	}
}

func BenchmarkScale(b *testing.B) {
	for _, format := range []scatter.Format{scatter.CSV, scatter.GLB} {
		for _, tiles := range []float64{2e6, 20e6} {
			for workers := 1; workers <= 2; workers++ {
				benchmark(b, fmt.Sprintf("format=%s/tiles=%.0f/workers=%d", format, tiles, workers), scatter.Spec{Format: format}, tiles, workers)
			}
		}
	}
}
