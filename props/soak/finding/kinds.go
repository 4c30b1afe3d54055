package finding

import "cmp"

// Kind is what went wrong.
type Kind string

// The kinds. All but BrokenInvariant are faults of a level or its settings.
const (
	BrokenInvariant Kind = "broken-invariant"
	FallThrough     Kind = "fall-through"
	PassThrough     Kind = "pass-through"
	Unproved        Kind = "unproved"
	TooFast         Kind = "too-fast"
	UnreachableGoal Kind = "unreachable-goal"
	Hole            Kind = "hole"
	OverBudget      Kind = "over-budget"
	LongHold        Kind = "long-hold"
	Thrash          Kind = "thrash"
	NothingStreamed Kind = "nothing-streamed"
	NothingToTest   Kind = "nothing-to-test"
)

// ReachedGoal is what the replay of a goal that was reached shows. It is no finding.
const ReachedGoal Kind = "reached-goal"

// IsGoal reports whether it says what came of a goal.
func (k Kind) IsGoal() bool { return k == UnreachableGoal || k == ReachedGoal }

// Kinds lists the kinds, worst first.
func Kinds() []Kind {
	return []Kind{
		BrokenInvariant, FallThrough, PassThrough, Unproved, TooFast, UnreachableGoal, Hole, OverBudget,
		LongHold, Thrash, NothingStreamed, NothingToTest,
	}
}

var titles = map[Kind]string{
	BrokenInvariant: "A rule of the simulation broke",
	FallThrough:     "The player falls through a floor",
	PassThrough:     "The player passes through a wall or ceiling",
	Unproved:        "A fall-through is not ruled out",
	TooFast:         "The player moves faster than the proof assumes",
	UnreachableGoal: "The player cannot reach a goal",
	Hole:            "Part of the level is invisible",
	OverBudget:      "A streaming budget is too small",
	LongHold:        "The player is frozen",
	Thrash:          "Part of the level loads again and again",
	NothingStreamed: "Nothing was streamed",
	NothingToTest:   "There is no floor to test",
}

// Title says what the kind means, to a reader who does not know its name.
func (k Kind) Title() string { return cmp.Or(titles[k], string(k)) }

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
	CauseGap           Cause = "gap" // No way leads from what the body can get to, to what leads to a goal.
)

// The invariants that the soak adds to those of package props.
const (
	InvariantPanic    = "panic"
	InvariantProof    = "proof"
	InvariantConverge = "convergence"
	InvariantWorkers  = "worker-twin"
	InvariantRestore  = "restored-twin"
)
