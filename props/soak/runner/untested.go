package runner

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

// untested returns the finding that a whole soak has shown nothing, if that is so. The atlas may be nil.
func (s *Soak) untested(ctx context.Context, seen *Partial, atlas *bot.Atlas) []Place {
	world := s.world
	hasLevel := len(world.Level.Actors) > 0 || world.Config.Level.File != ""
	// Walls that stand on a terrain are worth a test, though they are no floor.
	wallsOnTerrain := world.Terrain != nil && len(s.proof.Cells) > 0
	if hasLevel && atlas != nil && atlas.Area() == 0 && !wallsOnTerrain {
		return []Place{wholeSoakPlace(world, NothingToTest, whyNoFloor(world))}
	}
	// A shard with no seed need not have streamed.
	if s.spec.Shards > 1 && seen.Coverage.Seeds == 0 {
		return nil
	}
	// Where the proof holds the sweep has no falls, and a few bots may have stayed in one corner.
	if s.spec.Sweep && s.spec.pawns() == 1 && seen.Streamed == 0 {
		if toured, err := tour(world).play(ctx, rig{world: world, game: s.game}); err == nil && toured.Streamed > 0 {
			return nil
		}
	}
	return seen.nothingStreamed(world)
}

// nothingStreamed returns that finding, if no cell was ever hidden or unloaded.
func (p *Partial) nothingStreamed(world *worldgen.World) []Place {
	broken := slices.ContainsFunc(p.Places, func(place Place) bool { return place.Kind == BrokenInvariant })
	switch {
	case p.Streamed > 0 || len(world.Level.Actors) == 0 || broken:
		return nil
	case len(world.Level.Cells) == 0:
		return []Place{wholeSoakPlace(world, NothingStreamed, CauseAllPersistent)}
	}
	return []Place{wholeSoakPlace(world, NothingStreamed, CauseWideBands)}
}

// withNothingStreamed returns the places of one run, and that finding too if it applies.
func (p *Partial) withNothingStreamed(world *worldgen.World) []Place {
	return slices.Concat(p.Places, p.nothingStreamed(world))
}

func wholeSoakPlace(world *worldgen.World, kind Kind, cause Cause) Place {
	start := world.Start
	return Place{Kind: kind, Cause: cause, Cell: world.Level.Grid.CellAt(start), Position: start, From: start, Count: 1}
}

func whyNoFloor(world *worldgen.World) Cause {
	playArea := &world.Config.Soak
	switch {
	case world.Floors == nil || len(world.Floors.Owners) == 0:
		return CauseNoCollision
	case playArea.Volume != nil || len(playArea.Ignore) > 0:
		return CausePlayArea
	}
	return CauseNoFloor
}

var noFloorWords = map[Cause]string{
	CauseNoCollision: "nothing in the level is solid",
	CausePlayArea:    "soak.volume and soak.ignore leave no floor in play",
	CauseNoFloor:     "the pawn can stand nowhere in the level; check level.up, level.scale and the pawn's size",
}

// tour visits opposite corners of a level, which is as far as streaming can be pushed.
func tour(world *worldgen.World) sequence {
	t := sequence{seed: world.Seed}
	corners := []geom.Vec3{world.Start}
	if bounds := world.Level.Bounds; !bounds.Empty() {
		corners = []geom.Vec3{bounds.Min, bounds.Max, bounds.Min}
	}
	for _, corner := range corners {
		t.cues = append(t.cues, cue{command: components.Teleport{To: corner}, settle: true})
	}
	return t
}
