// Package neighbor has what the filters that look at other tiles share: an index of points, and a cache.
package neighbor

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Point is where a candidate stands.
type Point struct {
	geom.Vec3
	// Rank is its priority, above the low 12 bits of its Q and of its R. It is never 0, and its top bit is clear.
	Rank uint64
}

// PointBytes is the size of a Point.
const PointBytes = 32

// Rank returns the rank of a tile with some draws.
func Rank(d random.Draws, t hexa.Tile) uint64 {
	return (d.Hash(random.ForPriority)>>25|1)<<24 | uint64(t.Q&0xfff)<<12 | uint64(t.R&0xfff)
}

// PointOf returns the point of a table's row.
func PointOf(t *candidate.Table, row int) Point {
	return Point{t.Foot(row), Rank(t.Draws[row], t.Tile(row))}
}

// Tile returns the point's tile, given another that is within 2,047 of it.
func (p *Point) Tile(near hexa.Tile) hexa.Tile {
	return hexa.Tile{
		Q: near.Q + (int32(p.Rank>>12)-near.Q)<<20>>20,
		R: near.R + (int32(p.Rank)-near.R)<<20>>20,
	}
}

// Between reports whether the point's Q and R are from those of one tile to those of another.
func (p *Point) Between(first, last hexa.Tile) bool {
	t := p.Tile(first)
	return t.Q >= first.Q && t.Q <= last.Q && t.R >= first.R && t.R <= last.R
}

// SquaredDistance is to a place, in three dimensions.
func (p *Point) SquaredDistance(to geom.Vec3) float64 {
	x, y, z := p.X-to.X, p.Y-to.Y, p.Z-to.Z
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// Describe returns the point as an explanation gives it. It needs a tile near it, as [Point.Tile] does.
func (p *Point) Describe(layer *hexa.Layer, near hexa.Tile, squaredDistance float64) *hexa.Neighbor {
	n := &hexa.Neighbor{Layer: layer.Name, Tile: new(p.Tile(near)), At: new(p.XY()), Distance: math.Sqrt(squaredDistance)}
	if layer.OnFloors() {
		n.Floor = new(floors.Centimetres(p.Z))
	}
	return n
}
