package finding

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/simd"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
)

// Verdict sums up a soak.
type Verdict string

// The verdicts. A soak that is interrupted before any finding has not passed.
const (
	Pass        Verdict = "pass"
	Fail        Verdict = "fail"
	Interrupted Verdict = "interrupted"
)

// Result is a finished soak, or replay.
type Result struct {
	Verdict          Verdict `json:"verdict"`
	World            string  `json:"world"`
	Hash             string  `json:"hash"`
	SimulatedSeconds float64 `json:"simulated_seconds"`
	SIMD             string  `json:"simd"`
	Chaos            bool    `json:"chaos"`
	// NeverHit are the rare paths that a chaos run did not take.
	NeverHit          []string `json:"never_hit,omitzero"`
	Shard             string   `json:"shard,omitempty"`
	Interrupted       bool     `json:"interrupted"`
	Coverage          Covered  `json:"coverage"`
	PeakResidentBytes int64    `json:"peak_resident_bytes"`
	// Proof is nil under chaos, and for a replay or a recording.
	Proof *Proved `json:"proof"`
	// TightestMargin is nil if no fall tested a floor that streams.
	TightestMargin *float64  `json:"tightest_margin"`
	TightestFall   *Sighting `json:"tightest_fall"`
	Findings       []Finding `json:"findings"`
	// Goals are those of soak.goals that were played.
	Goals []Goal `json:"goals"`
	// Grid is the one in which cells are numbered.
	Grid components.Grid `json:"grid"`
	// Accepted is what the baseline knew.
	Accepted    []Sighting `json:"accepted"`
	Assumptions []string   `json:"assumptions"`
	// Warnings are the world's, and then those of the soak's other inputs.
	Warnings []components.Warning `json:"warnings"`
	// CuresSought is false for a finding's replay, which has no report.
	CuresSought bool `json:"-"`
	// Game says that a game's own code ran.
	Game bool `json:"game,omitempty"`
	// WorldChanged says that a replay's world is no longer the one it was found in.
	WorldChanged bool `json:"world_changed,omitempty"`
	// Report is the path of the report, once one is written.
	Report string `json:"report,omitempty"`

	Timelines []Timeline `json:"-"`
}

// Broken reports whether an invariant broke, which is a bug and no fault of the level.
func (r *Result) Broken() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == BrokenInvariant })
}

// Bug is a broken invariant or an error while playing, where a level's fault is [ErrFindings].
type Bug struct{ Err error }

func (b Bug) Error() string { return b.Err.Error() }

func (b Bug) Unwrap() error { return b.Err }

// ErrFindings is a soak or a replay that failed with no broken invariant.
var ErrFindings = errors.New("the soak has findings")

// Err is nil for a pass.
func (r *Result) Err() error {
	switch {
	case r.Broken():
		return Bug{errors.New(strings.TrimSpace(r.Findings[0].Message + "\n" + r.Findings[0].Trace))}
	case r.Interrupted:
		return context.Canceled
	case r.Verdict == Fail:
		return ErrFindings
	}
	return nil
}

// NewResult has all but the findings and the verdict. Pawns is the most that played at once.
func NewResult(world *worldgen.World, p *Partial, chaos bool, pawns int) *Result {
	r := &Result{
		World: world.Config.Source, Hash: fmt.Sprintf("%016x", p.Hash), SIMD: simd.Active().String(), Chaos: chaos,
		SimulatedSeconds: float64(p.Ticks) / float64(world.TickRate), Coverage: Covered{Coverage: p.Coverage},
		PeakResidentBytes: p.PeakBytes, Assumptions: assumptions(world, chaos, pawns), Grid: world.Level.Grid,
		Warnings: append([]components.Warning{}, world.Warnings...), Goals: []Goal{},
	}
	if chaos {
		r.NeverHit = p.RarePaths.missing()
	}
	if r.World == "" {
		r.World = "the demo"
	}
	if margin, ok := p.Margin(); ok {
		r.TightestMargin = &margin
		r.TightestFall = new(NewSighting(world, p.Tightest))
	}
	return r
}

// Judge sets the verdict.
func (r *Result) Judge() {
	switch {
	case len(r.Findings) > 0:
		r.Verdict = Fail
	case r.Interrupted:
		r.Verdict = Interrupted
	default:
		r.Verdict = Pass
	}
}

func assumptions(world *worldgen.World, chaos bool, pawns int) []string {
	const scope = "This tests Staffa's streamer on the level's geometry, not your engine."
	if chaos {
		return []string{scope, "Chaos: each seed picked hostile settings and disk faults, and only invariants count."}
	}
	disk := &world.Disk
	body := mover.ShapeOf(world.Body)
	failures := "no failures"
	who := "One player (the pawn), a capsule"
	if disk.FailureRate > 0 {
		failures = fmt.Sprintf("%.3g%% of loads fail", 100*disk.FailureRate)
	}
	if pawns > 1 {
		who = fmt.Sprintf("Up to %d players (pawns), each a capsule", pawns)
	}
	return []string{
		scope,
		fmt.Sprintf("Disk: %s, %s.", diskSpeed(world), failures),
		fmt.Sprintf("%s %v m high and %v m wide that runs at %v m/s, jumps %v m, "+
			"climbs at %v m/s and falls at up to %v m/s.",
			who, body.Height, 2*body.Radius, body.WalkSpeed, body.JumpHeight, body.ClimbSpeed, body.TerminalSpeed),
	}
}

// diskSpeed words the disk's model, or its profile.
func diskSpeed(world *worldgen.World) string {
	if times, disk := world.LoadTimes, &world.Disk; times == nil {
		return fmt.Sprintf("%v s latency ±%.3g%%, %s/s",
			disk.Latency, 100*disk.Jitter, humanize.Bytes(uint64(disk.Bandwidth)))
	}
	full := slices.Sorted(slices.Values(world.LoadTimes.Full))
	loads := text.Count(int64(len(full)+len(world.LoadTimes.Proxy)), "measured load")
	return fmt.Sprintf("%s in %s, where a cell took %s in the median and %s at worst", loads,
		filepath.Base(world.Config.Disk.Profile), Seconds(full[len(full)/2]), Seconds(full[len(full)-1]))
}
