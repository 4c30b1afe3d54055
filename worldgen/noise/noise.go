// Package noise is Kurt Spencer's 2014 OpenSimplex noise in two dimensions,
// and its sum over octaves.
//
// [Noise.At] and [Noise.Sum] take one point. [Noise.Batch] and [Noise.SumBatch]
// take many, as does [Noise.GradientBatch]. They use AVX2 or AVX-512 where the machine has them;
// STAFFA_SIMD=off|avx2|avx512 caps the width, and the noasm build tag leaves the
// assembly out. Every path on every platform returns the same bits. For
// coordinates within ±1e9 they are the bits of opensimplex-go on baseline
// amd64, so its seeds keep their worlds.
//
// Farther out the noise carries on, until rounding wears it away at about 1e15.
// The result is NaN if a coordinate is NaN or infinite, or the two overflow
// when added; which NaN is not promised.
package noise

//go:generate go run -C _generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg noise

import "github.com/staffa-sim/staffa/internal/simd"

// Noise is the field of one seed. It is immutable, and safe for concurrent use.
type Noise struct {
	lattice lattice
	kernel  kernel
}

// New returns the noise of a seed. It builds tables, of 256 KiB with vectors and
// 5 KiB without, so keep the result.
func New(seed int64) *Noise { return newAt(simd.Active(), seed) }

func newAt(level simd.Level, seed int64) *Noise {
	n := &Noise{lattice: newLattice(seed)}
	n.kernel = newKernel(level, &n.lattice)
	return n
}

// Octaves describes a sum of ever finer layers of noise. Octave i has frequency
// Frequency × 2^i and weight 2^-i, and the sum is divided by the weights, so it
// keeps the range of one octave.
type Octaves struct {
	Frequency float64 // Of the first octave, in lattice cells per unit of length.
	Count     int     // Less than one counts as one.
}

// totalWeight returns what the sum is divided by.
func (o Octaves) totalWeight() float64 {
	total, weight := 1.0, 1.0
	for i := 1; i < o.Count; i++ {
		weight = float64(weight * 0.5)
		total += weight
	}
	return total
}

// Sum returns the sum of octaves at a point. With one octave it is exactly
// At(x*o.Frequency, y*o.Frequency).
func (n *Noise) Sum(o Octaves, x, y float64) float64 {
	return n.weightedSum(o, x, y) / o.totalWeight()
}

func (n *Noise) weightedSum(o Octaves, x, y float64) float64 {
	frequency, weight := o.Frequency, 1.0
	sum := n.At(float64(x*frequency), float64(y*frequency))
	for i := 1; i < o.Count; i++ {
		frequency *= 2
		weight *= 0.5
		sum += float64(weight * n.At(float64(x*frequency), float64(y*frequency)))
	}
	return sum
}

// Batch sets out[i] to At(xs[i], ys[i]), under the rules of [Noise.SumBatch].
func (n *Noise) Batch(xs, ys, out []float64) {
	n.SumBatch(Octaves{Frequency: 1, Count: 1}, xs, ys, out)
}

// SumBatch sets out[i] to Sum(o, xs[i], ys[i]) and allocates nothing. It panics
// unless the three slices have one length. The slice out may be xs or ys
// itself, but must not overlap them otherwise.
func (n *Noise) SumBatch(o Octaves, xs, ys, out []float64) {
	if len(xs) != len(out) || len(ys) != len(out) {
		panic("noise: xs, ys and out must have the same length")
	}
	n.sumBatch(o, xs, ys, out)
}

func (n *Noise) sumPortable(o Octaves, xs, ys, out []float64) {
	total := o.totalWeight()
	for i := range out {
		out[i] = n.weightedSum(o, xs[i], ys[i]) / total
	}
}

// Normalize maps raw noise onto [0, 1]. It does not clamp: the extremes
// overshoot by about 2e-9.
func Normalize(raw float64) float64 {
	// Inlined, neither the caller's product nor this one may fuse into a sum.
	return float64((float64(raw) + 0.8659203878240322) * 0.577420288914181)
}
