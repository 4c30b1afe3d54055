package finding

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// Describe says in one sentence what the player meets at a place, and why.
func Describe(world *worldgen.World, p *Place) string {
	lasted := Seconds(p.Seconds)
	if p.Unending {
		lasted = "over " + lasted
	}
	extent := Extent(world.Level.Grid, p.Cell)
	switch {
	case p.Kind == FallThrough && p.Seconds <= 0 && !p.Unending:
		return fmt.Sprintf("the player %s onto %s, which became solid %s earlier",
			approach(world, p), p.Actor, Seconds(-p.Seconds))
	case p.Kind == FallThrough:
		return fmt.Sprintf("the player %s onto %s and falls through it, because it becomes solid %s too late%s",
			approach(world, p), p.Actor, lasted, blame(p))
	case p.Kind == PassThrough:
		return fmt.Sprintf("the player passes through a wall or ceiling of %s, because it becomes solid %s too late%s",
			p.Actor, lasted, blame(p))
	case p.Kind == Unproved:
		return "the player could meet a floor or wall that is not solid yet: " + p.Detail
	case p.Kind.IsGoal():
		return p.Detail
	case p.Kind == TooFast:
		return describeExcess(p) + ", so a floor or wall may not be solid in time"
	case p.Kind == NothingToTest:
		return noFloorWords[p.Cause] + ", so the soak has shown nothing"
	case p.Kind == Hole && p.Cause == CauseBudget:
		return fmt.Sprintf("the player sees nothing of the level at %s for %s, because streaming.%s leaves no room for it",
			extent, lasted, p.Detail)
	case p.Kind == Hole:
		return fmt.Sprintf("the player sees nothing of the level at %s for %s, because that part is still loading",
			extent, lasted)
	case p.Kind == OverBudget && p.Cause == CauseExceeded:
		return fmt.Sprintf("the game holds more than streaming.%s allows for %s, while the player is at %s",
			p.Detail, lasted, extent)
	case p.Kind == OverBudget:
		return fmt.Sprintf("the level close to the player, at %s, is not solid or in full detail for %s, "+
			"because streaming.%s leaves no room for it", extent, lasted, p.Detail)
	case p.Kind == LongHold && p.Detail != "":
		return fmt.Sprintf("the player is frozen for %s, because the floor ahead is still loading", lasted)
	case p.Kind == LongHold:
		return fmt.Sprintf("the player is frozen for %s on arriving, because the level there is still loading", lasted)
	case p.Kind == Thrash:
		return fmt.Sprintf("the game may stutter, because it loads %s %v (%s) %d times within %d s "+
			"as the player moves back and forth", p.Detail, p.Cell, extent, ThrashRequests, ThrashSeconds)
	case p.Cause == CauseAllPersistent:
		return "every actor stays loaded all the time, so nothing streams and the soak has shown nothing: " +
			whyPersistent(world)
	case p.Kind == NothingStreamed:
		return "the whole level stayed loaded wherever the player went, so the soak has shown nothing"
	}
	return fmt.Sprintf("invariant %s broke: %s", p.Cause, p.Detail)
}

func approach(world *worldgen.World, p *Place) string {
	switch {
	case p.From.Z < p.Position.Z:
		return "jumps from " + floorName(world, p.From)
	case p.From != p.Position:
		return fmt.Sprintf("drops %.1f m from %s", p.From.Z-p.Position.Z, floorName(world, p.From))
	case p.Cause == CauseTeleport:
		return "teleports"
	}
	return "walks"
}

func blame(p *Place) string {
	switch p.Cause {
	case CauseBudget:
		return ": streaming." + p.Detail + " leaves no room for it"
	case CauseLargeActor:
		return ": it is so large that it loads with a cell far from the player"
	default:
		return ""
	}
}

// SupportAt returns the actor's floor on which a body would stand, in the level as authored.
func SupportAt(world *worldgen.World, feet geom.Vec3) (*components.Owner, bool) {
	var ground floor.Ground
	ground.Reset(world.World, nil)
	if on, found := mover.New(world.Body, &ground).Support(&mover.State{Feet: feet}); found && floor.IsActors(on) {
		return ground.Owner(on), true
	}
	return nil, false
}

func floorName(world *worldgen.World, feet geom.Vec3) string {
	if world.Floors != nil {
		if hit, ok := world.Floors.Scene.Cast(feet.Add(geom.Vec3{Z: 0.1}), feet.Sub(geom.Vec3{Z: floor.Reach}), nil); ok {
			return world.Level.Actors[world.Floors.Owners[hit.Placement].Actor].Name
		}
	}
	if on, found := SupportAt(world, feet); found {
		return world.Level.Actors[on.Actor].Name
	}
	return fmt.Sprintf("z = %.1f m", feet.Z)
}

var noFloorWords = map[Cause]string{
	CauseNoCollision: "nothing in the level is solid",
	CausePlayArea:    "soak.volume and soak.ignore leave no floor in play",
	CauseNoFloor:     "the player can stand nowhere in the level; check level.up, level.scale and the pawn's size",
}

// A package thrashes if it is requested this often in this time, with no excuse between.
const (
	ThrashRequests = 4
	ThrashSeconds  = 10
)

func describeExcess(p *Place) string {
	switch way := proof.Way(p.Cause); way {
	case proof.Height:
		return fmt.Sprintf("the player rises to z = %.1f m, which is higher than the proof assumes", p.Position.Z)
	case proof.Around:
		return fmt.Sprintf("the player moves sideways at %.1f m/s, which is faster than the proof assumes", p.Speed)
	default:
		return fmt.Sprintf("the player moves %s at %.1f m/s, which is faster than the proof assumes", way, p.Speed)
	}
}
