package finding

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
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

	// NavMap is nil where the floor was not measured, as in a finding's replay.
	NavMap *bot.NavMap `json:"-"`
	Seen   walk.Seen   `json:"-"`
}

// Start is a place for pawn.start.
type Start struct {
	At            geom.Vec3 `json:"at"`
	ReachableArea float64   `json:"reachable_area"`
}

// Measure fills in the areas.
func (c *Covered) Measure(nav *bot.NavMap, seen walk.Seen) {
	c.NavMap = nav
	c.Seen = seen
	c.WalkableArea = nav.Area()
	c.ReachableArea = nav.Reach.Area
	for _, i := range nav.FloorPlaces() {
		c.VisitedArea += nav.SeenArea(seen, i)
	}
	c.VisitedArea = min(c.VisitedArea, c.WalkableArea) // The sums round differently.
	islands := slices.DeleteFunc(nav.Reach.Islands(), func(i walk.Island) bool { return i.Area < leastIsland })
	c.Islands = islands[:min(len(islands), maxIslands)]
	c.IslandCount = len(islands)
	if c.ReachableArea < c.WalkableArea/2 {
		if at, area := nav.BestStart(); area > 1.25*c.ReachableArea {
			c.BetterStart = &Start{at, area}
		}
	}
}

// NearestFloor is a clause that ends a message about a point on no floor. It is empty if the level has none.
func NearestFloor(nav *bot.NavMap, to geom.Vec3) string {
	nearest, found := nav.NearestFloor(to)
	if !found {
		return ""
	}
	return fmt.Sprintf("; the nearest floor is %.1f m off, at %s", nearest.Sub(to).Length(), Coordinates(nearest))
}
