package filter

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/random"
	"github.com/staffa-sim/staffa/internal/draw"
)

// applyClumps lowers the density of the rows that lie between the layer's clumps.
func applyClumps(t *candidate.Table, densities []float64) {
	clump := t.Layer.Clump
	for row := range densities {
		inClump := clumping(t.Layer, t.Position(row).Scale(1/clump.Size))
		densities[row] *= 1 - float64(clump.Strength*(1-inClump))
	}
}

// clumping is 1 in a clump and 0 between them. Its two lattices are turned apart, so that neither shows.
func clumping(layer *candidate.Layer, at geom.Vec2) float64 {
	const contrast = 2.5
	first := geom.Vec2{
		X: at.Dot(geom.Vec2{X: 0.93, Y: 0.29}) + 0.37,
		Y: at.Dot(geom.Vec2{X: -0.29, Y: 0.93}) + 0.71,
	}
	second := geom.Vec2{
		X: at.Dot(geom.Vec2{X: 0.62, Y: 1.08}) + 0.13,
		Y: at.Dot(geom.Vec2{X: -1.08, Y: 0.62}) + 0.59,
	}
	noise := gradientNoise(layer.Compass, draw.Mix(layer.Seed+1), first) +
		gradientNoise(layer.Compass, draw.Mix(layer.Seed+2), second)
	return smooth(min(max(0.5+float64(contrast*noise), 0), 1))
}

func smooth(t float64) float64 { return float64(float64(t*t) * (3 - float64(2*t))) }

// gradientNoise is Perlin's, with hashed gradients.
func gradientNoise(compass *random.Compass, key uint64, at geom.Vec2) float64 {
	west, south := math.Floor(at.X), math.Floor(at.Y)
	x, y := at.X-west, at.Y-south
	seed := key + (uint64(int64(south))<<32+uint64(int64(west)))*random.Golden
	corner := func(east, north uint64) float64 {
		toward := compass[draw.Mix(seed+(north<<32+east)*random.Golden)%random.Directions]
		return float64(float64(toward.Cos)*(x-float64(east))) + float64(float64(toward.Sin)*(y-float64(north)))
	}
	blend := func(a, b, t float64) float64 { return a + float64((b-a)*smooth(t)) }
	return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
