package replay

import (
	"context"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

const (
	// shortScript is the most console lines that a finding's replay should have.
	shortScript = 20
	// A shrinker stops after this many ticks, counting each fresh kernel as startTicks.
	shrinkTicks = 3_000_000
	startTicks  = 1000
	// maxRestart is the most commands before a finding at which a replay may begin.
	maxRestart = 4096
	// jitterSeeds is how many seeds of the disk's jitter are tried.
	jitterSeeds = 12
)

// shrinker looks for a shorter script that still shows a place's fault.
type shrinker struct {
	ctx     context.Context
	options trial.Options
	target  *finding.Place
	best    trial.Outcome
	budget  int64
	before  []trial.Entry // How long a recording's loads took, before the point at which it is restarted.
}

// Shrink returns the shortest outcome that it found; none if the script does not show the fault at all.
func Shrink(ctx context.Context, r trial.Options, target *finding.Place, whole trial.Script) (trial.Outcome, bool) {
	s := &shrinker{ctx: ctx, options: r, target: target, budget: shrinkTicks}
	recorded := target.Trial.Source == finding.FromRecording || target.Trial.Source == finding.FromRoute
	shortened := false
	if target.Kind != finding.BrokenInvariant {
		shortened = recorded && s.dropInstead(whole) || s.restart(whole)
	}
	if !shortened {
		s.budget = shrinkTicks
		if !s.try(whole) {
			return trial.Outcome{}, false
		}
	}
	// Deleting a walk bends the next one through walls, so that comes last, and only if need be.
	s.deleteCommands(func(command components.Command) bool { return !moves(command) })
	// The moves of a recording or a route stay: without some of them its pawn would jump, and meet a fault
	// that it never had.
	if lines, _ := s.best.Played.Lines(); len(lines) > shortScript && !recorded || target.Kind == finding.BrokenInvariant {
		for before := math.MaxInt; len(s.best.Played.Entries) < before; {
			before = len(s.best.Played.Entries)
			s.deleteCommands(func(components.Command) bool { return true })
			s.shortenWaits()
		}
	}
	return s.best, true
}

func moves(command components.Command) bool {
	_, pitch := command.(components.SetPitch)
	_, _, ok := trial.AsPlayer(command)
	return ok && !pitch
}

func (s *shrinker) play(candidate trial.Script) (trial.Outcome, error) {
	o, err := candidate.Play(context.WithoutCancel(s.ctx), s.options)
	s.budget -= startTicks + int64(len(s.options.World.Level.Actors))/100 + o.Ticks
	return o, err
}

func (s *shrinker) try(candidate trial.Script) bool {
	o, err := s.play(candidate)
	if _, shown := o.Find(s.target); err != nil || !shown {
		return false
	}
	s.best = o
	return true
}

func (s *shrinker) spent() bool { return s.budget <= 0 || s.ctx.Err() != nil }

// dropInstead has the kernel make a game's fall, in one command where the game sent hundreds.
func (s *shrinker) dropInstead(whole trial.Script) bool {
	way := s.target.Position.Sub(s.target.From)
	if s.target.Cause != finding.CauseFall || way.Z >= 0 {
		return false
	}
	seconds := math.Sqrt(-2 * way.Z / s.options.World.Body.Gravity)
	arrive := trial.Entry{Command: components.Teleport{To: s.target.From}, Settle: true}
	drop := components.Drop{Velocity: way.XY().Scale(1 / seconds)}
	return s.try(trial.Script{
		Seed: whole.Seed, Entries: append(timings(whole.Entries), arrive, trial.Entry{Command: drop, Settle: true}),
	})
}

// restart teleports the player to where the fault's pawn was shortly before, and
// repeats only its last moves. Those are a player's, so the replay is too.
func (s *shrinker) restart(whole trial.Script) bool {
	whole.Entries = slices.Clone(whole.Entries)
	own := whole.Filter(func(i int) bool {
		if _, timed := whole.Entries[i].Command.(components.TimeLoad); timed {
			return true
		}
		pawn, same, ok := trial.AsPlayer(whole.Entries[i].Command)
		whole.Entries[i].Command = same
		return ok && pawn == s.target.Pawn
	})
	// Recorded loads have no jitter to vary.
	seeds := int64(jitterSeeds)
	if len(timings(own.Entries)) > 0 {
		seeds = 0
	}
	// A fault that hangs on the disk's jitter may need other draws than the trial's first loads had.
	for round := range seeds + 1 {
		offset := round % max(seeds, 1)
		reach := 2 * shortScript
		if round == seeds {
			reach = maxRestart
		}
		for back := 1; s.budget > 0; back += max(1, back/4) {
			from := max(len(own.Entries)-back, 0)
			s.before = timings(own.Entries[:from])
			if s.restartAt(trial.Script{Seed: own.Seed + offset, Entries: own.Entries[from:]}) {
				return true
			}
			if from == 0 || back > reach {
				break
			}
		}
	}
	return false
}

func (s *shrinker) restartAt(tail trial.Script) bool {
	if len(tail.Entries) == 0 {
		return false
	}
	// Holds last as long as the disk's jitter says, so the moves after them are timed anew.
	tail.Entries = slices.Clone(tail.Entries)
	for i := range tail.Entries[:len(tail.Entries)-1] {
		_, tail.Entries[i].UntilFree = tail.Entries[i].Command.(components.Teleport)
	}
	first := tail.Entries[0]
	_, teleports := first.Command.(components.Teleport)
	asItIs := trial.Script{Seed: tail.Seed, Entries: slices.Concat(s.before, tail.Entries)}
	if (teleports || first.Command == nil) && s.try(asItIs) {
		return true
	}
	arrive := func(arrival trial.Entry) bool {
		arrival.Command = components.Teleport{To: first.At}
		return s.try(trial.Script{Seed: tail.Seed, Entries: slices.Concat(s.before, []trial.Entry{arrival}, tail.Entries)})
	}
	if _, midAir := first.Command.(components.Drop); midAir {
		return false // A fall's replay starts on its ledge.
	}
	// With sim.Settle the moves come out the same under other settings, so that is tried first.
	return first.Resting && (arrive(trial.Entry{Settle: true}) || arrive(trial.Entry{UntilFree: true}))
}

// deleteCommands deletes runs of the commands that may go, ever shorter, as delta debugging does.
func (s *shrinker) deleteCommands(mayGo func(components.Command) bool) {
	candidates := func() (indices []int) {
		for i, c := range s.best.Played.Entries {
			if c.Command != nil && mayGo(c.Command) {
				indices = append(indices, i)
			}
		}
		return indices
	}
	for run := len(candidates()); run > 0; run /= 2 {
		for at, indices := 0, candidates(); at < len(indices) && !s.spent(); indices = candidates() {
			gone := indices[at:min(at+run, len(indices))]
			if !s.try(s.best.Played.Filter(func(i int) bool {
				_, goes := slices.BinarySearch(gone, i)
				return !goes
			})) {
				at += run
			}
		}
	}
}

// shortenWaits shortens each wait while the fault stays.
func (s *shrinker) shortenWaits() {
	for i := range len(s.best.Played.Entries) {
		for _, shorten := range []struct{ divisor, least int64 }{{1 << 62, 1}, {16, 1}, {4, 1}, {2, 1}, {2, 1}, {2, 0}} {
			candidate := trial.Script{Seed: s.best.Played.Seed, Entries: slices.Clone(s.best.Played.Entries)}
			if i < len(candidate.Entries) && candidate.Entries[i].Steps > shorten.least && !s.spent() {
				candidate.Entries[i].Steps = max(candidate.Entries[i].Steps/shorten.divisor, shorten.least)
				s.try(candidate)
			}
		}
	}
}

// timings returns the last TimeLoad of each package among some entries, with no waits.
func timings(entries []trial.Entry) (last []trial.Entry) {
	at := map[components.Package]int{}
	for _, c := range entries {
		if timed, ok := c.Command.(components.TimeLoad); ok {
			if _, known := at[timed.Package]; !known {
				at[timed.Package] = len(last)
				last = append(last, trial.Entry{})
			}
			last[at[timed.Package]].Command = timed
		}
	}
	return last
}
