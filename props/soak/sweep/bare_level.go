package sweep

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/floor"
)

// BareLevel is a level with its cells, their sizes and their floors, but one stand-in
// for all its actors. It streams and catches falls as the level does, and a
// kernel starts on it in a time that does not grow with the actors.
type BareLevel struct {
	level  *components.Level
	floors *components.Floors
}

func newBareLevel(world *components.World) *BareLevel {
	level := *world.Level
	floors := *world.Floors
	level.Actors = []components.ActorInfo{{Name: "floor", Traits: &components.Traits{Kind: components.Static}}}
	level.Persistent.Actors = []int32{0}
	level.Cells = slices.Clone(level.Cells)
	floors.Owners = slices.Clone(floors.Owners)
	for i := range level.Cells {
		level.Cells[i].Actors = nil
	}
	// Those that move stay actors, so that a fall meets them where it would in the whole level.
	level.Animated = slices.Clone(level.Animated)
	bareIndex := map[int32]int32{}
	for i := range level.Animated {
		moving := &level.Animated[i]
		actor := world.Level.Actors[moving.Actor]
		actor.Name, actor.Container, actor.Traits = fmt.Sprintf("moving%08d", i), 0, level.Actors[0].Traits
		bareIndex[moving.Actor] = int32(len(level.Actors))
		moving.Actor = int32(len(level.Actors))
		level.Actors = append(level.Actors, actor)
	}
	for i := range floors.Owners {
		floors.Owners[i].Actor = bareIndex[floors.Owners[i].Actor]
	}
	return &BareLevel{&level, &floors}
}

// MovingActor returns the actor of a level that an actor of its bare level is, if that one moves.
func MovingActor(level *components.Level, bareActor int32) (actor int32, moves bool) {
	if bareActor <= 0 {
		return 0, false
	}
	return level.Animated[bareActor-1].Actor, true
}

// Under returns the bare level with a world's settings. Its layers place next to nothing, as
// only their collision can change a fall, and that waits for no pass.
func (s *BareLevel) Under(world *components.World) *components.World {
	bare := *world
	bare.Level = s.level
	bare.Floors = s.floors
	bare.Field = nil
	if floor.HasProps(world) {
		bare.Field = new(*world.Field)
		bare.Field.Layers = slices.Clone(world.Field.Layers)
		for i := range bare.Field.Layers {
			bare.Field.Layers[i].Radius = 0
		}
	}
	return &bare
}
