// Package partition deals a level's actors out to cells, and weighs the cells.
package partition

import (
	"encoding/json"

	"github.com/staffa-sim/staffa/geom"
)

// Geometry is what the cells of a level hold.
type Geometry struct {
	Cells      [][]Part // Parallel to Level.Cells; each in the order of its actors.
	Persistent []Part
	Proxies    [][]geom.Placement // For each cell, finest first.
}

// Part is an actor, or the piece of a split one that lies in one cell.
type Part struct {
	Actor int32 // Index into Level.Actors.
	Solid bool
	// Mesh is nil for a light or a tagged node.
	geom.Placement
	Name          string // The node's.
	Light, Extras json.RawMessage
}
