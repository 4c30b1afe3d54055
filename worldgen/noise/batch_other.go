//go:build !amd64 || noasm

package noise

import "github.com/staffa-sim/staffa/internal/simd"

// kernel is empty: this build has no vector code to choose from.
type kernel struct{}

func newKernel(simd.Level, *lattice) kernel { return kernel{} }

func (n *Noise) sumBatch(o Octaves, xs, ys, out []float64) { n.sumPortable(o, xs, ys, out) }

func (n *Noise) gradientBatch(o Octaves, xs, ys, out, alongX, alongY []float64) {
	n.gradientPortable(o, xs, ys, out, alongX, alongY)
}
