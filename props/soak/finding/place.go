package finding

import (
	"cmp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

// Place is the worst time that one cause struck one cell, and how often it did.
type Place struct {
	Kind  Kind  `json:"kind"`
	Cause Cause `json:"cause"`
	// Actor is the collision that was late, or the name of a goal.
	Actor    string            `json:"actor"`
	Cell     components.CellID `json:"cell"`
	Position geom.Vec3         `json:"position"` // Of the pawn.
	// From is where the pawn last stood, before a fall; otherwise it is Position.
	From  geom.Vec3 `json:"from"`
	Pawn  string    `json:"pawn"`
	Trial TrialID   `json:"trial"`
	Tick  int64     `json:"tick"`
	Count int64     `json:"count"`
	// Seconds is how late a floor was, or how long a fault lasted, as measured at the tick Until.
	// Unending means that it had not ended by then.
	Seconds  float64 `json:"seconds"`
	Until    int64   `json:"until"`
	Unending bool    `json:"unending"`
	// Speed is that of a move that was too fast.
	Speed float64 `json:"speed,omitempty"`
	// Detail is the key of a budget, the witness of an invariant, the race that is unproved, or what came of a goal.
	Detail string `json:"detail,omitempty"`
	Trace  string `json:"trace,omitempty"` // Of a panic.
	// Own means that the invariant is a game's.
	Own bool `json:"own,omitempty"`
}

// Culprit is the actor where it, and not its cell, is at fault.
func (p *Place) Culprit() string {
	if p.Cause == CauseLargeActor || p.Kind.IsGoal() {
		return p.Actor
	}
	return ""
}

// compareKey orders places by what makes two of them one: kind, cause, cell and culprit.
func (p *Place) compareKey(q *Place) int {
	return cmp.Or(
		cmp.Compare(p.Kind, q.Kind), cmp.Compare(p.Cause, q.Cause), p.Cell.Compare(q.Cell),
		cmp.Compare(p.Culprit(), q.Culprit()),
	)
}

// CompareHarm puts the worse first. Its ties fall the same way however the trials were shared out.
func (p *Place) CompareHarm(q *Place) int {
	if p.Kind == BrokenInvariant && p.Tick != q.Tick {
		return cmp.Compare(p.Tick, q.Tick) // The earliest shrinks best.
	}
	return cmp.Or(
		cmp.Compare(q.Seconds, p.Seconds), cmp.Compare(q.Speed, p.Speed),
		cmp.Compare(p.Trial.Source, q.Trial.Source), cmp.Compare(p.Trial.Index, q.Trial.Index),
		cmp.Compare(p.Tick, q.Tick),
	)
}

// Source is what played a trial.
type Source string

// The sources.
const (
	FromBot       Source = "bot"
	FromRoute     Source = "route"
	FromSweep     Source = "sweep"
	FromGoal      Source = "goal"
	FromReplay    Source = "replay"
	FromRecording Source = "recording"
	FromProof     Source = "proof" // Nothing was played.
)

// TrialID is one run from a fresh kernel: a seed, a route, a goal or a fall of the sweep, each counted from 0.
type TrialID struct {
	Source Source `json:"source"`
	Index  int    `json:"index"`
}

// WholeSoakPlace is the place of a finding that is about no one spot.
func WholeSoakPlace(world *worldgen.World, kind Kind, cause Cause) Place {
	start := world.Start
	return Place{Kind: kind, Cause: cause, Cell: world.Level.Grid.CellAt(start), Position: start, From: start, Count: 1}
}
