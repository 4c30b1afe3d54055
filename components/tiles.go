package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// BatchID names an instance batch.
type BatchID struct {
	Layer int32     `json:"layer"` // Index into Field.Layers.
	Chunk hexa.Tile `json:"chunk"`
	Mesh  int32     `json:"mesh"` // Index into Field.Meshes.
	Ghost bool      `json:"ghost"`
	// Storey is zero unless the layer is on floors.
	Storey Storey `json:"storey,omitzero"`
}

// Storey is some floors of one cell in a chunk, at most one for each tile. It tells the batches of a layer on floors apart.
type Storey struct {
	Cell  int32 `json:"cell"`  // Index into Level.Cells, or Persistent.
	Sheet int32 `json:"sheet"` // Only a name.
}

// OnFloor is the other component of a Tile in a layer on floors.
type OnFloor struct {
	Storey Storey
	Floor  int32 // Its height in centimetres, which tells the tile from the others with its Q and R.
}

// Batch is the component of the instances of one layer, chunk, mesh and ghost
// flag. Its slices are the kernel's, spare room included, and last until the next command or Step.
type Batch struct {
	ID        BatchID
	Origin    geom.Vec3
	Opacity   float32
	Instances []hexa.Instance
	Spots     []hexa.Spot // The tile of each instance, for hexa.Grid.TileIn.
	// Variations are parallel to Instances in a layer with stretch or tint, and otherwise nil.
	Variations []hexa.Variation
	// Floors has, in a layer on floors, the floor of the tile at each of the Spots: Floors[Spots[i]].
	Floors []int32
}

// Tile is the component of a placed tile. Its transform is in its batch.
type Tile struct {
	hexa.Tile
	Place Place
}

// Batch returns the batch that holds the tile's instance, given its layer's grid. On floors, set its Storey from the tile's [OnFloor].
func (t Tile) Batch(grid hexa.Grid) BatchID {
	chunk, _ := grid.Locate(t.Tile)
	return BatchID{Layer: t.Place.Layer(), Chunk: chunk, Mesh: t.Place.Mesh(), Ghost: t.Place.Ghost()}
}

// Place is a tile's batch and slot. It is packed, as there may be millions.
type Place uint32

const (
	ghostUnit = hexa.ChunkSpots
	meshUnit  = 2 * ghostUnit
	layerUnit = hexa.MaxMeshes * meshUnit

	_ Place = hexa.MaxLayers*layerUnit - 1 // The limits fit.
)

// PlaceIn returns the place of a batch's instance.
func PlaceIn(batch BatchID, slot int) Place {
	place := Place(batch.Layer)*layerUnit + Place(batch.Mesh)*meshUnit + Place(slot)
	if batch.Ghost {
		place += ghostUnit
	}
	return place
}

// Layer returns an index into Field.Layers.
func (p Place) Layer() int32 { return int32(p / layerUnit) }

// Mesh returns an index into Field.Meshes.
func (p Place) Mesh() int32 { return int32(p % layerUnit / meshUnit) }

// Ghost reports whether the tile is in a ban.
func (p Place) Ghost() bool { return p&ghostUnit != 0 }

// Slot returns an index into Batch.Instances.
func (p Place) Slot() int { return int(p % ghostUnit) }

// LayerStatus sums up a live layer.
type LayerStatus struct {
	Name      string `json:"name"`
	Passes    int    `json:"passes"`
	Instances int    `json:"instances"` // Without ghosts.
	Ghosts    int    `json:"ghosts"`
	Batches   int    `json:"batches"`
	Removed   int    `json:"removed"`
}

// TileStatus is a live tile.
type TileStatus struct {
	hexa.Tile
	Mesh     string      `json:"mesh"`
	Position geom.Vec3   `json:"position"`
	Rotation geom.Quat   `json:"rotation"`
	Scale    float64     `json:"scale"`
	Ghost    bool        `json:"ghost"`
	Stretch  float64     `json:"stretch,omitzero"` // These two only if the layer has them.
	Tint     *hexa.Color `json:"tint,omitzero"`
	Floor    *int32      `json:"floor,omitzero"` // In a layer on floors: the floor's height in centimetres.
}
