// Package terrain is the kinds of ground that a world can stand on. Each is a
// hexa.Ground that allocates nothing, whether asked for one point or many.
package terrain

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

// Flat is level ground at its own value.
type Flat float64

// Heights implements hexa.Ground.
func (f Flat) Heights(_, _, out []float64) {
	for i := range out {
		out[i] = float64(f)
	}
}

// Noise is an amplitude times a signed sum of octaves.
type Noise struct {
	Source    *noise.Noise
	Octaves   noise.Octaves
	Amplitude float64
}

// Heights implements hexa.Ground.
func (n *Noise) Heights(xs, ys, out []float64) {
	n.Source.SumBatch(n.Octaves, xs, ys, out)
	amplitude := n.Amplitude
	for i := range out {
		out[i] *= amplitude
	}
}

// HeightsAndGradients is Heights that also gives the ground's derivatives to the east and to the north.
func (n *Noise) HeightsAndGradients(xs, ys, heights, east, north []float64) {
	n.Source.GradientBatch(n.Octaves, xs, ys, heights, east, north)
	amplitude := n.Amplitude
	east, north = east[:len(heights)], north[:len(heights)]
	for i := range heights {
		heights[i] *= amplitude
		east[i] *= amplitude
		north[i] *= amplitude
	}
}

// GradientError bounds how far a derivative is from the rise over a step, divided by that step,
// where neither coordinate is farther from zero than reach.
func (n *Noise) GradientError(step, reach float64) float64 {
	bend := float64(n.Octaves.MaxCurvature() * step / 2)
	rounding := 3 * n.Octaves.MaxRounding(reach+step) / step // Of both heights, and of the derivative.
	return math.Abs(n.Amplitude) * (bend + rounding)
}

// Level is the topmost surface of a scene. With no scene there is no ground.
type Level struct {
	Scene  *geom.Scene
	Bounds geom.Box
}

// Heights implements hexa.Ground.
func (l *Level) Heights(xs, ys, out []float64) {
	for i := range out {
		out[i] = l.height(geom.Vec2{X: xs[i], Y: ys[i]})
	}
}

func (l *Level) height(p geom.Vec2) float64 {
	if l.Scene == nil || !l.Bounds.Contains(p.WithZ(l.Bounds.Min.Z)) {
		return math.NaN()
	}
	hit, ok := l.Scene.Cast(p.WithZ(l.Bounds.Max.Z+1), p.WithZ(l.Bounds.Min.Z-1), nil)
	if !ok {
		return math.NaN()
	}
	return hit.Point.Z
}
