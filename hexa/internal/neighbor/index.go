package neighbor

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Index is points sorted into boxes, so that those near a place are a few runs.
type Index struct {
	Points []Point
	starts []int32 // Of each box in Points, and one more.

	low, perMetre geom.Vec3
	nx, ny, nz    int
	boxOf         []int32
}

// NewIndex returns an index that keeps no room for being filled again.
func NewIndex(points []Point, side float64, tall bool) *Index {
	x := &Index{}
	x.Fill(points, side, tall)
	x.boxOf = nil
	return x
}

// Bytes returns about how much memory the index holds.
func (x *Index) Bytes() int { return PointBytes*len(x.Points) + 4*len(x.starts) }

// BoxEnds returns where each box ends in Points.
func (x *Index) BoxEnds() []int32 { return x.starts[1 : len(x.starts)-1] }

// Fill sorts points into boxes of a side, or larger ones where they are few, and returns the side that it took.
// Unless it is tall, one box spans every height.
func (x *Index) Fill(points []Point, side float64, tall bool) float64 {
	side = x.layBoxes(points, side, tall)
	boxes := x.nx * x.ny * x.nz
	x.Points = resized(x.Points, len(points))
	x.boxOf = resized(x.boxOf, len(points))
	x.starts = resized(x.starts, boxes+2)
	clear(x.starts)
	for i := range points {
		column, row, layer := x.box(points[i].Vec3)
		x.boxOf[i] = int32((layer*x.ny+row)*x.nx + column)
		x.starts[x.boxOf[i]+2]++
	}
	for i := range boxes {
		x.starts[i+2] += x.starts[i+1]
	}
	for i, box := range x.boxOf {
		x.Points[x.starts[box+1]] = points[i]
		x.starts[box+1]++
	}
	return side
}

func (x *Index) layBoxes(points []Point, side float64, tall bool) float64 {
	var size geom.Vec3
	if len(points) > 0 {
		x.low, size = extent(points)
	}
	for ; ; side *= 1.5 {
		x.perMetre = geom.Vec3{X: 1 / side, Y: 1 / side}
		if tall {
			x.perMetre.Z = 1 / side
		}
		nx := float64(size.X*x.perMetre.X) + 1
		ny := float64(size.Y*x.perMetre.Y) + 1
		nz := float64(size.Z*x.perMetre.Z) + 1
		if nx*ny*nz <= float64(4*len(points)+8) {
			x.nx, x.ny, x.nz = int(nx), int(ny), int(nz)
			return side
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// extent compares first, as min and max spend time on NaNs.
func extent(points []Point) (low, size geom.Vec3) {
	low, high := points[0].Vec3, points[0].Vec3
	for i := range points {
		p := &points[i]
		if p.X < low.X || p.X > high.X || p.Y < low.Y || p.Y > high.Y || p.Z < low.Z || p.Z > high.Z {
			low = geom.Vec3{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
			high = geom.Vec3{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
		}
	}
	return low, high.Sub(low)
}

// box returns that of a place, which may lie outside the index.
func (x *Index) box(at geom.Vec3) (column, row, layer int) {
	column = int((at.X - x.low.X) * x.perMetre.X)
	row = int((at.Y - x.low.Y) * x.perMetre.Y)
	layer = int((at.Z - x.low.Z) * x.perMetre.Z)
	return column, row, layer
}

// Runs yields every point within a radius of a place, and some beyond.
func (x *Index) Runs(at geom.Vec3, radius float64, yield func([]Point) bool) {
	radius += 1e-6
	by := geom.Vec3{X: radius, Y: radius, Z: radius}
	west, south, bottom := x.box(at.Sub(by))
	east, north, top := x.box(at.Add(by))
	west, east = max(west, 0), min(east, x.nx-1)
	if west > east {
		return
	}
	for layer := max(bottom, 0); layer <= min(top, x.nz-1); layer++ {
		for row := max(south, 0); row <= min(north, x.ny-1); row++ {
			first := (layer*x.ny + row) * x.nx
			if !yield(x.Points[x.starts[first+west]:x.starts[first+east+1]]) {
				return
			}
		}
	}
}

// Nearest returns the point that is nearest to a place, and its squared distance, if that is under a bound.
// With flat, heights do not count.
func (x *Index) Nearest(at geom.Vec3, squared float64, flat bool) (found *Point, _ float64) {
	x.Runs(at, math.Sqrt(squared), func(run []Point) bool {
		for i := range run {
			to := at
			if flat {
				to.Z = run[i].Z
			}
			d := run[i].SquaredDistance(to)
			if d < squared {
				found, squared = &run[i], d
			}
		}
		return true
	})
	return found, squared
}
