package proof

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// spans bounds how many cells that span their moving actors' travel a band can meet, beside the cells that lie in it.
// Each is at the top of its span, so it is met early only from below or from the side.
type spans struct {
	count int64
	// deepest is the most that cover one slice, and stacked the most that begin in one.
	deepest, stacked int64
}

func spansOf(level *components.Level) (s spans) {
	begins, changes := map[int32]int64{}, map[int32]int64{}
	for i := range level.Cells {
		if cell := &level.Cells[i]; cell.Spans() {
			low, high := cell.Spanned()
			s.count++
			begins[low.Z]++
			changes[low.Z]++
			changes[high.Z+1]--
			s.stacked = max(s.stacked, begins[low.Z])
		}
	}
	var depth int64
	for _, z := range slices.Sorted(maps.Keys(changes)) {
		depth += changes[z]
		s.deepest = max(s.deepest, depth)
	}
	return s
}

// within is the most that touch some slices in a row.
func (s *spans) within(slices int64) int64 { return min(s.deepest+(slices-1)*s.stacked, s.count) }

// metRising is the most that a band meets anew as it rises by some slices.
func (s *spans) metRising(slices int64) int64 { return min(slices*s.stacked, s.count) }
