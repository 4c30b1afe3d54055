package hexa

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// Tile is a place on a grid, in axial coordinates.
type Tile struct {
	Q int32 `json:"q"`
	R int32 `json:"r"`
}

// Pattern is the shape of a grid's tiles.
type Pattern string

// The patterns.
const (
	Hex    Pattern = "hex"
	Square Pattern = "square"
)

// Grid lays tiles on the ground, with tile (0, 0) at the origin. Hexes are
// flat-topped, and Size runs from centre to vertex; a square's Size is its side.
type Grid struct {
	Pattern Pattern
	Size    float64
}

const sqrt3 = 1.7320508075688772

// Steps returns the metres from column to column and from row to row, and the
// share of a row by which each column is higher than the last.
func (g Grid) Steps() (column, row, shear float64) {
	if g.Pattern == Square {
		return g.Size, g.Size, 0
	}
	return float64(1.5 * g.Size), float64(sqrt3 * g.Size), 0.5
}

// Center returns the centre of a tile.
func (g Grid) Center(t Tile) geom.Vec2 {
	column, row, shear := g.Steps()
	q, r := float64(t.Q), float64(t.R)
	return geom.Vec2{X: float64(column * q), Y: float64(row * (r + float64(shear*q)))}
}

// TileAt returns the tile that holds a point. Coordinates stop at ±MaxTile.
func (g Grid) TileAt(p geom.Vec2) Tile {
	column, row, shear := g.Steps()
	q := p.X / column
	r := p.Y/row - float64(shear*q)
	nearQ, nearR := math.Floor(q+0.5), math.Floor(r+0.5)
	if g.Pattern != Square {
		// The three cube coordinates sum to zero: the worst rounded one gives way.
		s := -q - r
		nearS := math.Floor(s + 0.5)
		offQ, offR, offS := math.Abs(nearQ-q), math.Abs(nearR-r), math.Abs(nearS-s)
		if offQ > offR && offQ > offS {
			nearQ = -nearR - nearS
		} else if offR > offS {
			nearR = -nearQ - nearS
		}
	}
	return Tile{geom.FloorToInt(nearQ), geom.FloorToInt(nearR)}
}

// Distance counts the steps between two tiles. Squares may step diagonally.
func (g Grid) Distance(a, b Tile) int {
	q, r := int64(a.Q)-int64(b.Q), int64(a.R)-int64(b.R)
	steps := max(q, -q, r, -r)
	if g.Pattern != Square {
		steps = max(steps, q+r, -q-r)
	}
	return int(min(steps, math.MaxInt32))
}
