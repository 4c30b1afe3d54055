package tiling

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// drawSizes gives each row the scale of the choice that picked its mesh. The rows still hold their keys.
func (p *Pipeline) drawSizes(layer *rules) {
	for i, spot := range p.rows.spot[:p.rows.n] {
		key := uint64(p.rows.form[i])
		p.sizes[spot] = layer.choose(key).scale.at(formOf(key).share(forSize))
	}
}

// choose returns the first choice that holds a key, or nil.
func (r *rules) choose(key uint64) *choice {
	for i := range r.choices {
		if c := &r.choices[i]; c.holds(key) == 1 {
			return c
		}
	}
	return nil
}

func (p *Pipeline) scale(layer *rules, i int) float64 {
	scale := layer.scale.at(p.rows.form[i].scale())
	if layer.sized {
		return float64(scale * p.sizes[p.rows.spot[i]])
	}
	return scale
}

// tilt returns the gradient of a row's base.
func (p *Pipeline) tilt(layer *rules, i int) geom.Vec2 {
	gradient := geom.Vec2{X: p.rows.east[i], Y: p.rows.north[i]}
	if layer.align == 1 {
		return gradient
	}
	steepness := math.Sqrt(gradient.Dot(gradient))
	if layer.align == 0 || steepness == 0 {
		return geom.Vec2{}
	}
	sin, cos := geom.SinCos(float64(layer.align * arcTangent(steepness)))
	return gradient.Scale(sin / cos / steepness)
}

// arcTangent is math.Atan of x ≥ 0, with the same bits on every platform. It is good to 1e-12.
func arcTangent(x float64) float64 {
	x = min(x, 1e15)
	for range 3 { // Each halves the angle, until the series is short.
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	sum, square := 0.0, float64(x*x)
	for _, term := range [...]float64{-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1} {
		sum = float64(sum*square) + term
	}
	return float64(8 * float64(x*sum))
}

// lean tips an instance about its pivot. One that is grounded at its corners is lowered until none has risen.
func (p *Pipeline) lean(layer *rules, i int, instance *hexa.Instance) {
	form, footing := p.rows.form[i], &p.footings[p.rows.mesh[i]]
	axis := p.compass[form.hash(forLean)%directions]
	sin, cos := geom.SinCos(geom.Radians(newSpread(0, float64(layer.Lean/2)).at(form.share(forLean))))
	before := instance.Quat()
	after := geom.Quat{X: float64(sin * float64(axis.cos)), Y: float64(sin * float64(axis.sin)), W: cos}.Mul(before)
	var risen float64
	for _, point := range footing.points {
		corner := point.WithZ(float64(-footing.lift * layer.stretch(form))).Scale(p.scale(layer, i))
		risen = max(risen, after.Rotate(corner).Z-before.Rotate(corner).Z)
	}
	instance.Rotation, instance.Offset[2] = narrow(after), instance.Offset[2]-float32(risen)
}

func narrow(q geom.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

func (r *rules) stretch(f form) float64 {
	if r.Stretch == nil {
		return 1
	}
	return newSpread(r.Stretch[0], r.Stretch[1]).at(f.share(forStretch))
}

func (r *rules) variation(f form) hexa.Variation {
	v := hexa.Variation{Stretch: float32(r.stretch(f)), Tint: [3]float32{1, 1, 1}}
	if r.Tint != nil {
		share := f.share(forTint)
		for i := range v.Tint {
			v.Tint[i] = float32(newSpread(r.Tint[0][i], r.Tint[1][i]).at(share))
		}
	}
	return v
}

// Spell returns a variation as reports give it: zero and nil for what the layer does not have.
func Spell(layer *hexa.Layer, v hexa.Variation) (stretch float64, tint *hexa.Color) {
	if layer.Stretched() {
		stretch = float64(v.Stretch)
	}
	if layer.Tint != nil {
		tint = &hexa.Color{float64(v.Tint[0]), float64(v.Tint[1]), float64(v.Tint[2])}
	}
	return stretch, tint
}
