package floor

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Needed reports whether any layer reads the level.
func Needed(layers []hexa.Layer) bool {
	return slices.ContainsFunc(layers, func(l hexa.Layer) bool { return l.NeedsLevel() })
}

// ForLayers returns a level's floors, which may be nil, as hex layers take them.
func ForLayers(floors *components.Floors, level *components.Level, body *components.Body) *hexa.Level {
	if floors == nil {
		floors = &components.Floors{Scene: geom.NewScene(nil)}
	}
	made := &hexa.Level{Scene: floors.Scene, LeastUp: float64(SlopeOf(body)), Hash: level.Hash}
	bounds := map[*geom.Mesh]geom.Box{}
	for i, placement := range floors.Scene.Placements() {
		if _, known := bounds[placement.Mesh]; !known {
			bounds[placement.Mesh] = placement.Mesh.Bounds(geom.Translation(geom.Vec3{}))
		}
		owner := floors.Owners[i]
		actor := &level.Actors[owner.Actor]
		fixed := actor.Traits.Kind == components.Static && actor.Traits.Policy == "" && len(actor.Traits.DataLayers) == 0
		box := placement.Transform.Box(bounds[placement.Mesh])
		made.Pieces = append(made.Pieces, hexa.Piece{Actor: actor.Name, Cell: owner.Cell, Fixed: fixed, Bounds: box})
	}
	return made
}
