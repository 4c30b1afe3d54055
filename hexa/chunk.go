package hexa

import (
	"iter"

	"github.com/staffa-sim/staffa/geom"
)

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
	return Tile{t.Q >> shift, t.R >> shift}, Spot((t.R&last)*rowSpots + t.Q&last)
}

// TileIn returns the tile at a spot of a chunk.
func (g Grid) TileIn(chunk Tile, spot Spot) Tile {
	shift := g.chunkShift()
	return Tile{chunk.Q << shift, chunk.R << shift}.Plus(spot)
}

// Plus returns the tile at a spot of the chunk whose first tile is t.
func (t Tile) Plus(spot Spot) Tile { return Tile{t.Q + spot.column(), t.R + spot.row()} }

// corners returns a chunk's first and last tiles.
func (g Grid) corners(chunk Tile) (first, last Tile) {
	first, side := g.TileIn(chunk, 0), int32(g.ChunkSide())
	return first, Tile{first.Q + side - 1, first.R + side - 1}
}

// ChunkBounds returns the rectangle through the outermost tile centres of a chunk.
func (g Grid) ChunkBounds(chunk Tile) Rect {
	first, last := g.corners(chunk)
	return Rect{g.Center(first), g.Center(last)}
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
func (g Grid) Disc(chunk, center Tile, radius int) (m Mask) {
	first, side, n := g.TileIn(chunk, 0), int64(g.ChunkSide()), int64(radius)
	column, row := int64(center.Q)-int64(first.Q), int64(center.R)-int64(first.R)
	if g.Distance(Tile{first.Q + int32(side/2), first.R + int32(side/2)}, center) <= radius-int(side) {
		return g.Whole()
	}
	for r := max(row-n, 0); r <= min(row+n, side-1); r++ {
		west, east := column-n, column+n
		if g.Pattern != Square {
			west, east = west+max(row-r, 0), east+min(row-r, 0)
		}
		m.addRow(r, max(west, 0), min(east, side-1))
	}
	return m
}

// Within returns the tiles of a chunk whose centres are in an area.
func (g Grid) Within(chunk Tile, area Rect) (m Mask) {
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

// Chunks yields, by Q and then by R, every chunk with a tile centre in an area,
// and perhaps some beside them.
func (g Grid) Chunks(area Rect) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		column, row, shear := g.steps()
		shift := g.chunkShift()
		for q := geom.FloorToInt(area.Min.X/column) >> shift; q <= geom.FloorToInt(area.Max.X/column+1)>>shift; q++ {
			first, last := g.corners(Tile{Q: q})
			south := geom.FloorToInt(area.Min.Y/row - float64(shear*float64(last.Q)))
			north := geom.FloorToInt(area.Max.Y/row - float64(shear*float64(first.Q)) + 1)
			for r := south >> shift; r <= north>>shift; r++ {
				if !yield(Tile{q, r}) {
					return
				}
			}
		}
	}
}
