package partition

import (
	"encoding/json"
	"iter"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// Geometry is what the cells of a level hold.
type Geometry struct {
	Cells      [][]Part // Parallel to Level.Cells; each in the order of its actors.
	Persistent []Part
	Proxies    [][][]geom.Placement // For each cell, the parts of each level, finest first.

	Origin
}

// Origin is embedded in a Geometry, and in worldgen's, to lead to its partition without showing it to users.
type Origin struct{ result *Result }

func (o Origin) partition() *Result { return o.result }

// Part is an actor, or the piece of a split one that lies in one cell. It has the fields of worldgen.Part.
// [Result.Source] leads from its Actor to the nodes that it stands for.
type Part struct {
	Actor int32 // Index into Level.Actors.
	Solid bool  // Whether it has collision.
	// Placement is its look. Mesh is nil where there is nothing to draw, though its node may have a mesh.
	geom.Placement
	Name          string // The node's.
	Light, Extras json.RawMessage
	// Colliders are its collision where that is not simply its look. Those of a
	// split actor are cut at the cell planes, and are then of kind mesh.
	Colliders []geom.Collider
	LODs      []geom.Placement // Coarser forms of its look, finest first; cut like it.
}

// Collision yields its colliders or else its look, and nothing unless it is solid.
func (p *Part) Collision() iter.Seq[geom.Collider] {
	return func(yield func(geom.Collider) bool) {
		if p.Solid && len(p.Colliders) == 0 && p.Mesh != nil {
			yield(geom.Collider{Placement: p.Placement, Shape: geom.Shape{Kind: geom.ShapeMesh}})
		}
		for _, collider := range p.Colliders {
			if !p.Solid || !yield(collider) {
				return
			}
		}
	}
}

// Source returns the level that was cut. Its Actors are parallel to Level.Actors, so that
// Source().Actors[part.Actor] gives a part's Container, Node, GPUInstance and Absorbed,
// and Source().Scene(container) the file that those nodes are in.
func (r *Result) Source() *level.Level { return r.source }

// IsSplit reports whether an actor's parts are pieces of it, in world space or near it, and not its node's own mesh.
func (r *Result) IsSplit(actor int32) bool { return r.homes[actor] == severalCells }

// Of returns the partition that made some geometry, or nil if it came from a built folder.
func Of(geometry interface{ partition() *Result }) *Result { return geometry.partition() }

// Floors indexes the collision of the parts: those of each cell in turn, then the persistent ones.
func Floors(g *Geometry) *components.Floors {
	count := len(g.Persistent)
	for _, parts := range g.Cells {
		count += len(parts)
	}
	placements, owners := make([]geom.Placement, 0, count), make([]components.Owner, 0, count)
	add := func(cell int32, parts []Part) {
		for i := range parts {
			for collider := range parts[i].Collision() {
				placements, owners = append(placements, collider.Placement), append(owners, components.Owner{Actor: parts[i].Actor, Cell: cell})
			}
		}
	}
	for cell, parts := range g.Cells {
		add(int32(cell), parts)
	}
	add(components.Persistent, g.Persistent)
	return &components.Floors{Scene: geom.NewScene(placements), Owners: owners}
}

// formsOf lists a look, if there is one, with colliders and coarser forms.
func formsOf(look geom.Placement, colliders []geom.Collider, lods []geom.Placement) (forms []geom.Placement) {
	if look.Mesh != nil {
		forms = append(forms, look)
	}
	for _, collider := range colliders {
		forms = append(forms, collider.Placement)
	}
	return append(forms, lods...)
}
