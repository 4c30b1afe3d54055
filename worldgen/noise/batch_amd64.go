//go:build !noasm

package noise

import "github.com/staffa-sim/staffa/internal/simd"

// blockSize is the most samples that fit a kernel's scratch; _generate agrees.
const blockSize = 128

// fewestForVectors is where a kernel starts to repay its fixed cost. A pawn asks for one height at a time.
const fewestForVectors = 3

// kernel is the choice of vector code, with the tables that only it needs.
type kernel struct {
	level simd.Level
	cells *cellTable // For AVX2, which gradients use at any wider level too.
}

func newKernel(level simd.Level, l *lattice) kernel {
	if level >= simd.AVX2 {
		return kernel{level: level, cells: newCellTable(l)}
	}
	return kernel{level: level}
}

func (n *Noise) sumBatch(o Octaves, xs, ys, out []float64) {
	if n.kernel.level == simd.Off || len(out) < fewestForVectors {
		n.sumPortable(o, xs, ys, out)
		return
	}
	total := o.totalWeight()
	for start := 0; start < len(out); start += blockSize {
		end := min(start+blockSize, len(out))
		xs, ys, out := xs[start:end], ys[start:end], out[start:end]
		if n.kernel.level == simd.AVX512 {
			sumBlockAVX512(&n.lattice.perm, &n.lattice.direction, xs, ys, out, o.Frequency, max(o.Count, 1), total)
		} else {
			sumBlockAVX2(n.kernel.cells, xs, ys, out, o.Frequency, max(o.Count, 1), total)
		}
	}
}

func (n *Noise) gradientBatch(o Octaves, xs, ys, out, alongX, alongY []float64) {
	if n.kernel.level == simd.Off || len(out) < fewestForVectors {
		n.gradientPortable(o, xs, ys, out, alongX, alongY)
		return
	}
	count, total, factor := max(o.Count, 1), o.totalWeight(), o.gradientFactor()
	for start := 0; start < len(out); start += blockSize {
		end := min(start+blockSize, len(out))
		xs, ys, out := xs[start:end], ys[start:end], out[start:end]
		alongX, alongY := alongX[start:end], alongY[start:end]
		gradientBlockAVX2(n.kernel.cells, xs, ys, out, o.Frequency, count, total, alongX, alongY, factor)
	}
}
