package goal

import (
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

// wording says what came of a goal.
type wording struct {
	world           *worldgen.World
	name            string
	targets, missed []target
}

func (w *wording) reached(p *play) string {
	seconds := float64(p.ticks) / float64(w.world.TickRate)
	switch all := len(w.targets); {
	case all == 1:
		return fmt.Sprintf("%s is reached in %.0f s, at %s", w.name, seconds, finding.Coordinates(p.end))
	case len(p.reached) == all:
		return fmt.Sprintf("%s is reached: all its %d actors, in %.0f s", w.name, all, seconds)
	default:
		return fmt.Sprintf("%s is reached: each of its %d actors from the start, and %d of them in one run of %.0f s",
			w.name, all, len(p.reached), seconds)
	}
}

// which names the goal, and its actors that were missed.
func (w *wording) which() string {
	switch {
	case len(w.targets) == 1:
		return w.name
	case len(w.missed) == 1:
		return fmt.Sprintf("%s (%s)", w.name, w.missed[0].name)
	}
	return fmt.Sprintf("%s (%d of its %d actors, such as %s)", w.name, len(w.missed), len(w.targets), w.missed[0].name)
}

func (w *wording) noFloor(nav *bot.NavMap) string {
	t := &w.missed[0]
	words := fmt.Sprintf("%s is near no floor in play: the player can stand nowhere beside %s or within a jump below it",
		w.which(), t.name)
	return words + finding.NearestFloor(nav, t.at)
}

func (w *wording) noStart() string {
	return fmt.Sprintf("no way leads to %s, as the start, %s, is over no floor in play; set pawn.start",
		w.which(), finding.Coordinates(w.world.Start))
}

func (w *wording) gap(nav *bot.NavMap, gap *walk.Gap) string {
	way := gap.To.Sub(gap.From)
	direction := "up"
	if way.Z < 0 {
		direction = "down"
	}
	words := fmt.Sprintf("no way leads to %s: the player gets to %s, and the way goes on %.1f m across and %.1f m %s, at %s",
		w.which(), w.place(nav, gap.Node, gap.From), way.XY().Length(), math.Abs(way.Z), direction,
		w.place(nav, gap.ToNode, gap.To))
	if gap.Walled {
		words += ", behind a wall"
	}
	if nav.Reach.HasNode(gap.ToNode) {
		words += "; the way that was planned there failed in play"
	}
	if gap.Later > 0 {
		words += "; after that it seems to have " + text.Count(gap.Later, "more gap")
	}
	return words
}

// place spells a point, and names its floor.
func (w *wording) place(nav *bot.NavMap, node int32, at geom.Vec3) string {
	actors := w.world.Level.Actors
	if platform := nav.PlatformOf(node); platform != walk.Ground {
		return finding.Coordinates(at) + " on " + actors[nav.Platforms[platform].Actor].Name
	}
	if on, found := finding.SupportAt(w.world, at); found {
		return finding.Coordinates(at) + " on " + actors[on.Actor].Name
	}
	return finding.Coordinates(at)
}
