package runner

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/worldgen"
)

// Kind is what went wrong.
type Kind string

// The kinds. All but BrokenInvariant are faults of a level or its settings.
const (
	BrokenInvariant Kind = "broken-invariant"
	FallThrough     Kind = "fall-through"
	PassThrough     Kind = "pass-through"
	Unproved        Kind = "unproved"
	TooFast         Kind = "too-fast"
	Hole            Kind = "hole"
	OverBudget      Kind = "over-budget"
	LongHold        Kind = "long-hold"
	Thrash          Kind = "thrash"
	NothingStreamed Kind = "nothing-streamed"
	NothingToTest   Kind = "nothing-to-test"
)

// Kinds lists the kinds, worst first.
func Kinds() []Kind {
	return []Kind{BrokenInvariant, FallThrough, PassThrough, Unproved, TooFast, Hole, OverBudget, LongHold, Thrash, NothingStreamed, NothingToTest}
}

// IsLateContact reports whether a pawn met collision that was not solid.
func (k Kind) IsLateContact() bool { return k == FallThrough || k == PassThrough }

// NeedsProof reports whether the cure is to make the proof hold.
func (k Kind) NeedsProof() bool { return k.IsLateContact() || k == Unproved || k == TooFast }

// TestsNothing reports whether it says that the soak itself showed nothing.
func (k Kind) TestsNothing() bool { return k == NothingStreamed || k == NothingToTest }

// HasPlace reports whether it happened somewhere in the level.
func (k Kind) HasPlace() bool { return k != BrokenInvariant && !k.TestsNothing() }

// Cause is why it went wrong. That of a broken invariant is the invariant's name, and that of TooFast a proof.Way.
type Cause string

// The causes.
const (
	CauseFall          Cause = "fall"        // The pawn fell faster than floors load.
	CauseWalk          Cause = "walk"        // It walked or climbed faster.
	CauseTeleport      Cause = "teleport"    // It arrived, and nothing held it.
	CauseLargeActor    Cause = "large-actor" // The floor belongs to a cell that is far from the pawn.
	CauseBudget        Cause = "budget"      // A budget kept the cell out.
	CauseExceeded      Cause = "exceeded"    // What cannot be demoted is more than a budget.
	CauseSlowLoad      Cause = "slow-load"
	CausePacing        Cause = "pacing"
	CauseAllPersistent Cause = "all-persistent" // The level has no cells.
	CauseWideBands     Cause = "wide-bands"
	CauseNoCollision   Cause = "no-collision"
	CausePlayArea      Cause = "play-area" // soak.volume or soak.ignore leaves out every floor.
	CauseNoFloor       Cause = "no-floor"
)

// describe words a place as one sentence, without its tick.
func describe(world *worldgen.World, p *Place) string {
	lasted := Seconds(p.Seconds)
	if p.Unending {
		lasted = "over " + lasted
	}
	switch {
	case p.Kind == FallThrough && p.Seconds <= 0 && !p.Unending:
		return fmt.Sprintf("%s %s %s after it is solid, in cell %v", approach(world, p), p.Actor, Seconds(0-p.Seconds), p.Cell)
	case p.Kind == FallThrough:
		return fmt.Sprintf("%s %s %s before it is solid, in cell %v%s", approach(world, p), p.Actor, lasted, p.Cell, blame(world, p))
	case p.Kind == PassThrough:
		return fmt.Sprintf("the pawn meets a wall or ceiling of %s %s before it is solid, in cell %v%s", p.Actor, lasted, p.Cell, blame(world, p))
	case p.Kind == Unproved:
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
		return fmt.Sprintf("%s %v is requested %d times within %d s, with the pawn near z = %.1f m", p.Detail, p.Cell, thrashRequests, thrashSeconds, p.Position.Z)
	case p.Cause == CauseAllPersistent:
		return "every actor is persistent, so there is no cell to stream and the soak has shown nothing: " + whyPersistent(world)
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

// supportAt returns the actor's floor on which a body would stand, in the level as authored.
func supportAt(world *worldgen.World, feet geom.Vec3) (*components.Owner, bool) {
	var ground floor.Ground
	ground.Reset(world.World, nil)
	if on, found := mover.New(world.Body, &ground).Support(&mover.State{Feet: feet}); found && on != floor.Terrain {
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
	if on, found := supportAt(world, feet); found {
		return world.Level.Actors[on.Actor].Name
	}
	return fmt.Sprintf("z = %.1f m", feet.Z)
}

// Seconds words a time to the hundredth.
func Seconds(seconds float64) string {
	digits := strconv.FormatFloat(seconds, 'f', 2, 64)
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + " s"
}
