package partition

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// Source returns the level that was cut. Its Actors are parallel to Level.Actors, so that
// Source().Actors[part.Actor] gives a part's Container, Node, GPUInstance and Absorbed,
// and Source().Scene(container) the file that those nodes are in.
func (r *Result) Source() *level.Level { return r.source }

// IsSplit reports whether an actor's parts are pieces of it, in world space or near it, and not its node's own mesh.
func (r *Result) IsSplit(actor int32) bool { return r.homes[actor] == severalCells }

// Floors indexes the collision of the parts: those of each cell in turn, then the persistent ones.
func Floors(g *components.Geometry) *components.Floors {
	count := len(g.Persistent)
	for _, parts := range g.Cells {
		count += len(parts)
	}
	placements, owners := make([]geom.Placement, 0, count), make([]components.Owner, 0, count)
	add := func(cell int32, parts []components.Part) {
		for i := range parts {
			for collider := range parts[i].Collision() {
				placements = append(placements, collider.Placement)
				owners = append(owners, components.Owner{Actor: parts[i].Actor, Cell: cell})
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
