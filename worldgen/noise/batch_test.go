package noise

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/internal/simd"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

var negativeZero = math.Copysign(0, -1)

// awkward are the coordinates at which conversions, floors and signs go wrong.
var awkward = []float64{
	0, negativeZero, 0.5, -0.5, 1, -1, 255, 256, -256, 5e-324, -5e-324, 1e-310, -1e-300,
	1<<31 - 1, 1 << 31, -1 << 31, 1<<32 + 0.5, 1 << 51, -1 << 51, -3 << 51, 1 << 53, 1 << 63, -1 << 63,
	1e155, -1e300, math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(),
}

func atEachLevel(t *testing.T, test func(*testing.T, simd.Level)) {
	t.Helper()
	for _, level := range simd.Supported() {
		t.Run(level.String(), func(t *testing.T) { test(t, level) })
	}
}

func eachPoint(xs, ys []float64, f func(x, y float64) float64) []float64 {
	out := make([]float64, len(xs))
	for i := range out {
		out[i] = f(xs[i], ys[i])
	}
	return out
}

func scalarSums(n *Noise, o Octaves, xs, ys []float64) []float64 {
	return eachPoint(xs, ys, func(x, y float64) float64 { return n.Sum(o, x, y) })
}

// requireBits takes any NaN for any other.
func requireBits(t rapid.TB, xs, ys, got, want []float64) {
	t.Helper()
	for i, w := range want {
		if math.Float64bits(got[i]) != math.Float64bits(w) && (!math.IsNaN(got[i]) || !math.IsNaN(w)) {
			t.Fatalf("sample %d of %d, at (%v, %v): got %v, want %v", i, len(want), xs[i], ys[i], got[i], w)
		}
	}
}

func requireBatchIsScalar(t rapid.TB, n *Noise, o Octaves, xs, ys []float64) {
	t.Helper()
	got := make([]float64, len(xs))
	n.SumBatch(o, xs, ys, got)
	requireBits(t, xs, ys, got, scalarSums(n, o, xs, ys))
}

func randomPoints(count int, reach float64) (xs, ys []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		xs = append(xs, float64(random.Int64()-1<<62)/(1<<62)*reach)
		ys = append(ys, float64(random.Int64()-1<<62)/(1<<62)*reach)
	}
	return xs, ys
}

func allPairs(coordinates []float64) (xs, ys []float64) {
	for _, x := range coordinates {
		for _, y := range coordinates {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	return xs, ys
}

// regionBorders returns points on the lines between regions and between cells,
// where a comparison of the wrong strictness would pick another vertex.
func regionBorders() (xs, ys []float64) {
	var twelfths []float64
	for i := -60; i <= 60; i++ {
		twelfths = append(twelfths, float64(i)/12)
	}
	us, vs := allPairs(twelfths)
	for i, u := range us {
		squished := float64((u + vs[i]) * squish)
		xs, ys = append(xs, u+squished), append(ys, vs[i]+squished)
	}
	return xs, ys
}

func TestBatchIsScalarOnAnyInput(t *testing.T) {
	coordinate := rapid.OneOf(rapid.Float64Range(-600, 600), rapid.Float64(), rapid.SampledFrom(awkward))
	rapid.Check(t, func(t *rapid.T) {
		seed, count := rapid.Int64().Draw(t, "seed"), rapid.IntRange(0, 300).Draw(t, "count")
		o := Octaves{Frequency: coordinate.Draw(t, "frequency"), Count: rapid.IntRange(-1, 9).Draw(t, "octaves")}
		xs := rapid.SliceOfN(coordinate, count, count).Draw(t, "xs")
		ys := rapid.SliceOfN(coordinate, count, count).Draw(t, "ys")
		for _, level := range simd.Supported() {
			requireBatchIsScalar(t, newAt(level, seed), o, xs, ys)
		}
	})
}

func TestBatchIsScalarAtEveryScale(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 7)
		for exponent := -8; exponent <= 66; exponent += 2 {
			xs, ys := randomPoints(3000, math.Ldexp(1, exponent))
			requireBatchIsScalar(t, n, Octaves{Frequency: 0.7, Count: 3}, xs, ys)
		}
	})
}

func TestBatchIsScalarAtTheEdges(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		for seed := range int64(8) {
			n, o := newAt(level, seed), Octaves{Frequency: 1, Count: 1 + int(seed%2)}
			xs, ys := allPairs(awkward)
			requireBatchIsScalar(t, n, o, xs, ys)
			xs, ys = regionBorders()
			requireBatchIsScalar(t, n, o, xs, ys)
		}
	})
}

func TestBatchWritesOnlyItsOwnLength(t *testing.T) {
	const most, margin, untouched = 280, 17, 99.0
	xs, ys := randomPoints(most+2*margin, 100)
	o := Octaves{Frequency: 0.3, Count: 2}
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 1)
		sums := scalarSums(n, o, xs, ys)
		for end := margin; end <= margin+most; end++ {
			got := slices.Repeat([]float64{untouched}, len(xs))
			want := slices.Clone(got)
			copy(want[margin:end], sums[margin:])
			n.SumBatch(o, xs[margin:end], ys[margin:end], got[margin:end])
			requireBits(t, xs, ys, got, want)
		}
	})
}

func TestBatchMayOverwriteAnInput(t *testing.T) {
	xs, ys := randomPoints(301, 100)
	o := Octaves{Frequency: 0.3, Count: 3}
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 1)
		overXs, overYs := slices.Clone(xs), slices.Clone(ys)
		n.SumBatch(o, overXs, ys, overXs)
		n.SumBatch(o, xs, overYs, overYs)
		requireBits(t, xs, ys, overXs, scalarSums(n, o, xs, ys))
		requireBits(t, xs, ys, overYs, overXs)
	})
}

func TestBatchAllocatesNothing(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 1)
		allocations := testing.AllocsPerRun(10, func() {
			var xs, ys, out [201]float64 // These must not escape, either.
			n.SumBatch(Octaves{Frequency: 1, Count: 4}, xs[:], ys[:], out[:])
		})
		if allocations != 0 {
			t.Errorf("SumBatch allocates %v times", allocations)
		}
	})
}

func TestBatchRefusesUnequalLengths(t *testing.T) {
	for _, lengths := range [][3]int{{1, 2, 2}, {2, 1, 2}, {2, 2, 1}, {2, 2, 3}} {
		func() {
			defer func() {
				if got := recover(); got != "noise: xs, ys and out must have the same length" {
					t.Errorf("lengths %v: recovered %v", lengths, got)
				}
			}()
			New(1).Batch(make([]float64, lengths[0]), make([]float64, lengths[1]), make([]float64, lengths[2]))
		}()
	}
}

func TestGoroutinesShareOneNoise(t *testing.T) {
	xs, ys := randomPoints(20000, 1000)
	o := Octaves{Frequency: 0.1, Count: 3}
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 1)
		var outs [4][]float64
		var group sync.WaitGroup
		for i := range outs {
			outs[i] = make([]float64, len(xs))
			group.Go(func() { n.SumBatch(o, xs, ys, outs[i]) })
		}
		group.Wait()
		want := scalarSums(n, o, xs, ys)
		for _, out := range outs {
			requireBits(t, xs, ys, out, want)
		}
	})
}
