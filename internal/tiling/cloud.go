package tiling

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// point is where a candidate stands.
type point struct {
	geom.Vec3
	// rank is its priority, above the low 12 bits of its Q and of its R. It is never 0, and its top bit is clear.
	rank uint64
}

const pointBytes = 32

func rankOf(f form, t hexa.Tile) uint64 {
	return (f.hash(forPriority)>>25|1)<<24 | uint64(t.Q&0xfff)<<12 | uint64(t.R&0xfff)
}

// tile needs another that is within 2,047 of the point's.
func (p *point) tile(near hexa.Tile) hexa.Tile {
	return hexa.Tile{Q: near.Q + (int32(p.rank>>12)-near.Q)<<20>>20, R: near.R + (int32(p.rank)-near.R)<<20>>20}
}

func (p *point) between(first, last hexa.Tile) bool {
	t := p.tile(first)
	return t.Q >= first.Q && t.Q <= last.Q && t.R >= first.R && t.R <= last.R
}

func (p *point) squaredDistance(to geom.Vec3) float64 {
	x, y, z := p.X-to.X, p.Y-to.Y, p.Z-to.Z
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// cloud is points sorted into boxes, so that those near a place are a few runs.
type cloud struct {
	points        []point
	starts        []int32 // Of each box, and one more.
	low, perMetre geom.Vec3
	nx, ny, nz    int
	boxOf         []int32
}

// fill sorts points into boxes of a side, or larger ones where they are few, and returns which. Unless it is tall, one box spans every height.
func (c *cloud) fill(points []point, side float64, tall bool) float64 {
	var size geom.Vec3
	if len(points) > 0 {
		c.low, size = extent(points)
	}
	for ; ; side *= 1.5 {
		c.perMetre = geom.Vec3{X: 1 / side, Y: 1 / side}
		if tall {
			c.perMetre.Z = 1 / side
		}
		nx, ny, nz := float64(size.X*c.perMetre.X)+1, float64(size.Y*c.perMetre.Y)+1, float64(size.Z*c.perMetre.Z)+1
		if nx*ny*nz <= float64(4*len(points)+8) {
			c.nx, c.ny, c.nz = int(nx), int(ny), int(nz)
			break
		}
	}
	boxes := c.nx * c.ny * c.nz
	c.points, c.boxOf, c.starts = resized(c.points, len(points)), resized(c.boxOf, len(points)), resized(c.starts, boxes+2)
	clear(c.starts)
	for i := range points {
		x, y, z := c.box(points[i].Vec3)
		c.boxOf[i] = int32((z*c.ny+y)*c.nx + x)
		c.starts[c.boxOf[i]+2]++
	}
	for i := range boxes {
		c.starts[i+2] += c.starts[i+1]
	}
	for i, box := range c.boxOf {
		c.points[c.starts[box+1]] = points[i]
		c.starts[box+1]++
	}
	return side
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// extent compares first, as min and max spend time on NaNs.
func extent(points []point) (low, size geom.Vec3) {
	low, high := points[0].Vec3, points[0].Vec3
	for i := range points {
		if p := &points[i]; p.X < low.X || p.X > high.X || p.Y < low.Y || p.Y > high.Y || p.Z < low.Z || p.Z > high.Z {
			low = geom.Vec3{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
			high = geom.Vec3{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
		}
	}
	return low, high.Sub(low)
}

// box may lie outside the cloud.
func (c *cloud) box(at geom.Vec3) (x, y, z int) {
	return int((at.X - c.low.X) * c.perMetre.X), int((at.Y - c.low.Y) * c.perMetre.Y), int((at.Z - c.low.Z) * c.perMetre.Z)
}

// runs yields every point within a radius of a place, and some beyond.
func (c *cloud) runs(at geom.Vec3, radius float64, yield func([]point) bool) {
	radius += 1e-6
	by := geom.Vec3{X: radius, Y: radius, Z: radius}
	west, south, bottom := c.box(at.Sub(by))
	east, north, top := c.box(at.Add(by))
	west, east = max(west, 0), min(east, c.nx-1)
	for z := max(bottom, 0); z <= min(top, c.nz-1) && west <= east; z++ {
		for y := max(south, 0); y <= min(north, c.ny-1); y++ {
			if row := (z*c.ny + y) * c.nx; !yield(c.points[c.starts[row+west]:c.starts[row+east+1]]) {
				return
			}
		}
	}
}

// nearest returns the point that is nearest to a place, if its squared distance is under a bound. Level leaves heights out.
func (c *cloud) nearest(at geom.Vec3, squared float64, level bool) (found *point, _ float64) {
	c.runs(at, math.Sqrt(squared), func(run []point) bool {
		for i := range run {
			to := at
			if level {
				to.Z = run[i].Z
			}
			if d := run[i].squaredDistance(to); d < squared {
				found, squared = &run[i], d
			}
		}
		return true
	})
	return found, squared
}
