package clip

import (
	"math"
	"sort"

	"github.com/staffa-sim/staffa/geom"
)

// At returns the curve's value at a time, as appendix C of the glTF specification has it.
// Before the first key and after the last, that key holds.
func (c *Curve) At(seconds float64) Value {
	next := sort.Search(len(c.Keys), func(i int) bool { return c.Keys[i].Time > seconds })
	if next == 0 {
		return c.Keys[0].Value
	}
	from := &c.Keys[next-1]
	if next == len(c.Keys) || c.Interpolation == Step {
		return from.Value
	}
	to := &c.Keys[next]
	share := (seconds - from.Time) / (to.Time - from.Time)
	switch {
	case c.Interpolation == Cubic:
		return hermite(from, to, share)
	case c.Property == Rotation:
		return slerp(from.Value.unit(), to.Value.unit(), share)
	}
	return from.Value.towards(to.Value, share)
}

// Closed reports whether the curve ends where it began, but for the rounding of its keys.
func (c *Curve) Closed() bool {
	first, last := c.Keys[0].Value, c.Keys[len(c.Keys)-1].Value
	if c.Property == Rotation {
		first, last = first.unit(), last.unit()
		if first.dot(last) < 0 {
			last = last.times(-1)
		}
	}
	return last.minus(first).length() <= max(1e-4, 1e-6*first.length())
}

func (v Value) towards(w Value, share float64) Value { return v.plus(w.minus(v).times(share)) }

// hermite takes the spline as a Bézier curve, by de Casteljau's algorithm.
func hermite(from, to *Key, share float64) Value {
	third := (to.Time - from.Time) / 3
	points := [...]Value{from.Value, from.Value.plus(from.Out.times(third)), to.Value.minus(to.In.times(third)), to.Value}
	for n := len(points) - 1; n > 0; n-- {
		for i := range n {
			points[i] = points[i].towards(points[i+1], share)
		}
	}
	return points[0]
}

// slerp turns evenly between two unit quaternions, the shorter way round. Its result is not of unit length.
func slerp(from, to Value, share float64) Value {
	if from.dot(to) < 0 {
		to = to.times(-1)
	}
	angle := float64(2 * arcTangent(from.minus(to).length()/from.plus(to).length()))
	if angle < 1e-9 {
		return from
	}
	before, _ := geom.SinCos(float64(angle * (1 - share)))
	after, _ := geom.SinCos(float64(angle * share))
	return from.times(before).plus(to.times(after))
}

// arcTangent is math.Atan from 0 to 1, with the same bits on every platform.
func arcTangent(x float64) float64 {
	// With the angle halved twice, x is below 0.2, and the series is exact to 1e-16 by its twelfth term.
	for range 2 {
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	square := float64(x * x)
	var sum float64
	for odd := 23.0; odd > 0; odd -= 2 {
		sum = 1/odd - float64(square*sum)
	}
	return float64(4 * x * sum)
}
