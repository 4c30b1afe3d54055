package trial

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/sweep"
)

// touchedActor returns the actor that an event's pawn has touched.
// A bare level has one stand-in for all that stand still, so there it looks at the level's triangles.
func (d *detector) touchedActor(event *components.Event) int32 {
	level := d.world.Level
	if d.kernel.World().Level == level {
		return event.Actor
	}
	if actor, moves := sweep.MovingActor(level, event.Actor); moves {
		return actor
	}
	cell, _ := level.FindCell(event.Cell)
	if event.Kind != components.PassedThrough {
		on, found := finding.SupportAt(d.world, event.Position)
		if found && int(on.Cell) == cell {
			return on.Actor
		}
	}
	for _, reach := range [...]float64{0.001, 0.5, d.world.Body.Height} {
		if owner := nearestOwner(d.world.Floors, cell, event.Position, reach); owner != nil {
			return owner.Actor
		}
	}
	return level.Cells[cell].Actors[0]
}

// nearestOwner returns the owner of the face whose plane is nearest to a point, among a cell's faces within reach.
func nearestOwner(floors *components.Floors, cell int, point geom.Vec3, reach float64) *components.Owner {
	var nearest *components.Owner
	least := math.Inf(1)
	box := geom.Box{Min: point, Max: point}.Grow(reach)
	inCell := func(placement int) bool { return int(floors.Owners[placement].Cell) == cell }
	floors.Scene.Overlapping(box, inCell, func(cluster geom.Cluster) {
		floors.Scene.Triangles(cluster, func(face geom.Triangle) {
			distance := math.Abs(point.Sub(face[0]).Dot(face.Normal()))
			if distance < least && face.Area() > 0 && face.Bounds().Overlaps(box) {
				least = distance
				nearest = &floors.Owners[cluster.Placement]
			}
		})
	})
	return nearest
}
