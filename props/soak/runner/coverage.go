package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

// An island is listed if it is among the largest few, and has at least some square metres.
const (
	maxIslands  = 10
	leastIsland = 4
)

// Covered is how much of a level a whole soak saw. Areas are in square metres from above, and leave the terrain out.
type Covered struct {
	Coverage
	WalkableArea  float64 `json:"walkable_area"`
	ReachableArea float64 `json:"reachable_area"`
	// VisitedArea is the part of the walkable floor that a bot, a route or a recorded pawn came near.
	VisitedArea float64 `json:"visited_area"`
	// Islands are the largest floors that are out of reach, of IslandCount.
	Islands     []walk.Island `json:"islands"`
	IslandCount int           `json:"island_count"`
	// BetterStart is set if most of the floor is out of reach, and far more can be reached from there.
	BetterStart *Start   `json:"better_start"`
	LeftOut     []string `json:"left_out"`

	// Atlas is nil where the floor was not measured, as in a finding's replay.
	Atlas *bot.Atlas `json:"-"`
	Seen  walk.Seen  `json:"-"`
}

// Start is a place for pawn.start.
type Start struct {
	At            geom.Vec3 `json:"at"`
	ReachableArea float64   `json:"reachable_area"`
}

// measure fills in the areas.
func (c *Covered) measure(atlas *bot.Atlas, seen walk.Seen) {
	c.Atlas, c.Seen, c.WalkableArea, c.ReachableArea = atlas, seen, atlas.Area(), atlas.Reach.Area
	for _, i := range atlas.Rounds() {
		c.VisitedArea += atlas.SeenArea(seen, i)
	}
	c.VisitedArea = min(c.VisitedArea, c.WalkableArea) // The sums round differently.
	islands := slices.DeleteFunc(atlas.Reach.Islands(), func(i walk.Island) bool { return i.Area < leastIsland })
	c.Islands, c.IslandCount = islands[:min(len(islands), maxIslands)], len(islands)
	if c.ReachableArea < c.WalkableArea/2 {
		if at, area := atlas.BestStart(); area > 1.25*c.ReachableArea {
			c.BetterStart = &Start{at, area}
		}
	}
}

// leftOut words all that flags and settings kept a soak from testing. The atlas may be nil.
func leftOut(world *worldgen.World, spec *Spec, atlas *bot.Atlas) (list []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	bounds, site := &world.Config.Soak, bot.SiteOf(world)
	add(spec.Chaos, "the proof, and every finding but a broken invariant (--chaos)")
	add(!spec.Chaos && !spec.Sweep, "the search for a real fall where the proof does not hold (--no-sweep)")
	add(spec.Seeds == 0, "the bots (--seeds 0)")
	add(spec.Shards > 1, "the seeds, routes and falls of the other %s (--shard)", text.Count(int64(spec.Shards-1), "shard"))
	if v := bounds.Volume; v != nil {
		add(true, "all that is outside %s to %s (soak.volume)", Point(v.Min), Point(v.Max))
	}
	if site.Ignored != nil {
		var ignored int64
		for actor := range world.Level.Actors {
			if site.Ignored(int32(actor)) {
				ignored++
			}
		}
		add(true, "the floors of %s that match %s (soak.ignore)", text.Count(ignored, "actor"), strings.Join(bounds.Ignore, ", "))
	}
	add(world.Body.JumpHeight == 0 && world.Body.Radius > 0, "jumps (pawn.jump_height is 0)")
	if atlas == nil {
		return list
	}
	add(atlas.Coarse, "floors and doors under %.3g m wide, as the walk graph is full (raise soak.max_places, or narrow soak.volume)", atlas.Grain)
	for _, link := range atlas.Stray {
		add(true, "the link from %s to %s, which has an end on no floor (soak.links)", Point(link.From), Point(link.To))
	}
	return list
}

// Point spells a position as a world file does, to the centimetre.
func Point(p geom.Vec3) string {
	number := func(v float64) string { return strings.TrimSuffix(Seconds(v), " s") }
	return strings.ReplaceAll(fmt.Sprintf("[%s,%s,%s]", number(p.X), number(p.Y), number(p.Z)), "-0,", "0,")
}
