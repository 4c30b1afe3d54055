package tune

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// maxRounds is how often the search may start again with seeds that its last answer failed.
const maxRounds = 12

type scored struct {
	candidate
	peak int64
}

// run returns the cheapest settings that fresh seeds confirm, or else the most generous that it tried.
func (s *search) run() (candidate, bool) {
	for range maxRounds {
		best, found := s.cheapest()
		if !found {
			break
		}
		if best = s.calmed(best); s.confirm(best.candidate) {
			return best.candidate, true
		}
	}
	rungs := s.ladder(max(s.world.Level.Grid.Height, MinCellHeight))
	return rungs[len(rungs)-1], false
}

// cheapest climbs each cell height's ladder until it costs more than the best so far, and then refines the best.
func (s *search) cheapest() (scored, bool) {
	best := scored{peak: math.MaxInt64}
	s.improve(&best, s.fit(candidate{max(s.world.Level.Grid.Height, MinCellHeight), s.world.Streaming}))
	heights := s.heights()
	for i, height := range heights {
		s.report(0.6 * float64(i+1) / float64(len(heights)))
		for _, rung := range s.ladder(height) {
			if tooDear := s.leastPrediction(&best, rung); tooDear && !rung.streaming.KeepBelowOnFall {
				break
			}
		}
	}
	if best.peak == math.MaxInt64 {
		return best, false
	}
	return s.descend(best), true
}

// improve makes a candidate the best if it is safe and cheaper.
func (s *search) improve(best *scored, c candidate) (better, tooDear bool) {
	peak, ok := s.judge(c, best.peak)
	if tooDear = peak >= best.peak; ok {
		*best = scored{c, peak}
	}
	return ok, tooDear
}

// leastPrediction bisects the prediction, up to the rung's own: more of it is
// safer, and dearer. It reports whether the rung is too dear even with none.
func (s *search) leastPrediction(best *scored, rung candidate) (tooDear bool) {
	const steps = 50 // To a second.
	try := func(step int) (better, tooDear bool) {
		rung.streaming.PredictionSeconds = float64(step) / steps
		return s.improve(best, rung)
	}
	short, enough := 0, int(math.Round(rung.streaming.PredictionSeconds*steps))
	if better, tooDear := try(0); better || tooDear {
		return tooDear
	}
	if better, tooDear := try(enough); !better && !tooDear {
		return false
	}
	for enough-short > 1 {
		middle := (short + enough) / 2
		if better, tooDear := try(middle); better || tooDear {
			enough = middle
		} else {
			short = middle
		}
	}
	return false
}

// descend takes the first step that is safe and cheaper, until there is none.
func (s *search) descend(best scored) scored {
	for improved := true; improved; {
		improved = slices.ContainsFunc(s.neighbours(best.candidate), func(c candidate) bool {
			better, _ := s.improve(&best, c)
			return better
		})
	}
	return best
}

// calmed updates less often, and asks for less at once, for as long as that costs no memory: it means fewer hitches.
func (s *search) calmed(best scored) scored {
	for _, calm := range []func(*components.Streaming){
		func(t *components.Streaming) { t.UpdateInterval = s.world.Streaming.UpdateInterval },
		func(t *components.Streaming) { t.MaxLoadsPerUpdate = min(t.MaxLoadsPerUpdate, maxRequests/2) },
		func(t *components.Streaming) { t.MaxLoadsPerUpdate = min(t.MaxLoadsPerUpdate, maxRequests/4) },
		func(t *components.Streaming) { t.MaxUnloadsPerUpdate = min(t.MaxUnloadsPerUpdate, maxRequests/2) },
		func(t *components.Streaming) { t.MaxUnloadsPerUpdate = min(t.MaxUnloadsPerUpdate, maxRequests/4) },
	} {
		c := best.candidate
		calm(&c.streaming)
		if peak, ok := s.judge(c, best.peak+1); ok {
			best = scored{c, peak}
		}
	}
	return best
}
