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
	p.corners[0], p.corners[1], p.corners[2] = f.Triangle[0], f.Triangle[1], f.Triangle[2]
	p.count = len(f.Triangle)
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

// area is as seen from above.
func (p *polygon) area() (area float64) {
	for i := 2; i < p.count; i++ {
		area += areaBetween(p.corners[i-1].Sub(p.corners[0]), p.corners[i].Sub(p.corners[0]))
	}
	return area
}

func (p *polygon) centroid() geom.Vec3 {
	var moment geom.Vec3
	for i := 2; i < p.count; i++ {
		a, b := p.corners[i-1].Sub(p.corners[0]), p.corners[i].Sub(p.corners[0])
		moment = moment.Add(a.Add(b).Scale(areaBetween(a, b)))
	}
	return p.corners[0].Add(moment.Scale(1 / (3 * p.area())))
}

// areaBetween is that of the triangle with two sides, from above.
func areaBetween(a, b geom.Vec3) float64 {
	return float64(math.Abs(float64(a.X*b.Y)-float64(a.Y*b.X)) / 2)
}

// piece is the part of a floor's face that is over a square.
type piece struct {
	face            *floor.Face
	low, high, area float64
}

func cut(f *floor.Face, box *geom.Box) piece {
	b, t := &f.Bounds, &f.Triangle
	if b.Min.X >= box.Min.X && b.Max.X <= box.Max.X && b.Min.Y >= box.Min.Y && b.Max.Y <= box.Max.Y {
		return piece{f, b.Min.Z, b.Max.Z, areaBetween(t[1].Sub(t[0]), t[2].Sub(t[0]))}
	}
	var shape polygon
	shape.clip(f, box)
	low, high := shape.heightsOver(plane{})
	return piece{f, low, high, shape.area()}
}

// centroidOf returns that of the pieces which were cut from a box, and which have some area in all.
func centroidOf(pieces []piece, box *geom.Box, area float64) geom.Vec3 {
	var moment geom.Vec3
	var shape polygon
	for _, piece := range pieces {
		shape.clip(piece.face, box)
		moment = moment.Add(shape.centroid().Scale(piece.area))
	}
	return moment.Scale(1 / area)
}
