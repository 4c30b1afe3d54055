package goal

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// maxTargets is the most actors that one goal may match.
const maxTargets = 1000

// target is a goal's point, or one of its actors.
type target struct {
	name   string
	at     geom.Vec3
	stands bot.Target
}

func hasFloor(t target) bool { return len(t.stands) > 0 }

// Check refuses a goal that matches no actor, or too many. It is quick.
func Check(world *worldgen.World) error {
	for _, goal := range world.Config.Soak.Goals {
		if goal.At != nil {
			continue
		}
		switch n := len(matching(world, goal.Match)); {
		case n == 0:
			return fmt.Errorf("soak.goals.%s.match is %q, which matches no actor; "+
				"mend it, or give the goal's place as at: [x, y, z]", goal.Name, goal.Match)
		case n > maxTargets:
			return fmt.Errorf("soak.goals.%s.match is %q, which matches %d actors; narrow it to at most %d",
				goal.Name, goal.Match, n, maxTargets)
		}
	}
	return nil
}

func matching(world *worldgen.World, pattern string) (actors []int32) {
	patterns := []string{pattern}
	for i := range world.Level.Actors {
		if glob.MatchID(patterns, world.Level.Actors[i].Name) {
			actors = append(actors, int32(i))
		}
	}
	return actors
}

func targetsOf(world *worldgen.World, nav *bot.NavMap, goal *worldfile.Goal) (targets []target) {
	const noActor = -2 // The terrain is -1.
	if at := goal.At; at != nil {
		return []target{{finding.Coordinates(*at), *at, nav.StandsAt(geom.Box{Min: *at, Max: *at}, noActor)}}
	}
	actors := matching(world, goal.Match)
	boxes := collisionOf(world, actors)
	for _, actor := range actors {
		info := &world.Level.Actors[actor]
		box := boxes[actor]
		if box.Empty() {
			box = geom.Box{Min: info.Position, Max: info.Position}
		}
		at := box.Center().XY().WithZ(box.Max.Z)
		targets = append(targets, target{info.Name + " at " + finding.Coordinates(at), at, nav.StandsAt(box, actor)})
	}
	return targets
}

// collisionOf returns a box round that of each actor, which is empty if it has none.
func collisionOf(world *worldgen.World, actors []int32) map[int32]geom.Box {
	boxes := map[int32]geom.Box{}
	for _, actor := range actors {
		boxes[actor] = geom.EmptyBox()
	}
	if world.Floors == nil {
		return boxes
	}
	for i, placement := range world.Floors.Scene.Placements() {
		actor := world.Floors.Owners[i].Actor
		if box, wanted := boxes[actor]; wanted {
			boxes[actor] = box.Union(placement.Mesh.Bounds(placement.Transform))
		}
	}
	return boxes
}
