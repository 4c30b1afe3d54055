package runner

import (
	"context"
	"fmt"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

// untested returns the finding that a whole soak has shown nothing, if that is so. The NavMap may be nil.
func (s *Soak) untested(ctx context.Context, seen *finding.Partial, nav *bot.NavMap) []finding.Place {
	world := s.world
	hasLevel := len(world.Level.Actors) > 0 || world.Config.Level.File != ""
	// Walls that stand on a terrain are worth a test, though they are no floor.
	wallsOnTerrain := world.Terrain != nil && len(s.proof.Cells) > 0
	if hasLevel && nav != nil && nav.Area() == 0 && len(nav.Platforms) == 0 && !wallsOnTerrain {
		return []finding.Place{finding.WholeSoakPlace(world, finding.NothingToTest, whyNoFloor(world))}
	}
	// A shard with no seed need not have streamed.
	if s.spec.Shards > 1 && seen.Coverage.Seeds == 0 {
		return nil
	}
	// Where the proof holds the sweep has no falls, and a few bots may have stayed in one corner.
	if s.spec.Sweep && s.spec.pawns() == 1 && seen.Streamed == 0 {
		toured, err := tour(world).Play(ctx, trial.Options{World: world, Game: s.game})
		if err == nil && toured.Streamed > 0 {
			return nil
		}
	}
	return seen.NothingStreamed(world)
}

func whyNoFloor(world *worldgen.World) finding.Cause {
	playArea := &world.Config.Soak
	switch {
	case world.Floors == nil || len(world.Floors.Owners) == 0:
		return finding.CauseNoCollision
	case playArea.Volume != nil || len(playArea.Ignore) > 0:
		return finding.CausePlayArea
	}
	return finding.CauseNoFloor
}

// tour visits opposite corners of a level, which is as far as streaming can be pushed.
func tour(world *worldgen.World) trial.Script {
	t := trial.Script{Seed: world.Seed}
	corners := []geom.Vec3{world.Start}
	if bounds := world.Level.Bounds; !bounds.Empty() {
		corners = []geom.Vec3{bounds.Min, bounds.Max, bounds.Min}
	}
	for _, corner := range corners {
		t.Entries = append(t.Entries, trial.Entry{Command: components.Teleport{To: corner}, Settle: true})
	}
	return t
}

// leftOut words all that flags and settings kept a soak from testing. The NavMap may be nil.
func leftOut(world *worldgen.World, spec *Spec, nav *bot.NavMap) (list []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	bounds := &world.Config.Soak
	site := bot.SiteOf(world)
	add(spec.Chaos, "the proof, and every finding but a broken invariant (--chaos)")
	add(!spec.Chaos && !spec.Sweep, "the search for a real fall where the proof does not hold (--no-sweep)")
	add(spec.Seeds == 0, "the bots (--seeds 0)")
	add(spec.Shards > 1, "the seeds, routes and falls of the other %s (--shard)",
		text.Count(int64(spec.Shards-1), "shard"))
	add(spec.Shards > 1 && !spec.Chaos && len(bounds.Goals) > 0, "any goal that falls to another shard (--shard)")
	if v := bounds.Volume; v != nil {
		add(true, "all that is outside the box from %s to %s (soak.volume)",
			finding.Coordinates(v.Min), finding.Coordinates(v.Max))
	}
	if site.Ignored != nil {
		var ignored int64
		for actor := range world.Level.Actors {
			if site.Ignored(int32(actor)) {
				ignored++
			}
		}
		add(true, "the floors of %s that match %s (soak.ignore)",
			text.Count(ignored, "actor"), strings.Join(bounds.Ignore, ", "))
	}
	add(world.Body.JumpHeight == 0 && world.Body.Radius > 0, "jumps (pawn.jump_height is 0)")
	if nav == nil {
		return list
	}
	add(
		nav.Coarse,
		"floors and doors under %.3g m wide, as the walk graph is full (raise soak.max_places to %d, or narrow soak.volume)",
		nav.Grain, nav.PlacesNeeded,
	)
	for _, link := range nav.Stray {
		list = append(list, whyStray(nav, link))
	}
	return list
}

func whyStray(nav *bot.NavMap, link walk.StrayLink) string {
	var ends []string
	if link.FromStrays {
		ends = append(ends, "its start is on no floor that stands still"+finding.NearestFloor(nav, link.From))
	}
	if link.ToStrays {
		ends = append(ends, "its end is on no floor that stands still"+finding.NearestFloor(nav, link.To))
	}
	return fmt.Sprintf("the link from %s to %s, as %s (soak.links)",
		finding.Coordinates(link.From), finding.Coordinates(link.To), strings.Join(ends, "; and "))
}
