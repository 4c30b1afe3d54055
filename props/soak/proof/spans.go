package proof

import (
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// spans bounds how many cells that span their moving actors' travel a band can meet, beside the cells that lie in it.
// Each is at the top of its span, so it is met early only from below or from the side.
type spans struct {
	count   int64
	deepest int64           // The most that cover one slice.
	begins  map[int32]int64 // How many begin in each slice.
	stacked int64           // The most of those.
}

func spansOf(level *components.Level) spans {
	s := spans{begins: map[int32]int64{}}
	changes := map[int32]int64{}
	for i := range level.Cells {
		if cell := &level.Cells[i]; cell.Spans() {
			low, high := cell.Spanned()
			s.count++
			s.begins[low.Z]++
			changes[low.Z]++
			changes[high.Z+1]--
		}
	}
	var depth int64
	for _, z := range slices.Sorted(maps.Keys(changes)) {
		depth += changes[z]
		s.deepest = max(s.deepest, depth)
	}
	s.stacked = s.stackedFrom(math.Inf(-1))
	return s
}

// stackedFrom is the most that begin in one slice, from some slice up.
func (s *spans) stackedFrom(lowest float64) (most int64) {
	for z, count := range s.begins {
		if float64(z) >= lowest {
			most = max(most, count)
		}
	}
	return most
}

// within is the most that touch some slices in a row.
func (s *spans) within(slices int64) int64 { return min(s.deepest+(slices-1)*s.stacked, s.count) }

// stackedAbovePawn is the most spans that the steady band can meet at one border, as a pawn rises.
// One that begins within the band of the lowest pawn is never out of it on that side.
func (p *prover) stackedAbovePawn() int64 {
	lowestPawn := (p.Envelope.Bottom - p.settings.HysteresisDistance) / p.level.Grid.Height
	return p.spans.stackedFrom(lowestPawn + float64(p.steadyBand().Above))
}

// metRising is the most cells that come into the steady band as a pawn rises by some slices.
func (p *prover) metRising(slices int64) int64 {
	return slices + min(slices*p.stacked, p.spans.count)
}
