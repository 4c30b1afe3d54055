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
}

// Batch is the component of the instances of one layer, chunk, mesh and ghost flag.
type Batch struct {
	ID        BatchID
	Origin    geom.Vec3
	Opacity   float32
	Instances []hexa.Instance
}

// Tile is the component of a placed tile.
type Tile struct {
	hexa.Tile
}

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
	Mesh     string    `json:"mesh"`
	Position geom.Vec3 `json:"position"`
	Rotation geom.Quat `json:"rotation"`
	Scale    float64   `json:"scale"`
	Ghost    bool      `json:"ghost"`
}
