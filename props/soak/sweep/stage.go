package sweep

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// Stage is a level with its cells, their sizes and their floors, but one stand-in
// for all its actors. It streams and catches falls as the level does, and a
// kernel starts on it in a time that does not grow with the actors.
type Stage struct {
	level  *components.Level
	floors *components.Floors
}

func newStage(world *components.World) *Stage {
	level, floors := *world.Level, *world.Floors
	level.Actors = []components.ActorInfo{{Name: "floor", Traits: &components.Traits{Kind: components.Static}}}
	level.Persistent.Actors, level.Cells, floors.Owners = []int32{0}, slices.Clone(level.Cells), slices.Clone(floors.Owners)
	for i := range level.Cells {
		level.Cells[i].Actors = nil
	}
	for i := range floors.Owners {
		floors.Owners[i].Actor = 0
	}
	return &Stage{&level, &floors}
}

// Under returns the stage with a world's settings. It has no layers, which cannot change a fall.
func (s *Stage) Under(world *components.World) *components.World {
	staged := *world
	staged.Level, staged.Floors, staged.Field = s.level, s.floors, nil
	return &staged
}
