package runner

import (
	"context"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

const (
	// shortScript is the most console lines that a finding's replay should have.
	shortScript = 20
	// A shrinker stops after this many ticks, counting each fresh kernel as startTicks.
	shrinkTicks = 3_000_000
	startTicks  = 1000
	// maxRestart is the most commands before a finding at which a replay may begin.
	maxRestart = 4096
	// lucks is how many seeds of the disk's jitter are tried.
	lucks = 12
)

// shrinker looks for a shorter script that still shows a place's fault.
type shrinker struct {
	ctx    context.Context
	rig    rig
	target *Place
	best   outcome
	budget int64
	before []cue // How long a recording's loads took, before the point at which it is restarted.
}

// shrink returns the shortest outcome that it found; none if the script does not show the fault at all.
func shrink(ctx context.Context, r rig, target *Place, whole sequence) (outcome, bool) {
	s := &shrinker{ctx: ctx, rig: r, target: target, budget: shrinkTicks}
	recorded := target.Trial.Source == fromRecording || target.Trial.Source == FromRoute
	if target.Kind == BrokenInvariant || (!recorded || !s.dropInstead(whole)) && !s.restart(whole) {
		s.budget = shrinkTicks
		if !s.try(whole) {
			return outcome{}, false
		}
	}
	// Deleting a walk bends the next one through walls, so that comes last, and only if need be.
	s.thin(func(command components.Command) bool { return !moves(command) })
	// The moves of a recording or a route stay: without some of them its pawn would jump, and meet a fault that it never had.
	if lines, _ := s.best.played.lines(); len(lines) > shortScript && !recorded || target.Kind == BrokenInvariant {
		for before := math.MaxInt; len(s.best.played.cues) < before; {
			before = len(s.best.played.cues)
			s.thin(func(components.Command) bool { return true })
			s.hurry()
		}
	}
	return s.best, true
}

func moves(command components.Command) bool {
	_, pitch := command.(components.SetPitch)
	_, _, ok := asPlayer(command)
	return ok && !pitch
}

// same finds a place's fault, with the same floor, among what a run saw.
func (p *Partial) same(target *Place) (*Place, bool) {
	i := slices.IndexFunc(p.Places, func(place Place) bool { return place.compareKey(target) == 0 && place.Actor == target.Actor })
	if i < 0 {
		return nil, false
	}
	return &p.Places[i], true
}

func (s *shrinker) play(candidate sequence) (outcome, error) {
	o, err := candidate.play(context.WithoutCancel(s.ctx), s.rig)
	s.budget -= startTicks + int64(len(s.rig.world.Level.Actors))/100 + o.Ticks
	return o, err
}

func (s *shrinker) try(candidate sequence) bool {
	o, err := s.play(candidate)
	if _, shown := o.same(s.target); err != nil || !shown {
		return false
	}
	s.best = o
	return true
}

func (s *shrinker) spent() bool { return s.budget <= 0 || s.ctx.Err() != nil }

// dropInstead has the kernel make a game's fall, in one command where the game sent hundreds.
func (s *shrinker) dropInstead(whole sequence) bool {
	way := s.target.Position.Sub(s.target.From)
	if s.target.Cause != CauseFall || way.Z >= 0 {
		return false
	}
	seconds := math.Sqrt(-2 * way.Z / s.rig.world.Body.Gravity)
	arrive, drop := cue{command: components.Teleport{To: s.target.From}, settle: true}, components.Drop{Velocity: way.XY().Scale(1 / seconds)}
	return s.try(sequence{whole.seed, append(timings(whole.cues), arrive, cue{command: drop, settle: true})})
}

// restart teleports the player to where the fault's pawn was shortly before, and
// repeats only its last moves. Those are a player's, so the replay is too.
func (s *shrinker) restart(whole sequence) bool {
	whole.cues = slices.Clone(whole.cues)
	own := whole.keeping(func(i int) bool {
		if _, timed := whole.cues[i].command.(components.TimeLoad); timed {
			return true
		}
		pawn, same, ok := asPlayer(whole.cues[i].command)
		whole.cues[i].command = same
		return ok && pawn == s.target.Pawn
	})
	// Recorded loads have no luck to try.
	lucks := int64(lucks)
	if len(timings(own.cues)) > 0 {
		lucks = 0
	}
	// A fault that hangs on the disk's jitter may need other luck than the trial's first loads had.
	for round := range lucks + 1 {
		luck, reach := round%max(lucks, 1), 2*shortScript
		if round == lucks {
			reach = maxRestart
		}
		for back := 1; s.budget > 0; back += max(1, back/4) {
			from := max(len(own.cues)-back, 0)
			if s.before = timings(own.cues[:from]); s.restartAt(sequence{own.seed + luck, own.cues[from:]}) {
				return true
			}
			if from == 0 || back > reach {
				break
			}
		}
	}
	return false
}

func (s *shrinker) restartAt(tail sequence) bool {
	if len(tail.cues) == 0 {
		return false
	}
	// Holds last as long as the disk's luck says, so the moves after them are timed anew.
	tail.cues = slices.Clone(tail.cues)
	for i := range tail.cues[:len(tail.cues)-1] {
		_, tail.cues[i].untilFree = tail.cues[i].command.(components.Teleport)
	}
	first := tail.cues[0]
	if _, jumps := first.command.(components.Teleport); (jumps || first.command == nil) && s.try(sequence{tail.seed, slices.Concat(s.before, tail.cues)}) {
		return true
	}
	arrive := func(arrival cue) bool {
		arrival.command = components.Teleport{To: first.at}
		return s.try(sequence{tail.seed, slices.Concat(s.before, []cue{arrival}, tail.cues)})
	}
	if _, midAir := first.command.(components.Drop); midAir {
		return false // A fall's replay starts on its ledge.
	}
	// With sim.Settle the moves come out the same under other settings, so that is tried first.
	return first.resting && (arrive(cue{settle: true}) || arrive(cue{untilFree: true}))
}

// thin deletes runs of the commands that may go, ever shorter, as delta debugging does.
func (s *shrinker) thin(mayGo func(components.Command) bool) {
	candidates := func() (indices []int) {
		for i, c := range s.best.played.cues {
			if c.command != nil && mayGo(c.command) {
				indices = append(indices, i)
			}
		}
		return indices
	}
	for run := len(candidates()); run > 0; run /= 2 {
		for at, indices := 0, candidates(); at < len(indices) && !s.spent(); indices = candidates() {
			gone := indices[at:min(at+run, len(indices))]
			if !s.try(s.best.played.keeping(func(i int) bool { _, goes := slices.BinarySearch(gone, i); return !goes })) {
				at += run
			}
		}
	}
}

// hurry shortens each wait while the fault stays.
func (s *shrinker) hurry() {
	for i := range len(s.best.played.cues) {
		for _, shorten := range []struct{ divisor, least int64 }{{1 << 62, 1}, {16, 1}, {4, 1}, {2, 1}, {2, 1}, {2, 0}} {
			candidate := sequence{s.best.played.seed, slices.Clone(s.best.played.cues)}
			if i < len(candidate.cues) && candidate.cues[i].steps > shorten.least && !s.spent() {
				candidate.cues[i].steps = max(candidate.cues[i].steps/shorten.divisor, shorten.least)
				s.try(candidate)
			}
		}
	}
}
