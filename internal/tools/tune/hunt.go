package tune

import (
	"slices"

	"github.com/staffa-sim/staffa/internal/base/parallel"
	"github.com/staffa-sim/staffa/internal/soak"
)

const (
	// firstFalls come before the seeds, each of which takes as long as a hundred falls.
	firstFalls = 32
	// Trials are played in batches that double up to this. Their sizes do not depend on the workers, so neither does the answer.
	largestBatch = 64
)

// setup is a candidate on a disk that is some times as slow as the input's.
type setup struct {
	candidate
	slowness float64
}

// evidence is what a setup has shown so far.
type evidence struct {
	soak.Partial
	played map[soak.Trial]bool
}

func seedTrials(first, count int) (trials []soak.Trial) {
	for i := range count {
		trials = append(trials, soak.Trial{Source: soak.FromBot, Index: first + i})
	}
	return trials
}

// trialsFor returns the sweep, and some seeds, in the order in which they are likeliest to fail soon.
func (s *search) trialsFor(c candidate, seeds []soak.Trial) []soak.Trial {
	if at := s.soakOf(c, 1); at != nil && s.falls[c.height] == nil {
		s.falls[c.height], s.err = at.Falls(s.ctx, s.options.Workers)
	}
	falls := s.falls[c.height]
	early := min(firstFalls, len(falls))
	return slices.Concat(falls[:early], seeds, falls[early:])
}

// hunt plays trials until what they show is bad, and returns all that the setup has shown.
// A trial that is bad by itself goes first from then on, as it tends to beat the next candidate too.
func (s *search) hunt(of setup, trials []soak.Trial, bad func(*soak.Partial) bool) *soak.Partial {
	seen := s.evidence[of]
	if seen == nil {
		seen = &evidence{played: map[soak.Trial]bool{}}
		s.evidence[of] = seen
	}
	trials = slices.DeleteFunc(trials, func(t soak.Trial) bool { return seen.played[t] })
	for size := 2; len(trials) > 0 && s.err == nil && !bad(&seen.Partial); size = min(2*size, largestBatch) {
		batch := nextBatch(trials, size)
		for i, shown := range s.playAll(of, batch) {
			if seen.Partial, seen.played[batch[i]] = soak.Merge(seen.Partial, shown), true; bad(&shown) {
				toFront(s.falls[of.height], batch[i])
				toFront(s.seeds, batch[i])
			}
		}
		trials = trials[len(batch):]
		s.report(0)
	}
	return &seen.Partial
}

// nextBatch has falls or seeds, and not both.
func nextBatch(trials []soak.Trial, size int) []soak.Trial {
	if trials[0].Source == soak.FromBot {
		size = max(2, size/8)
	}
	batch := trials[:min(size, len(trials))]
	if other := slices.IndexFunc(batch, func(t soak.Trial) bool { return t.Source != batch[0].Source }); other > 0 {
		return batch[:other]
	}
	return batch
}

func toFront(trials []soak.Trial, trial soak.Trial) {
	if at := slices.Index(trials, trial); at > 0 {
		copy(trials[1:], trials[:at])
		trials[0] = trial
	}
}

func (s *search) playAll(of setup, batch []soak.Trial) []soak.Partial {
	next := s.unlucky(of, batch[0].Source)
	if next == nil {
		return nil
	}
	shown := make([]soak.Partial, len(batch))
	s.err = parallel.For(s.ctx, s.options.Workers, len(batch), func(_, i int) (err error) {
		shown[i], err = next.Play(s.ctx, batch[i])
		shown[i].Visited = nil // It is large, and tuning has no use for it.
		return err
	})
	if s.err != nil {
		return nil
	}
	return shown
}
