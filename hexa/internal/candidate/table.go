package candidate

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Column has a value for each row of a [Table].
type Column [hexa.ChunkSpots]float64

// Table is the tiles of one layer and chunk that no filter has refused yet, a row for each, in the order of their spots.
// A filter refuses rows and then compacts the table. Some fill in columns for the filters that follow.
type Table struct {
	Layer   *Layer
	Chunk   hexa.Tile
	First   hexa.Tile      // The chunk's first tile.
	Storey  *floors.Storey // What the rows stand on, in a layer on floors.
	Centers Centers
	Len     int

	Spot        [hexa.ChunkSpots]hexa.Spot
	Mesh        [hexa.ChunkSpots]uint16
	Draws       [hexa.ChunkSpots]random.Draws // Until Jitter, the tile's key.
	X, Y        Column                        // Of the pivot, after jitter.
	CenterZ     Column                        // The height under the mesh's centre.
	GroundZ     Column                        // The lowest height that its grounding measures.
	BaseZ       Column                        // The height of the centre of its base, in a layer with corners.
	East, North Column                        // The gradient under its centre; only an estimate with Layer.Smooth.

	// These go by spot and not by row, so that the many layers without them have less to compact.
	Ghosts    hexa.SpotSet // The tiles that are in a ban.
	MeshScale Column       // In a layer that HasMeshScales.
	Density   Column       // In a layer that is thinned.

	// Scratch is for one filter at a time.
	Scratch struct {
		X, Y, Z, Heights Column
		Rows, Measured   [hexa.ChunkSpots]uint16
	}

	refused  [hexa.ChunkSpots + 1]uint16 // Rows to leave out, in rising order.
	refusals int
	probe    [3]float64
}

// Start makes the rows some tiles of a chunk. They have only their spots.
func (t *Table) Start(layer *Layer, chunk hexa.Tile, tiles *hexa.SpotSet) {
	t.Layer, t.Chunk = layer, chunk
	t.First = layer.Grid().TileIn(chunk, 0)
	t.Centers.MoveTo(layer.Grid(), t.First)
	t.Ghosts = hexa.SpotSet{}
	t.Len = tiles.List(&t.Spot)
}

// Spots returns the spot of each row.
func (t *Table) Spots() []hexa.Spot { return t.Spot[:t.Len] }

// Area returns a rectangle round every position that the layer can have in the chunk.
func (t *Table) Area() hexa.Rect { return t.Layer.Area(t.Chunk) }

// HeightAt returns the terrain's height at one point.
func (t *Table) HeightAt(at geom.Vec2) float64 {
	t.probe[0], t.probe[1] = at.X, at.Y
	t.Layer.Heights(t.probe[:1], t.probe[1:2], t.probe[2:])
	return t.probe[2]
}

// Refuse marks a row for Compact to leave out. Rows must come in rising order.
func (t *Table) Refuse(row int) {
	t.refused[t.refusals] = uint16(row)
	t.refusals++
}

// Remove leaves out the rows of some spots.
func (t *Table) Remove(spots *hexa.SpotSet) {
	if spots.Empty() {
		return
	}
	for row, spot := range t.Spots() {
		if spots.Has(spot) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// Compact leaves out the refused rows.
func (t *Table) Compact() {
	if t.refusals == 0 {
		return
	}
	t.refused[t.refusals] = uint16(t.Len)
	to := int(t.refused[0])
	for k, gap := range t.refused[:t.refusals] {
		from, end := int(gap)+1, int(t.refused[k+1])
		if end-from >= longRun {
			t.moveRun(to, from, end)
			to += end - from
			continue
		}
		for ; from < end; from++ {
			t.move(uint(to)%hexa.ChunkSpots, uint(from)%hexa.ChunkSpots)
			to++
		}
	}
	t.Len, t.refusals = to, 0
}

// longRun is where it pays to copy rows a column at a time.
const longRun = 16

func (t *Table) moveRun(to, from, end int) {
	copy(t.Spot[to:], t.Spot[from:end])
	copy(t.Mesh[to:], t.Mesh[from:end])
	copy(t.Draws[to:], t.Draws[from:end])
	for _, column := range [...]*Column{&t.X, &t.Y, &t.CenterZ, &t.GroundZ, &t.BaseZ, &t.East, &t.North} {
		copy(column[to:], column[from:end])
	}
}

func (t *Table) move(to, from uint) {
	t.Spot[to], t.Mesh[to], t.Draws[to] = t.Spot[from], t.Mesh[from], t.Draws[from]
	t.X[to], t.Y[to] = t.X[from], t.Y[from]
	t.CenterZ[to], t.GroundZ[to], t.BaseZ[to] = t.CenterZ[from], t.GroundZ[from], t.BaseZ[from]
	t.East[to], t.North[to] = t.East[from], t.North[from]
}
