package tiling

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// place writes the survivors out.
func (p *Pipeline) place(layer *rules, out *Result) {
	rows, n := &p.rows, p.rows.n
	out.Origin = p.origin(layer)
	out.Spots = append(out.Spots, rows.spot[:n]...)
	out.Meshes = append(out.Meshes, rows.mesh[:n]...)
	out.Instances = slices.Grow(out.Instances, n)[:n]
	out.Placed = maskOf(out.Spots)
	p.placeUpright(layer, out.Origin, out.Instances)
	if layer.align > 0 || layer.sized || layer.Stretched() {
		for i := range n {
			p.align(layer, i, out.Origin, &out.Instances[i])
		}
	}
	if layer.Lean > 0 {
		for i := range n {
			p.lean(layer, i, &out.Instances[i])
		}
	}
	if layer.Varied() {
		for _, form := range rows.form[:n] {
			out.Variations = append(out.Variations, layer.variation(form))
		}
	}
}

func (p *Pipeline) placeUpright(layer *rules, origin geom.Vec3, instances []hexa.Instance) {
	rows, footings, compass := &p.rows, p.footings, p.compass
	scales, yawMask := layer.scale, layer.yawMask
	for i := range min(len(instances), hexa.ChunkSpots) {
		form, footing, instance := rows.form[i], &footings[rows.mesh[i]], &instances[i]
		scale, yaw := scales.at(form.scale()), compass[form.halfYaw()&yawMask%directions]
		z := rows.ground[i] + float64(scale*(footing.lift-footing.sink))
		instance.Offset[0] = float32(rows.x[i] - origin.X)
		instance.Offset[1] = float32(rows.y[i] - origin.Y)
		instance.Offset[2] = float32(z - origin.Z)
		instance.Rotation[0], instance.Rotation[1] = 0, 0
		instance.Rotation[2], instance.Rotation[3] = yaw.sin, yaw.cos
		instance.Scale = float32(scale)
	}
}

// align tilts an upright instance, so that its base lies in the plane of its tilt, and gives it its own size.
func (p *Pipeline) align(layer *rules, i int, origin geom.Vec3, instance *hexa.Instance) {
	rows := &p.rows
	footing, scale := &p.footings[rows.mesh[i]], p.scale(layer, i)
	gradient, height := p.tilt(layer, i), float64(scale*layer.stretch(rows.form[i]))
	secant := math.Sqrt(1 + gradient.Dot(gradient))
	// Halfway between straight up and the normal, which is (-gradient, 1) / secant.
	half := geom.Vec3{X: -gradient.X, Y: -gradient.Y, Z: 1 + secant}.Unit()
	q := geom.Quat{X: -half.Y, Y: half.X, W: half.Z}.Mul(instance.Quat())
	instance.Rotation = narrow(q)

	base := rows.ground[i]
	if layer.cornered {
		base = rows.base[i]
	}
	underPivot := base - gradient.Dot(p.turn(layer, i, footing.center))
	z := underPivot + float64(height*(float64(footing.lift*secant)-footing.sink))
	instance.Offset[2], instance.Scale = float32(z-origin.Z), float32(scale)
}

// origin returns the middle of the chunk, at a round height near its ground.
func (p *Pipeline) origin(layer *rules) geom.Vec3 {
	grid := layer.grid
	half := hexa.Spot(grid.ChunkSide() / 2)
	middle := grid.Center(p.first.Plus(half*rowSpots + half))
	if layer.OnFloors() {
		return middle.WithZ(layer.floors.height)
	}
	z := p.heightAt(middle)
	if !finite(z) {
		z = p.firstHeight(grid)
	}
	return middle.WithZ(roundHeight(z))
}

func roundHeight(z float64) float64 {
	const step = 1024
	return float64(math.Floor(float64(z/step)+0.5) * step)
}

// firstHeight returns the height of the chunk's first tile that has ground, or 0.
func (p *Pipeline) firstHeight(grid Grid) float64 {
	whole := grid.Whole()
	for spot := range whole.All() {
		if z := p.heightAt(grid.Center(p.first.Plus(spot))); finite(z) {
			return z
		}
	}
	return 0
}
