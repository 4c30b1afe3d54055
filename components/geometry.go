package components

import (
	"encoding/json"
	"iter"

	"github.com/staffa-sim/staffa/geom"
)

// Geometry is what the cells of a level hold.
type Geometry struct {
	Cells      [][]Part // Parallel to Level.Cells; each in the order of its actors.
	Persistent []Part   // What never streams.
	// ProxyParts are parallel to Level.Cells, and have the parts of each level, finest first.
	// Copies of one mesh stand together, to be drawn as instances.
	ProxyParts [][][]geom.Placement
}

// Part is an actor, or the piece of a split one that lies in one cell.
type Part struct {
	Actor int32 // Index into Level.Actors.
	Solid bool  // Whether it has collision: pawns stand on it and are stopped by it.
	// Placement is its look. Mesh is nil where there is nothing to draw, as for a light or a hidden node.
	geom.Placement
	Name string // The node's.
	// Light and Extras are the node's KHR_lights_punctual light and its extras, as glTF has them, or nil.
	Light, Extras json.RawMessage
	// Colliders are its collision where that is not simply its look. [Part.Collision] gives it either way.
	// Those of a split actor are cut at the cell's borders, and are then of kind mesh.
	Colliders []geom.Collider
	// LODs are coarser forms of its look, finest first.
	LODs []geom.Placement
}

// Collision yields what pawns stand on and run into: its colliders or else its look, and nothing unless it is solid.
func (p *Part) Collision() iter.Seq[geom.Collider] {
	return func(yield func(geom.Collider) bool) {
		if !p.Solid {
			return
		}
		if len(p.Colliders) == 0 && p.Mesh != nil {
			yield(geom.Collider{Placement: p.Placement, Shape: geom.Shape{Kind: geom.ShapeMesh}})
		}
		for _, collider := range p.Colliders {
			if !yield(collider) {
				return
			}
		}
	}
}
