package noise

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPermutation(t *testing.T) {
	if perm := permutation(0); [4]uint8(perm[:4]) != [4]uint8{254, 50, 92, 24} {
		t.Errorf("seed 0 begins %v", perm[:4])
	}
	rapid.Check(t, func(t *rapid.T) {
		perm := permutation(rapid.Int64().Draw(t, "seed"))
		slices.Sort(perm[:])
		if distinct := len(slices.Compact(perm[:])); distinct != period {
			t.Fatalf("only %d distinct entries", distinct)
		}
	})
}

func TestOneOctaveIsAt(t *testing.T) {
	n := New(3)
	xs, ys := allPairs(awkward)
	want := eachPoint(xs, ys, func(x, y float64) float64 { return n.At(x*0.3, y*0.3) })
	for _, count := range []int{1, 0, -5} {
		requireBits(t, xs, ys, scalarSums(n, Octaves{Frequency: 0.3, Count: count}, xs, ys), want)
	}
}

func TestSumWeighsItsOctaves(t *testing.T) {
	n := New(3)
	xs, ys := randomPoints(500, 1000)
	want := eachPoint(xs, ys, func(x, y float64) float64 {
		return (n.At(x*0.01, y*0.01) + float64(n.At(x*0.02, y*0.02)/2) + float64(n.At(x*0.04, y*0.04)/4)) / 1.75
	})
	requireBits(t, xs, ys, scalarSums(n, Octaves{Frequency: 0.01, Count: 3}, xs, ys), want)
}

func TestOnlyNonFinitePointsGiveNaN(t *testing.T) {
	n := New(3)
	xs, ys := allPairs(awkward)
	for i, got := range eachPoint(xs, ys, n.At) {
		x, y := xs[i], ys[i]
		ordinary := math.Abs(x) < 1e307 && math.Abs(y) < 1e307
		if ordinary && !(math.Abs(got) < 0.87) {
			t.Errorf("At(%v, %v) = %v, out of range", x, y, got)
		}
		if (math.IsNaN(x+y) || math.IsInf(x+y, 0)) && !math.IsNaN(got) {
			t.Errorf("At(%v, %v) = %v, want NaN", x, y, got)
		}
	}
}

// Along x = -y the stretch vanishes, so whole periods can be added exactly.
func TestNoiseCarriesOnBeyondInt32(t *testing.T) {
	n := New(3)
	for _, far := range []float64{1 << 31, 1 << 32, -1 << 40} {
		for x := 0.125; x < 20; x += 0.75 {
			if got, want := n.At(far+x, -far-x), n.At(x, -x); math.Abs(got-want) > 1e-3 {
				t.Errorf("%v beyond %v: got %v, want %v as near the origin", x, far, got, want)
			}
		}
	}
}

// The reference values end at 1e7 and have one octave. This pins the rest,
// which must not depend on the platform either.
func TestSumsAreTheSameOnEveryPlatform(t *testing.T) {
	n, digest := New(-9), fnv.New64a()
	for exponent := 0; exponent <= 70; exponent += 2 {
		xs, ys := randomPoints(200, math.Ldexp(1, exponent))
		for _, sum := range scalarSums(n, Octaves{Frequency: 0.7, Count: 4}, xs, ys) {
			digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(sum)))
			digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(Normalize(sum*0.9))))
		}
	}
	if got, want := digest.Sum64(), uint64(0xf0f356cf17d7c06a); got != want {
		t.Errorf("digest is %#x, want %#x", got, want)
	}
}

func TestNormalize(t *testing.T) {
	const peak = 0.8659203878240322
	for raw, want := range map[float64]float64{-peak: 0, 0: 0.5, peak: 1, 3 * peak: 2, -3 * peak: -1} {
		if got := Normalize(raw); math.Abs(got-want) > 1e-8 {
			t.Errorf("Normalize(%v) = %v, want %v", raw, got, want)
		}
	}
}
