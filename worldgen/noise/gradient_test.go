package noise

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/internal/simd"
)

// TestNoSeedBendsMoreThanMaxCurvature is a proof by exhaustion. It takes the worst gradient for each vertex, on a
// grid of places and directions, and adds the most that the curvature can gain between the points of that grid.
func TestNoSeedBendsMoreThanMaxCurvature(t *testing.T) {
	const (
		step       = 0.002
		directions = 16
		// With a = 2 - r², a vertex adds a⁴(g·d). Its third derivative is at most |g| times
		// 192ar⁴ + 144a²r² + 3(48a²r² + 8a³), which is under 762 term by term. At most four vertices count.
		thirdDerivative = 4 * 762
	)
	edge, height := math.Sqrt2, math.Sqrt(1.5)
	vertices := []vec{{0, 0}, {edge, 0}, {edge / 2, height}, {edge / 2, -height}, {-edge / 2, height}, {-edge / 2, -height}}
	worst := 0.0
	// By symmetry, the part of a triangle between a corner, the middle of an edge and the centre stands for the plane.
	for x := 0.0; x < edge/2+step; x += step {
		for y := 0.0; y < x/math.Sqrt(3)+2*step; y += step {
			for k := range directions {
				sin, cos := math.Sincos(math.Pi * float64(k) / directions)
				sum := 0.0
				for _, v := range vertices {
					sum += worstBend(vec{x - v.x, y - v.y}, vec{cos, sin})
				}
				worst = max(worst, sum)
			}
		}
	}
	// Round the compass, the curvature is a sinusoid of twice the angle.
	bound := (worst/math.Cos(math.Pi/directions) + thirdDerivative*step/math.Sqrt2) * math.Hypot(5, 2) / divisor
	if bound > maxCurvature || bound < 0.9*maxCurvature {
		t.Errorf("the proved bound is %v, and maxCurvature is %v", bound, maxCurvature)
	}
}

// worstBend is the most second derivative along e that a vertex with a unit gradient gives at an offset.
func worstBend(d, e vec) float64 {
	a, s := max(2-d.x*d.x-d.y*d.y, 0), d.x*e.x+d.y*e.y
	alongD, alongE := 48*a*a*s*s-8*a*a*a, -16*a*a*a*s
	x, y := alongD*d.x+alongE*e.x, alongD*d.y+alongE*e.y
	return math.Sqrt(x*x + y*y)
}

func TestGradientsPredictNearbySumsWithinTheBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := newAt(simd.Off, rapid.Int64().Draw(t, "seed"))
		o := Octaves{Frequency: rapid.Float64Range(1e-4, 2).Draw(t, "frequency"), Count: rapid.IntRange(0, 8).Draw(t, "count")}
		reach := math.Pow(10, float64(rapid.IntRange(0, 7).Draw(t, "digits")))
		x, y := rapid.Float64Range(-1, 1).Draw(t, "x")*reach, rapid.Float64Range(-1, 1).Draw(t, "y")*reach
		step := math.Pow(10, -float64(rapid.IntRange(1, 9).Draw(t, "step"))) / o.Frequency
		var sum, alongX, alongY [1]float64
		for i := range 200 {
			x, y := x+0.013*float64(i)/o.Frequency, y+0.007*float64(i)/o.Frequency
			n.GradientBatch(o, []float64{x}, []float64{y}, sum[:], alongX[:], alongY[:])
			sin, cos := math.Sincos(float64(i))
			off := n.Sum(o, x+step*cos, y+step*sin) - sum[0] - step*(cos*alongX[0]+sin*alongY[0])
			allowed := o.MaxCurvature()*step*step/2 + 2*o.MaxRounding(max(math.Abs(x), math.Abs(y))+step)
			if !(math.Abs(off) <= allowed) {
				t.Fatalf("at %v, %v the estimate is off by %v, past %v", x, y, off, allowed)
			}
		}
	})
}

func TestGradientBatchHasTheSameBitsAtEveryWidth(t *testing.T) {
	o, portable := Octaves{Frequency: 0.03, Count: 4}, newAt(simd.Off, 7)
	atEachLevel(t, func(t *testing.T, level simd.Level) {
		n := newAt(level, 7)
		for _, length := range []int{0, 1, 3, 7, 8, 9, 17, 128, 129, 1000} {
			xs, ys := make([]float64, length), make([]float64, length)
			for i := range xs {
				xs[i], ys[i] = 3.7*float64(i-length/2), float64(i*i%211)
			}
			var got, want [3][]float64
			for k := range got {
				got[k], want[k] = make([]float64, length), make([]float64, length)
			}
			n.GradientBatch(o, xs, ys, got[0], got[1], got[2])
			portable.GradientBatch(o, xs, ys, want[0], want[1], want[2])
			for i := range xs {
				sameSum := math.Float64bits(got[0][i]) == math.Float64bits(n.Sum(o, xs[i], ys[i]))
				if !sameSum || got[1][i] != want[1][i] || got[2][i] != want[2][i] {
					t.Fatalf("sample %d of %d differs", i, length)
				}
			}
		}
	})
}
