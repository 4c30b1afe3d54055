package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

const (
	// refined is how many cell heights are searched closely.
	refined = 2
	// maxRounds is how often the search may start again with seeds that its last answer failed.
	maxRounds = 12
)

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

func (s *search) cheapest() (scored, bool) {
	var starts []scored
	limit := int64(math.MaxInt64)
	begin := func(c candidate) bool {
		peak, ok := s.judge(c, limit)
		if ok {
			// Refining seldom gains a third, so what starts further behind is not worth judging in full.
			starts, limit = append(starts, scored{c, peak}), min(limit, peak+peak/2+1)
		}
		return ok
	}
	heights := s.heights()
	for i, height := range heights {
		s.report(0.5 * float64(i+1) / float64(len(heights)))
		for _, rung := range s.ladder(height) {
			if begin(rung) {
				break
			}
		}
	}
	begin(s.fit(candidate{max(s.world.Level.Grid.Height, MinCellHeight), s.world.Streaming}))
	if len(starts) == 0 {
		return scored{}, false
	}
	byPeak := func(a, b scored) int { return cmp.Compare(a.peak, b.peak) }
	slices.SortStableFunc(starts, byPeak)
	starts = starts[:min(len(starts), refined)]
	for i := range starts {
		starts[i] = s.descend(starts[i])
	}
	return slices.MinFunc(starts, byPeak), true
}

// descend takes the first step that is safe and cheaper, until there is none.
func (s *search) descend(best scored) scored {
	for improved := true; improved; {
		improved = slices.ContainsFunc(s.neighbours(best.candidate), func(c candidate) bool {
			peak, ok := s.judge(c, best.peak)
			if ok {
				best = scored{c, peak}
			}
			return ok
		})
	}
	return best
}

// calmed halves the request budgets for as long as that costs nothing, since fewer requests at once mean fewer hitches.
func (s *search) calmed(best scored) scored {
	for _, budget := range []func(*components.Streaming) *int{
		func(t *components.Streaming) *int { return &t.MaxLoadsPerUpdate },
		func(t *components.Streaming) *int { return &t.MaxUnloadsPerUpdate },
	} {
		for c := best.candidate; *budget(&c.streaming) > 2; {
			*budget(&c.streaming) /= 2
			peak, ok := s.judge(c, best.peak+1)
			if !ok {
				break
			}
			best = scored{c, peak}
		}
	}
	return best
}
