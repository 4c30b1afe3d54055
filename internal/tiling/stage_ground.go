package tiling

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// slopeStep is the metres over which the slope is measured, to the east and to the north.
const slopeStep = 0.125

func finite(x float64) bool { return x >= -math.MaxFloat64 && x <= math.MaxFloat64 }

func (p *Pipeline) heights(xs, ys, out []float64) {
	if p.field.Ground == nil {
		clear(out)
		return
	}
	p.field.Ground.Heights(xs, ys, out)
}

func (p *Pipeline) heightAt(at geom.Vec2) float64 {
	out := p.probe[2:]
	p.probe[0], p.probe[1] = at.X, at.Y
	p.heights(p.probe[:1], p.probe[1:2], out)
	return out[0]
}

// centers returns where the centre of each row's mesh is.
func (p *Pipeline) centers(layer *rules) (xs, ys []float64) {
	rows, n := &p.rows, p.rows.n
	if !layer.offCenter {
		return rows.x[:n], rows.y[:n]
	}
	for i := range n {
		at := rows.position(i).Add(p.turn(layer, i, p.footings[rows.mesh[i]].center))
		p.xs[i], p.ys[i] = at.X, at.Y
	}
	return p.xs[:n], p.ys[:n]
}

// findGround refuses the rows that lack ground under their centre or any of their points, or would drop too far.
func (p *Pipeline) findGround(layer *rules) int {
	rows, n := &p.rows, p.rows.n
	xs, ys := p.centers(layer)
	if layer.OnFloors() {
		for i := range n {
			rows.center[i] = p.planeAt(i, geom.Vec2{X: xs[i], Y: ys[i]})
		}
	} else {
		p.heights(xs, ys, rows.center[:n])
	}
	copy(rows.ground[:n], rows.center[:n])
	if layer.cornered {
		p.settle(layer)
	}
	for i, z := range rows.ground[:n] {
		if !finite(z) {
			rows.refuse(i)
		}
	}
	return rows.compact()
}

// settle lowers each base until none of its points is above the ground. One that drops too far has no ground.
func (p *Pipeline) settle(layer *rules) {
	rows, n := &p.rows, p.rows.n
	copy(rows.base[:n], rows.center[:n])
	if layer.tiltsCorners() {
		p.measureSlope(layer)
	}
	for point := range 8 {
		p.lowerTo(layer, point)
	}
	for i := range n {
		if rows.center[i]-rows.base[i] > p.maxDrop(layer, i) {
			rows.ground[i] = math.NaN()
		}
	}
}

// maxDrop returns how far a row's corners may lower it. By default that is until its top meets the ground.
func (p *Pipeline) maxDrop(layer *rules, i int) float64 {
	const slack = 1e-3 // A mesh with no height may still lie on even ground.
	footing := &p.footings[p.rows.mesh[i]]
	if footing.maxDrop > 0 {
		return footing.maxDrop
	}
	return max(slack, footing.height*p.scale(layer, i)*layer.stretch(p.rows.form[i]))
}

// rise returns how far the tilt of a row's base puts one of its points above its centre.
func (p *Pipeline) rise(layer *rules, i, point int) float64 {
	if layer.align == 0 {
		return 0
	}
	footing, gradient := &p.footings[p.rows.mesh[i]], p.tilt(layer, i)
	return gradient.Dot(p.turn(layer, i, footing.points[point].Sub(footing.center)))
}

// lowerTo lowers each row to the ground under one point of its base, if it has that many.
func (p *Pipeline) lowerTo(layer *rules, point int) {
	rows, n := &p.rows, 0
	for i, mesh := range rows.mesh[:rows.n] {
		if points := p.footings[mesh].points; point < len(points) {
			at := rows.position(i).Add(p.turn(layer, i, points[point]))
			p.xs[n], p.ys[n], p.owners[n] = at.X, at.Y, uint16(i)
			n++
		}
	}
	if n == 0 {
		return
	}
	if layer.OnFloors() {
		for k, i := range p.owners[:n] {
			at := geom.Vec2{X: p.xs[k], Y: p.ys[k]}
			p.zs[k] = layer.floors.heightNear(at, p.planeAt(int(i), at))
		}
	} else {
		p.heights(p.xs[:n], p.ys[:n], p.zs[:n])
	}
	for k, i := range p.owners[:n] {
		z := p.zs[k]
		base := z - p.rise(layer, int(i), point)
		switch {
		case !finite(z) || !finite(rows.ground[i]):
			rows.ground[i] = math.NaN()
		case point == 0:
			rows.ground[i], rows.base[i] = z, base
		default:
			rows.ground[i], rows.base[i] = min(rows.ground[i], z), min(rows.base[i], base)
		}
	}
}

func (p *Pipeline) filterAltitude(layer *rules) int {
	if layer.Altitude == nil {
		return p.rows.n
	}
	rows, bounds := &p.rows, layer.altitude
	for i, z := range rows.ground[:rows.n] {
		if !within(bounds, z) {
			rows.refuse(i)
		}
	}
	return rows.compact()
}

func (p *Pipeline) filterSlope(layer *rules) int {
	rows := &p.rows
	if layer.Slope == nil && layer.align == 0 {
		return rows.n
	}
	if !layer.tiltsCorners() {
		p.measureSlope(layer)
	}
	bounds := layer.steep
	for i, east := range rows.east[:rows.n] {
		if north := rows.north[i]; !within(bounds, float64(east*east)+float64(north*north)) {
			rows.refuse(i)
		}
	}
	return rows.compact()
}

// measureSlope finds the gradient under each row's centre, from two more samples. A floor came with its own.
func (p *Pipeline) measureSlope(layer *rules) {
	if layer.OnFloors() {
		return
	}
	rows, n := &p.rows, p.rows.n
	xs, ys := p.centers(layer)
	p.heights(stepped(p.zs[:n], xs), ys, rows.east[:n])
	p.heights(xs, stepped(p.zs[:n], ys), rows.north[:n])
	for i, z := range rows.center[:n] {
		east, north := float64((rows.east[i]-z)/slopeStep), float64((rows.north[i]-z)/slopeStep)
		if !finite(east) {
			east = p.gradientBehind(geom.Vec2{X: xs[i] - slopeStep, Y: ys[i]}, z)
		}
		if !finite(north) {
			north = p.gradientBehind(geom.Vec2{X: xs[i], Y: ys[i] - slopeStep}, z)
		}
		rows.east[i], rows.north[i] = east, north
	}
}

func stepped(out, values []float64) []float64 {
	for i, value := range values[:len(out)] {
		out[i] = value + slopeStep
	}
	return out
}

// gradientBehind measures the other way, at the edge of the ground. A ridge with no width is level.
func (p *Pipeline) gradientBehind(at geom.Vec2, z float64) float64 {
	if gradient := float64((z - p.heightAt(at)) / slopeStep); finite(gradient) {
		return gradient
	}
	return 0
}
