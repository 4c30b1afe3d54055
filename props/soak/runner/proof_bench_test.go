package runner

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

func forEachRealLevel(b *testing.B, measure func(b *testing.B, world *worldgen.World)) {
	for _, name := range soaktest.RealLevels {
		b.Run(filepath.Base(name), func(b *testing.B) { measure(b, soaktest.OpenReal(b, name)) })
	}
}

// BenchmarkProof times the proof of each real level, and then one default soak of it.
func BenchmarkProof(b *testing.B) {
	forEachRealLevel(b, func(b *testing.B, world *worldgen.World) {
		for b.Loop() {
			newSoak(world, Spec{}).Proved()
		}
		proving := b.Elapsed() / time.Duration(b.N)

		start := time.Now()
		s := must(New(world, Spec{Seeds: 8, Seconds: 600, Sweep: true}))
		must(s.Run(b.Context(), s.Whole(), 0, nil))
		b.ReportMetric(float64(proving)/float64(time.Since(start)), "proof/soak")
	})
}

// BenchmarkTightness compares the slowest latency that is proved with the least at which the sweep finds a real fall.
func BenchmarkTightness(b *testing.B) {
	const slowest, precision = 20, 0.01
	forEachRealLevel(b, func(b *testing.B, world *worldgen.World) {
		s := must(New(world, Spec{Seconds: 1, Sweep: true}))
		falls := func(latency float64) bool {
			slowed := s.In(trial.WorldWith(world, func(w *components.World) { w.Disk.Latency = latency }))
			seen := must(slowed.Run(b.Context(), slowed.Whole(), 0, nil))
			return slices.ContainsFunc(seen.Places, func(p finding.Place) bool { return p.Kind.IsLateContact() })
		}
		proved := *s.Proved().SlowestLatency
		if proved >= slowest || !falls(slowest) {
			b.Skipf("%v s is proved, and no fall is found", proved)
		}
		for b.Loop() {
			safe, unsafe := proved, float64(slowest)
			for unsafe-safe > precision {
				middle := min((safe+unsafe)/2, 2*safe+precision)
				if falls(middle) {
					unsafe = middle
				} else {
					safe = middle
				}
			}
			b.ReportMetric(proved, "proved-s")
			b.ReportMetric(unsafe, "first-fall-s")
			b.ReportMetric(proved/unsafe, "proved/first-fall")
		}
	})
}

// BenchmarkProofGrowth proves, in turns, a level and one with ten times the cells. The quickest turn of each counts.
func BenchmarkProofGrowth(b *testing.B) {
	shapes := map[string]func(cells int) *worldgen.World{
		"slices": func(cells int) *worldgen.World {
			return soaktest.Open(b, soaktest.Level(b, soaktest.Shelves(cells)...), "partition.cell_height=1")
		},
		"sub-cells": func(cells int) *worldgen.World {
			var tiles []soaktest.Node
			for i := range cells {
				x, y := float64(10*(i%20)), float64(10*(i/20))
				tiles = append(tiles, slab(fmt.Sprint("Tile_", i), x+1, y+1, x+9, y+9, 5))
			}
			return soaktest.Open(b, soaktest.Level(b, tiles...), "partition.cell_height=10", "partition.cell_width=10")
		},
	}
	for name, shape := range shapes {
		// Even the smaller is far wider than the bands, so that a cell has as many neighbours in both.
		worlds := []*worldgen.World{shape(2000), shape(20_000)}
		b.Run(name, func(b *testing.B) {
			least := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, world := range worlds {
					start := time.Now()
					newSoak(world, Spec{})
					least[i] = min(least[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(least[1])/float64(least[0]), "growth")
		})
	}
}
