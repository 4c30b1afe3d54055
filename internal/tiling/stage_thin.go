package tiling

import (
	"cmp"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// thinning is a layer's density, mask, clumps and falloff.
type thinning struct {
	density float64
	mask    hexa.Painting
	falloff hexa.Falloff
	thins   bool // By anything but the edges of bans.
}

func newThinning(f *hexa.Field, l *hexa.Layer) thinning {
	t := thinning{density: *cmp.Or(l.Density, new(1.0)), falloff: *cmp.Or(l.Falloff, &hexa.Falloff{})}
	if l.Mask != nil {
		t.mask = f.Masks[l.Name]
	}
	if !l.Zoned() {
		t.falloff.Biome = 0
	}
	if l.Altitude == nil {
		t.falloff.Altitude = 0
	}
	if l.Slope == nil {
		t.falloff.Slope = 0
	}
	t.thins = t.density < 1 || t.mask != nil || l.Clump != nil || t.falloff != hexa.Falloff{Ban: t.falloff.Ban}
	return t
}

// thin keeps each row whose draw is under its density times its mask. One draw serves both, so more of either only adds tiles.
func (p *Pipeline) thin(layer *rules, s *sieve) bool {
	if !layer.thins {
		return true
	}
	rows, densities := &p.rows, p.densities(layer)
	painted, dense := p.paint(layer), 0
	for i, density := range densities {
		drawn := float64(rows.form[i].share(forThinning) / shares)
		if drawn < density {
			dense++
		}
		if !(drawn < density*painted[i]) {
			rows.refuse(i)
		}
	}
	s.leaves(hexa.Thinned, dense)
	return s.leaves(hexa.Masked, rows.compact())
}

// paint returns the mask's value at each row.
func (p *Pipeline) paint(layer *rules) []float64 {
	rows, values := &p.rows, p.xs[:p.rows.n]
	if layer.mask == nil {
		fill(values, 1)
	} else {
		layer.mask.Values(rows.x[:rows.n], rows.y[:rows.n], values)
	}
	return values
}

// densities returns the share of tiles that is kept at each row, but for the mask and the edges of bans.
func (p *Pipeline) densities(layer *rules) []float64 {
	rows, n, fade := &p.rows, p.rows.n, layer.falloff
	out := p.zs[:n]
	if fade.Biome > 0 {
		for i, spot := range rows.spot[:n] {
			p.xs[i], p.ys[i] = p.tiles.center(spot)
		}
		p.field.Biome.Values(p.xs[:n], p.ys[:n], out)
		for i, biome := range out {
			out[i] = layer.density * ramp(biome, openEnds(layer.Biome, 1), fade.Biome)
		}
	} else {
		fill(out, layer.density)
	}
	for i := 0; i < n && fade.Altitude > 0; i++ {
		out[i] *= ramp(rows.ground[i], *layer.Altitude, fade.Altitude)
	}
	for i := 0; i < n && fade.Slope > 0; i++ {
		gradient := geom.Vec2{X: rows.east[i], Y: rows.north[i]}
		out[i] *= ramp(float64(arcTangent(math.Sqrt(gradient.Dot(gradient)))*(180/math.Pi)), openEnds(*layer.Slope, 90), fade.Slope)
	}
	for i := 0; i < n && layer.Clump != nil; i++ {
		out[i] *= 1 - float64(layer.Clump.Strength*(1-p.clumping(layer.key, rows.position(i).Scale(1/layer.Clump.Size))))
	}
	return out
}

// openEnds takes away a bound that is the end of its scale, and so no edge on the ground.
func openEnds(bounds hexa.Range, top float64) hexa.Range {
	if bounds[0] == 0 {
		bounds[0] = math.Inf(-1)
	}
	if bounds[1] == top {
		bounds[1] = math.Inf(1)
	}
	return bounds
}

// ramp rises from 0 at either bound to 1 at a width inside it.
func ramp(value float64, bounds hexa.Range, width float64) float64 {
	return max(min((value-bounds[0])/width, (bounds[1]-value)/width, 1), 0)
}

// clumping is 1 in a clump and 0 between them. Its two lattices are turned apart, so that neither shows.
func (p *Pipeline) clumping(key uint64, at geom.Vec2) float64 {
	const contrast = 2.5
	first := geom.Vec2{X: at.Dot(geom.Vec2{X: 0.93, Y: 0.29}) + 0.37, Y: at.Dot(geom.Vec2{X: -0.29, Y: 0.93}) + 0.71}
	second := geom.Vec2{X: at.Dot(geom.Vec2{X: 0.62, Y: 1.08}) + 0.13, Y: at.Dot(geom.Vec2{X: -1.08, Y: 0.62}) + 0.59}
	noise := p.gradientNoise(draw.Mix(key+1), first) + p.gradientNoise(draw.Mix(key+2), second)
	return smooth(min(max(0.5+float64(contrast*noise), 0), 1))
}

func smooth(t float64) float64 { return float64(float64(t*t) * (3 - float64(2*t))) }

// gradientNoise is Perlin's, with hashed gradients.
func (p *Pipeline) gradientNoise(key uint64, at geom.Vec2) float64 {
	west, south := math.Floor(at.X), math.Floor(at.Y)
	x, y := at.X-west, at.Y-south
	seed := key + (uint64(int64(south))<<32+uint64(int64(west)))*golden
	corner := func(east, north uint64) float64 {
		toward := p.compass[draw.Mix(seed+(north<<32+east)*golden)%directions]
		return float64(float64(toward.cos)*(x-float64(east))) + float64(float64(toward.sin)*(y-float64(north)))
	}
	blend := func(a, b, t float64) float64 { return a + float64((b-a)*smooth(t)) }
	return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
