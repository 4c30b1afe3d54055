package noise

import (
	"fmt"
	"testing"

	"github.com/staffa-sim/staffa/internal/simd"
)

func timeSamples(b *testing.B, name string, samples int, run func(out []float64)) {
	b.Run(name, func(b *testing.B) {
		out := make([]float64, samples)
		for b.Loop() {
			run(out)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*samples), "ns/sample")
	})
}

// BenchmarkNoise times one octave at scattered points: a loop over At, then
// Batch at each level.
func BenchmarkNoise(b *testing.B) {
	xs, ys := randomPoints(1024, 1000)
	n := New(1)
	timeSamples(b, "scalar", len(xs), func(out []float64) {
		for i := range out {
			out[i] = n.At(xs[i], ys[i])
		}
	})
	for _, level := range simd.Supported() {
		n := newAt(level, 1)
		timeSamples(b, level.String(), len(xs), func(out []float64) { n.Batch(xs, ys, out) })
	}
}

// BenchmarkOctaves times sums of the sizes that a chunk of tiles asks for. A
// sample includes all its octaves.
func BenchmarkOctaves(b *testing.B) {
	for _, c := range []struct{ octaves, samples int }{{3, 200}, {4, 1000}} {
		prefix := fmt.Sprintf("octaves=%d/samples=%d/", c.octaves, c.samples)
		xs, ys := randomPoints(c.samples, 1000)
		n, o := New(1), Octaves{Frequency: 0.005, Count: c.octaves}
		timeSamples(b, prefix+"scalar", len(xs), func(out []float64) {
			for i := range out {
				out[i] = n.Sum(o, xs[i], ys[i])
			}
		})
		for _, level := range simd.Supported() {
			n := newAt(level, 1)
			timeSamples(b, prefix+level.String(), len(xs), func(out []float64) { n.SumBatch(o, xs, ys, out) })
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for _, level := range simd.Supported() {
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				newAt(level, 1)
			}
		})
	}
}
