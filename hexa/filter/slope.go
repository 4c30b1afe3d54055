package filter

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

const slopeStep = candidate.SlopeStep

// Slope measures the ground's slope under each tile, and refuses those where it is outside the layer's slope.
type Slope struct {
	allowed hexa.Range // As squared gradients.
}

// NewSlope returns the filter for a range of degrees. With nil it only measures, for a layer that aligns to the slope.
func NewSlope(degrees *hexa.Range) Slope {
	if degrees == nil {
		return Slope{hexa.Range{0, math.Inf(1)}}
	}
	// The slack keeps ground that is exactly at a bound inside it, despite rounding.
	const slack = 1e-6
	return Slope{hexa.Range{squaredGradient(degrees[0] - slack), squaredGradient(degrees[1] + slack)}}
}

// Apply runs the filter.
func (f Slope) Apply(t *candidate.Table) {
	if t.Layer.Smooth != nil {
		f.applyByEstimate(t)
		return
	}
	// A layer that tilts its meshes by their corners has had the slope measured by [Ground].
	if !tiltsCorners(t.Layer) {
		MeasureSlope(t)
	}
	for row := range t.Len {
		if !f.allowed.Contains(squaredGradientOf(t, row)) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

func squaredGradientOf(t *candidate.Table, row int) float64 {
	east, north := t.East[row], t.North[row]
	return float64(east*east) + float64(north*north)
}

// MeasureSlope finds the gradient under each row's centre, from two more samples. A floor came with its own.
func MeasureSlope(t *candidate.Table) {
	if t.Layer.OnFloors() {
		return
	}
	n := t.Len
	xs, ys := meshCenters(t)
	// The heights go into the columns that their gradients then replace.
	heightsEast, heightsNorth := t.East[:n], t.North[:n]
	t.Layer.Heights(stepped(t.Scratch.Z[:n], xs), ys, heightsEast)
	t.Layer.Heights(xs, stepped(t.Scratch.Z[:n], ys), heightsNorth)
	for row, z := range t.CenterZ[:n] {
		east := float64((heightsEast[row] - z) / slopeStep)
		north := float64((heightsNorth[row] - z) / slopeStep)
		if !candidate.Finite(east) {
			east = gradientBehind(t, geom.Vec2{X: xs[row] - slopeStep, Y: ys[row]}, z)
		}
		if !candidate.Finite(north) {
			north = gradientBehind(t, geom.Vec2{X: xs[row], Y: ys[row] - slopeStep}, z)
		}
		t.East[row], t.North[row] = east, north
	}
}

func stepped(out, values []float64) []float64 {
	for i, value := range values[:len(out)] {
		out[i] = value + slopeStep
	}
	return out
}

// gradientBehind measures the other way, at the edge of the ground. A ridge with no width is level.
func gradientBehind(t *candidate.Table, at geom.Vec2, z float64) float64 {
	gradient := float64((z - t.HeightAt(at)) / slopeStep)
	if !candidate.Finite(gradient) {
		return 0
	}
	return gradient
}

func squaredGradient(degrees float64) float64 {
	if degrees >= 90 {
		return math.Inf(1)
	}
	sin, cos := geom.SinCos(geom.Radians(max(degrees, 0)))
	return float64((sin / cos) * (sin / cos))
}

// SlopeDegrees returns the slope that the filter takes a gradient for. It searches by halving,
// as math.Atan differs between platforms.
func SlopeDegrees(gradient geom.Vec2) float64 {
	degrees, squared := 0.0, gradient.Dot(gradient)
	for step := 64.0; step > 1e-9; step = float64(step / 2) {
		if squaredGradient(degrees+step) <= squared {
			degrees += step
		}
	}
	return degrees
}
