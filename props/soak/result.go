package soak

import (
	"bytes"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/props/soak/report"
)

// Result is a finished soak or replay. Only [Run] and [Replay] make one.
type Result struct {
	Findings []Finding            // Worst first, without those that the baseline accepts.
	Hash     string               // Of all that was played. It is the same on every machine.
	Warnings []components.Warning // The world's, as staffa analyze gives them, and those of the routes and the baseline.
	Report   string               // The path of report.html, if one was written.
	Goals    []Goal               // Those of soak.goals, in their order.

	whole report.Outcome
}

// Goal is what came of one of soak.goals. One that is not reached is a finding too.
type Goal struct {
	Name    string
	Reached bool
	Replay  string // The path of a replay of the way there, or to the nearest place; empty with neither.
}

// Finding is all that one cause did, told by its worst place.
type Finding struct {
	// Kind is broken-invariant, fall-through, pass-through, unproved, too-fast, unreachable-goal,
	// hole, over-budget, long-hold, thrash, nothing-streamed or nothing-to-test.
	Kind string
	// Cause is why, such as fall or budget. For a broken invariant it is that invariant's name, or panic.
	Cause    string
	Message  string            // The finding as a sentence.
	Cell     components.CellID // Where it was; zero for a broken invariant.
	Position geom.Vec3         // Where the pawn was; zero for a broken invariant.
	Count    int64             // How often it was seen.
	// Settings, as KEY=VALUE, with which the proof holds or its replay passes; nil if none was found.
	Cure   []string
	Replay string   // The path of its replay, for [Replay]; empty where nothing was played.
	Script []string // The lines of the replay that a soak wrote.
	Trace  string   // The stack of a panic.
}

func newResult(whole report.Outcome) *Result {
	r := &Result{Hash: whole.Hash, Warnings: whole.Warnings, Report: whole.Report, whole: whole}
	for _, goal := range whole.Goals {
		r.Goals = append(r.Goals, Goal{goal.Name, goal.Reached, goal.Replay})
	}
	for _, f := range whole.Findings {
		finding := Finding{
			Kind:     string(f.Kind),
			Cause:    string(f.Cause),
			Message:  f.Message,
			Cell:     f.Cell,
			Position: f.Position,
			Count:    f.Count,
			Replay:   f.Replay,
			Script:   f.Script,
			Trace:    f.Trace,
		}
		if f.Cure != nil && (f.Cure.Confirmed || f.Cure.Proved) {
			finding.Cure = f.Cure.Set
		}
		r.Findings = append(r.Findings, finding)
	}
	return r
}

// Err is nil for a pass, and otherwise says that there are findings, or that the soak was interrupted.
func (r *Result) Err() error { return r.whole.Err() }

// String is the verdict as staffa soak prints it.
func (r *Result) String() string { return r.whole.String() }

// MarshalJSON gives all that staffa soak --json prints: every place, the coverage and the margin too.
func (r *Result) MarshalJSON() ([]byte, error) {
	var line bytes.Buffer
	err := output.WriteJSON(&line, r.whole)
	return line.Bytes(), err
}
