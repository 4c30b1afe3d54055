package hexa

import (
	"iter"

	"github.com/staffa-sim/staffa/geom"
)

const (
	rowShift = 5
	// RowSpots is how many spots a row of a chunk has.
	RowSpots = 1 << rowShift
	// ChunkSpots is the most tiles that a chunk holds.
	ChunkSpots = RowSpots * RowSpots
)

// Spot is a tile's place in its chunk: 32 × its row + its column.
type Spot uint16

func (s Spot) column() int32 { return int32(s % RowSpots) }
func (s Spot) row() int32    { return int32(s / RowSpots) }

// maxChunkMetres bounds a chunk's side times its tile size, so that float32
// offsets from its middle are good to half a millimetre.
const maxChunkMetres = 8192

func (g Grid) chunkShift() int {
	shift := rowShift
	for shift > 0 && g.Size*float64(int(1)<<shift) > maxChunkMetres {
		shift--
	}
	return shift
}

// ChunkSide returns how many tiles a chunk has along Q and along R: 32, or
// fewer for tiles of over 256 m. A chunk is named by a Tile of its own coarser grid.
func (g Grid) ChunkSide() int { return 1 << g.chunkShift() }

// Locate returns a tile's chunk, and its spot there.
func (g Grid) Locate(t Tile) (chunk Tile, spot Spot) {
	shift := g.chunkShift()
	last := int32(1)<<shift - 1
	return Tile{t.Q >> shift, t.R >> shift}, Spot((t.R&last)*RowSpots + t.Q&last)
}

// TileIn returns the tile at a spot of a chunk.
func (g Grid) TileIn(chunk Tile, spot Spot) Tile {
	shift := g.chunkShift()
	return Tile{chunk.Q << shift, chunk.R << shift}.Plus(spot)
}

// Plus returns the tile at a spot of the chunk whose first tile is t.
func (t Tile) Plus(spot Spot) Tile { return Tile{t.Q + spot.column(), t.R + spot.row()} }

// ChunkCorners returns a chunk's first and last tiles.
func (g Grid) ChunkCorners(chunk Tile) (first, last Tile) {
	first = g.TileIn(chunk, 0)
	side := int32(g.ChunkSide())
	return first, Tile{first.Q + side - 1, first.R + side - 1}
}

// ChunkBounds returns the rectangle through the outermost tile centres of a chunk.
func (g Grid) ChunkBounds(chunk Tile) Rect {
	first, last := g.ChunkCorners(chunk)
	return Rect{Min: g.Center(first), Max: g.Center(last)}
}

// AllSpots returns every spot of a chunk.
func (g Grid) AllSpots() SpotSet { return allSpots[g.chunkShift()] }

var allSpots = func() (byShift [rowShift + 1]SpotSet) {
	for shift := range byShift {
		for row := range int64(1) << shift {
			byShift[shift].addRow(row, 0, 1<<shift-1)
		}
	}
	return byShift
}()

// SpotsInRange returns the tiles of a chunk that are at most radius steps from a centre.
func (g Grid) SpotsInRange(chunk, center Tile, radius int) (spots SpotSet) {
	first := g.TileIn(chunk, 0)
	side, n := int64(g.ChunkSide()), int64(radius)
	middle := Tile{first.Q + int32(side/2), first.R + int32(side/2)}
	if g.Distance(middle, center) <= radius-int(side) {
		return g.AllSpots()
	}
	column, row := int64(center.Q)-int64(first.Q), int64(center.R)-int64(first.R)
	for r := max(row-n, 0); r <= min(row+n, side-1); r++ {
		west, east := column-n, column+n
		if g.Pattern != Square {
			west += max(row-r, 0)
			east += min(row-r, 0)
		}
		spots.addRow(r, max(west, 0), min(east, side-1))
	}
	return spots
}

// SpotsWithin returns the tiles of a chunk whose centres are in an area.
func (g Grid) SpotsWithin(chunk Tile, area Rect) (spots SpotSet) {
	bounds, all := g.ChunkBounds(chunk), g.AllSpots()
	if area.Contains(bounds.Min) && area.Contains(bounds.Max) {
		return all
	}
	if !area.Touches(bounds) {
		return spots
	}
	first := g.TileIn(chunk, 0)
	for spot := range all.All() {
		if area.Contains(g.Center(first.Plus(spot))) {
			spots.Add(spot)
		}
	}
	return spots
}

// SpotsBetween returns the tiles of a chunk whose Q and R are from those of one tile to those of another.
func (g Grid) SpotsBetween(chunk, from, to Tile) (spots SpotSet) {
	first, last := g.ChunkCorners(chunk)
	west, east := max(from.Q, first.Q)-first.Q, min(to.Q, last.Q)-first.Q
	for r := max(from.R, first.R); r <= min(to.R, last.R); r++ {
		spots.addRow(int64(r-first.R), int64(west), int64(east))
	}
	return spots
}

// Chunks yields, by Q and then by R, every chunk with a tile centre in an area, and perhaps some beside them.
func (g Grid) Chunks(area Rect) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		west, east := g.chunkColumns(area)
		for q := west; q <= east; q++ {
			south, north := g.chunkRows(area, q)
			for r := south; r <= north; r++ {
				if !yield(Tile{q, r}) {
					return
				}
			}
		}
	}
}

// HasChunk reports whether [Grid.Chunks] yields a chunk for an area.
func (g Grid) HasChunk(area Rect, chunk Tile) bool {
	west, east := g.chunkColumns(area)
	south, north := g.chunkRows(area, chunk.Q)
	return chunk.Q >= west && chunk.Q <= east && chunk.R >= south && chunk.R <= north
}

func (g Grid) chunkColumns(area Rect) (west, east int32) {
	column, _, _ := g.Steps()
	west = geom.FloorToInt(area.Min.X / column)
	east = geom.FloorToInt(area.Max.X/column + 1)
	return west >> g.chunkShift(), east >> g.chunkShift()
}

func (g Grid) chunkRows(area Rect, q int32) (south, north int32) {
	_, row, shear := g.Steps()
	first, last := g.ChunkCorners(Tile{Q: q})
	south = geom.FloorToInt(area.Min.Y/row - float64(shear*float64(last.Q)))
	north = geom.FloorToInt(area.Max.Y/row - float64(shear*float64(first.Q)) + 1)
	return south >> g.chunkShift(), north >> g.chunkShift()
}
