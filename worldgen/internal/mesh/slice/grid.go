package slice

import (
	"iter"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

type cell = [3]int32

// grid is the size of a cell on each axis, 0 where there are no planes.
type grid [3]float64

// slack is how far a vertex may pass a plane and still only touch it. Exporters'
// rounding would otherwise leave slivers, and cells that hold nothing else.
func (g grid) slack(axis int) float64 { return min(2e-5, float64(g[axis]*1e-4)) }

func (g grid) index(axis int, coordinate float64) int32 {
	if g[axis] == 0 {
		return 0
	}
	return geom.FloorToInt(coordinate / g[axis])
}

func (g grid) plane(axis int, index int32) float64 {
	if g[axis] == 0 {
		return math.Inf(-1)
	}
	return float64(float64(index) * g[axis])
}

func (g grid) cellOf(p geom.Vec3) cell {
	return cell{g.index(0, p.X), g.index(1, p.Y), g.index(2, p.Z)}
}

func (g grid) corner(at cell) geom.Vec3 {
	return geom.Vec3{X: g.plane(0, at[0]), Y: g.plane(1, at[1]), Z: g.plane(2, at[2])}
}

// span returns the first and last cells that an interval enters by more than the slack.
func (g grid) span(axis int, low, high float64) (first, last int32) {
	first, last = g.index(axis, low+g.slack(axis)), g.index(axis, high-g.slack(axis))
	if first > last {
		first = g.index(axis, float64((low+high)*0.5))
		return first, first
	}
	return first, last
}

// reaches reports whether every point of a box has a cell index and a float32 offset.
func (g grid) reaches(b geom.Box) bool {
	for axis, size := range g {
		far := max(math.Abs(b.Min.Axis(axis)), math.Abs(b.Max.Axis(axis)))
		if !(far < math.MaxFloat32/4) || size > 0 && far/size >= 1<<30 {
			return false
		}
	}
	return true
}

// NewFragments estimates how many fragments clipping would add, without allocating:
// one for each plane that a triangle crosses, and one for each cell's worth of its area.
func NewFragments(p geom.Placement, height, width float64) float64 {
	var count float64
	for t := range TrianglesInCells(p, height, width) {
		size := t.Bounds().Size()
		count += size.X + size.Y + size.Z + t.Area()
	}
	return count
}

// TrianglesInCells yields a placed mesh's triangles as [InCells] measures them.
func TrianglesInCells(p geom.Placement, height, width float64) iter.Seq[geom.Triangle] {
	return func(yield func(geom.Triangle) bool) {
		for i := range p.Mesh.Surfaces {
			surface := &p.Mesh.Surfaces[i]
			for k := range len(surface.Indices) / 3 {
				t := surface.Triangle(k)
				for corner := range t {
					t[corner] = InCells(p.Transform.Point(t[corner]), height, width)
				}
				if !yield(t) {
					return
				}
			}
		}
	}
}

// InCells measures a vector in cells. With no width, X and Y are 0.
func InCells(v geom.Vec3, height, width float64) geom.Vec3 {
	if width == 0 {
		return geom.Vec3{Z: v.Z / height}
	}
	return geom.Vec3{X: v.X / width, Y: v.Y / width, Z: v.Z / height}
}
