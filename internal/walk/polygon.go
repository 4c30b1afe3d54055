package walk

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// plane passes through a point, and rises by tilt along each axis.
type plane struct {
	point geom.Vec3
	tilt  geom.Vec2
}

// polygon is the part of a triangle that is over a square.
type polygon struct {
	corners [8]geom.Vec3
	count   int
}

// clip makes it the part of a face that is over a box.
func (p *polygon) clip(f *floor.Face, box *geom.Box) {
	p.count = copy(p.corners[:], f.Triangle[:])
	if f.Bounds.Min.X < box.Min.X {
		p.keep(geom.Vec2{X: 1}, box.Min.X)
	}
	if f.Bounds.Max.X > box.Max.X {
		p.keep(geom.Vec2{X: -1}, -box.Max.X)
	}
	if f.Bounds.Min.Y < box.Min.Y {
		p.keep(geom.Vec2{Y: 1}, box.Min.Y)
	}
	if f.Bounds.Max.Y > box.Max.Y {
		p.keep(geom.Vec2{Y: -1}, -box.Max.Y)
	}
}

// keep cuts off what is less than some way along an axis.
func (p *polygon) keep(axis geom.Vec2, least float64) {
	if p.count == 0 {
		return
	}
	corners, count := p.corners, p.count
	from := &corners[count-1]
	before := from.XY().Dot(axis) - least
	p.count = 0
	for i := 0; i < count && p.count < len(corners)-1; i++ {
		to := &corners[i]
		after := to.XY().Dot(axis) - least
		if (before < 0) != (after < 0) {
			p.corners[p.count] = from.Lerp(*to, before/(before-after))
			p.count++
		}
		if after >= 0 {
			p.corners[p.count] = *to
			p.count++
		}
		from, before = to, after
	}
}

// heightsOver returns how far above a plane its lowest and highest corners are.
// With no corner, least is above most.
func (p *polygon) heightsOver(surface plane) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, corner := range p.corners[:p.count] {
		offset := corner.Sub(surface.point)
		z := offset.Z - surface.tilt.Dot(offset.XY())
		if z < least {
			least = z
		}
		if z > most {
			most = z
		}
	}
	return least, most
}

// measure returns its area from above, and its centroid.
func (p *polygon) measure() (area float64, centre geom.Vec3) {
	for i := 2; i < p.count; i++ {
		a, b := p.corners[i-1].Sub(p.corners[0]), p.corners[i].Sub(p.corners[0])
		part := float64(math.Abs(float64(a.X*b.Y)-float64(a.Y*b.X)) / 2)
		area += part
		centre = centre.Add(a.Add(b).Scale(part))
	}
	return area, p.corners[0].Add(centre.Scale(1 / (3 * area)))
}

// piece is the part of a floor's face that is over a square.
type piece struct {
	face            *floor.Face
	low, high, area float64
	centre          geom.Vec3
}

func cut(f *floor.Face, box *geom.Box) piece {
	var shape polygon
	shape.clip(f, box)
	c := piece{face: f}
	c.low, c.high = shape.heightsOver(plane{})
	c.area, c.centre = shape.measure()
	return c
}
