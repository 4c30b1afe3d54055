package finding

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// Point spells a position as a world file does, to the centimetre.
func Point(p geom.Vec3) string {
	number := func(v float64) string { return strings.TrimSuffix(Seconds(v), " s") }
	return strings.ReplaceAll(fmt.Sprintf("[%s,%s,%s]", number(p.X), number(p.Y), number(p.Z)), "-0,", "0,")
}

// Describe words a place as one sentence, without its tick.
func Describe(world *worldgen.World, p *Place) string {
	lasted := Seconds(p.Seconds)
	if p.Unending {
		lasted = "over " + lasted
	}
	switch {
	case p.Kind == FallThrough && p.Seconds <= 0 && !p.Unending:
		return fmt.Sprintf("%s %s %s after it is solid, in cell %v",
			approach(world, p), p.Actor, Seconds(0-p.Seconds), p.Cell)
	case p.Kind == FallThrough:
		return fmt.Sprintf("%s %s %s before it is solid, in cell %v%s",
			approach(world, p), p.Actor, lasted, p.Cell, blame(world, p))
	case p.Kind == PassThrough:
		return fmt.Sprintf("the pawn meets a wall or ceiling of %s %s before it is solid, in cell %v%s",
			p.Actor, lasted, p.Cell, blame(world, p))
	case p.Kind == Unproved, p.Kind.IsGoal():
		return p.Detail
	case p.Kind == TooFast:
		return describeExcess(p)
	case p.Kind == NothingToTest:
		return noFloorWords[p.Cause] + ", so the soak has shown nothing"
	case p.Kind == Hole:
		return fmt.Sprintf("there is a gap for %s, with no proxy, in cell %v%s", lasted, p.Cell, blame(world, p))
	case p.Kind == OverBudget && p.Cause == CauseExceeded:
		return fmt.Sprintf("streaming.%s is exceeded for %s with a pawn in cell %v", p.Detail, lasted, p.Cell)
	case p.Kind == OverBudget:
		return fmt.Sprintf("streaming.%s keeps cell %v of the Full band from being Full for %s", p.Detail, p.Cell, lasted)
	case p.Kind == LongHold && p.Detail != "":
		return fmt.Sprintf("a pawn in cell %v is held for %s, until its floor is solid", p.Cell, lasted)
	case p.Kind == LongHold:
		return fmt.Sprintf("a pawn that arrives in cell %v is held for %s", p.Cell, lasted)
	case p.Kind == Thrash:
		return fmt.Sprintf("%s %v is requested %d times within %d s, with the pawn near z = %.1f m",
			p.Detail, p.Cell, ThrashRequests, ThrashSeconds, p.Position.Z)
	case p.Cause == CauseAllPersistent:
		return "every actor is persistent, so there is no cell to stream and the soak has shown nothing: " +
			whyPersistent(world)
	case p.Kind == NothingStreamed:
		return "no cell was ever unloaded or hidden while a pawn was in the level, so the soak has shown nothing"
	}
	return fmt.Sprintf("invariant %s broke: %s", p.Cause, p.Detail)
}

func approach(world *worldgen.World, p *Place) string {
	switch {
	case p.From.Z < p.Position.Z:
		return "a jump from " + floorName(world, p.From) + " reaches"
	case p.From != p.Position:
		return fmt.Sprintf("a fall of %.1f m from %s reaches", p.From.Z-p.Position.Z, floorName(world, p.From))
	case p.Cause == CauseTeleport:
		return "a teleport reaches"
	}
	return "a pawn on foot reaches"
}

func blame(world *worldgen.World, p *Place) string {
	switch p.Cause {
	case CauseBudget:
		return ", which streaming." + p.Detail + " keeps out"
	case CauseLargeActor:
		return fmt.Sprintf(", though the pawn is far off in cell %v", world.Level.Grid.CellAt(p.Position))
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

// Seconds words a time to the hundredth.
func Seconds(seconds float64) string {
	digits := strconv.FormatFloat(seconds, 'f', 2, 64)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + " s"
}

var noFloorWords = map[Cause]string{
	CauseNoCollision: "nothing in the level is solid",
	CausePlayArea:    "soak.volume and soak.ignore leave no floor in play",
	CauseNoFloor:     "the pawn can stand nowhere in the level; check level.up, level.scale and the pawn's size",
}

// A package thrashes if it is requested this often in this time, with no excuse between.
const (
	ThrashRequests = 4
	ThrashSeconds  = 10
)

func describeExcess(p *Place) string {
	switch way := proof.Way(p.Cause); way {
	case proof.Height:
		return fmt.Sprintf("the pawn rises to z = %.1f m, which is higher than the proof assumes", p.Position.Z)
	case proof.Around:
		return fmt.Sprintf("the pawn moves sideways at %.1f m/s, which is faster than the proof assumes", p.Speed)
	default:
		return fmt.Sprintf("the pawn moves %s at %.1f m/s, which is faster than the proof assumes", way, p.Speed)
	}
}
