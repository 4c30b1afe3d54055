package tiling

import (
	"iter"
	"math/bits"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Grid is a hexa.Grid, with the sets of tiles that a pipeline is asked for.
type Grid struct{ hexa.Grid }

// GridOf returns the grid that a layer's tiles are on.
func GridOf(layer *hexa.Layer) Grid { return Grid{layer.Grid()} }

func (g Grid) chunkShift() int { return bits.TrailingZeros(uint(g.ChunkSide())) }

// steps returns the metres from column to column and from row to row, and the
// share of a row by which each column is higher than the last.
func (g Grid) steps() (column, row, shear float64) {
	east, north := g.Center(hexa.Tile{Q: 1}), g.Center(hexa.Tile{R: 1})
	return east.X, north.Y, east.Y / north.Y
}

// corners returns a chunk's first and last tiles.
func (g Grid) corners(chunk hexa.Tile) (first, last hexa.Tile) {
	first, side := g.TileIn(chunk, 0), int32(g.ChunkSide())
	return first, hexa.Tile{Q: first.Q + side - 1, R: first.R + side - 1}
}

// ChunkBounds returns the rectangle through the outermost tile centres of a chunk.
func (g Grid) ChunkBounds(chunk hexa.Tile) hexa.Rect {
	first, last := g.corners(chunk)
	return hexa.Rect{Min: g.Center(first), Max: g.Center(last)}
}

// Whole returns every spot of a chunk.
func (g Grid) Whole() Mask {
	return wholeChunks[g.chunkShift()]
}

var wholeChunks = func() (byShift [rowShift + 1]Mask) {
	for shift := range byShift {
		for row := range int64(1) << shift {
			byShift[shift].addRow(row, 0, 1<<shift-1)
		}
	}
	return byShift
}()

// Disc returns the tiles of a chunk that are at most radius steps from a centre.
func (g Grid) Disc(chunk, center hexa.Tile, radius int) (m Mask) {
	first, side, n := g.TileIn(chunk, 0), int64(g.ChunkSide()), int64(radius)
	column, row := int64(center.Q)-int64(first.Q), int64(center.R)-int64(first.R)
	if g.Distance(hexa.Tile{Q: first.Q + int32(side/2), R: first.R + int32(side/2)}, center) <= radius-int(side) {
		return g.Whole()
	}
	for r := max(row-n, 0); r <= min(row+n, side-1); r++ {
		west, east := column-n, column+n
		if g.Pattern != hexa.Square {
			west, east = west+max(row-r, 0), east+min(row-r, 0)
		}
		m.addRow(r, max(west, 0), min(east, side-1))
	}
	return m
}

// Within returns the tiles of a chunk whose centres are in an area.
func (g Grid) Within(chunk hexa.Tile, area hexa.Rect) (m Mask) {
	bounds, whole := g.ChunkBounds(chunk), g.Whole()
	if area.Contains(bounds.Min) && area.Contains(bounds.Max) {
		return whole
	}
	if area.Touches(bounds) {
		first := g.TileIn(chunk, 0)
		for spot := range whole.All() {
			if area.Contains(g.Center(first.Plus(spot))) {
				m.Add(spot)
			}
		}
	}
	return m
}

// between returns the tiles of a chunk whose Q and R are from those of one tile to those of another.
func (g Grid) between(chunk, from, to hexa.Tile) (m Mask) {
	first, last := g.corners(chunk)
	for r := max(from.R, first.R); r <= min(to.R, last.R); r++ {
		m.addRow(int64(r-first.R), int64(max(from.Q, first.Q)-first.Q), int64(min(to.Q, last.Q)-first.Q))
	}
	return m
}

// Chunks yields, by Q and then by R, every chunk with a tile centre in an area,
// and perhaps some beside them.
func (g Grid) Chunks(area hexa.Rect) iter.Seq[hexa.Tile] {
	return func(yield func(hexa.Tile) bool) {
		for q, east := g.columns(area); q <= east; q++ {
			for r, north := g.rows(area, q); r <= north; r++ {
				if !yield(hexa.Tile{Q: q, R: r}) {
					return
				}
			}
		}
	}
}

func (g Grid) columns(area hexa.Rect) (west, east int32) {
	column, _, _ := g.steps()
	return geom.FloorToInt(area.Min.X/column) >> g.chunkShift(), geom.FloorToInt(area.Max.X/column+1) >> g.chunkShift()
}

func (g Grid) rows(area hexa.Rect, q int32) (south, north int32) {
	_, row, shear := g.steps()
	first, last := g.corners(hexa.Tile{Q: q})
	return geom.FloorToInt(area.Min.Y/row-float64(shear*float64(last.Q))) >> g.chunkShift(),
		geom.FloorToInt(area.Max.Y/row-float64(shear*float64(first.Q))+1) >> g.chunkShift()
}

// yields reports whether Chunks does.
func (g Grid) yields(area hexa.Rect, chunk hexa.Tile) bool {
	west, east := g.columns(area)
	south, north := g.rows(area, chunk.Q)
	return chunk.Q >= west && chunk.Q <= east && chunk.R >= south && chunk.R <= north
}
