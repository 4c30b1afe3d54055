package hexa

const (
	rowShift = 5
	rowSpots = 1 << rowShift
	// ChunkSpots is the most tiles that a chunk holds.
	ChunkSpots = rowSpots * rowSpots
)

// Spot is a tile's place in its chunk: 32 × its row + its column.
type Spot uint16

func (s Spot) column() int32 { return int32(s % rowSpots) }
func (s Spot) row() int32    { return int32(s / rowSpots) }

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
