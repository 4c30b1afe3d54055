package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
)

// storage recycles the slices of patches and batches.
type storage struct {
	instances slicePool[hexa.Instance]
	spots     slicePool[hexa.Spot]
	entities  slicePool[ecs.Entity]
	loans     []loan
	tick      int64 // It times the loans.
}

// loan is retired storage that an event may still refer to.
type loan struct {
	instances []hexa.Instance
	until     int64
}

// retire takes back instances that events may refer to until some tick.
func (s *storage) retire(instances []hexa.Instance, lentUntil int64) {
	if lentUntil > s.tick {
		s.loans = append(s.loans, loan{instances, lentUntil})
	} else {
		s.instances.put(instances)
	}
}

func (s *storage) nextTick() {
	s.tick++
	if len(s.loans) > 0 {
		s.endLoans()
	}
}

// endLoans takes back those that have run out.
func (s *storage) endLoans() {
	s.loans = slices.DeleteFunc(s.loans, func(l loan) bool {
		if l.until > s.tick {
			return false
		}
		s.instances.put(l.instances)
		return true
	})
}

// trim leaves the collector what a pass freed and did not use again, but for a little.
func (s *storage) trim() {
	s.instances.trim()
	s.spots.trim()
	s.entities.trim()
}

const (
	sizeStep  = 8    // Capacities are multiples of it.
	spareKept = 2048 // Elements that trim keeps.
)

// slicePool holds spare slices of up to a chunk's tiles, by capacity.
type slicePool[T any] struct {
	bySize [hexa.ChunkSpots/sizeStep + 1][][]T
	spare  int
}

// take returns n elements of any value, with little room to spare.
func (s *slicePool[T]) take(n int) []T {
	size := (n + sizeStep - 1) / sizeStep
	for fit := size; fit <= min(size+size/8, len(s.bySize)-1); fit++ {
		if len(s.bySize[fit]) > 0 {
			return s.pop(fit)[:n]
		}
	}
	// Grow reveals the room that the allocator rounds up to.
	return slices.Grow([]T(nil), size*sizeStep)[:n]
}

func (s *slicePool[T]) pop(size int) []T {
	spare := s.bySize[size]
	last := len(spare) - 1
	found := spare[last]
	spare[last] = nil
	s.bySize[size] = spare[:last]
	s.spare -= cap(found)
	return found
}

func (s *slicePool[T]) put(spent []T) {
	size := min(cap(spent)/sizeStep, len(s.bySize)-1)
	if size > 0 {
		s.bySize[size] = append(s.bySize[size], spent)
		s.spare += cap(spent)
	}
}

// grow returns the same elements at the start of n.
func (s *slicePool[T]) grow(used []T, n int) []T {
	if n <= cap(used) {
		return used[:n]
	}
	return s.move(used, n)
}

// shrink moves elements that fill little of their slice to a smaller one.
func (s *slicePool[T]) shrink(used []T) []T {
	if 4*(len(used)+sizeStep) > 3*cap(used) {
		return used
	}
	return s.move(used, len(used))
}

func (s *slicePool[T]) move(used []T, n int) []T {
	moved := s.take(n)
	copy(moved, used)
	s.put(used)
	return moved
}

func (s *slicePool[T]) trim() {
	for size := len(s.bySize) - 1; s.spare > spareKept; {
		if len(s.bySize[size]) == 0 {
			size--
		} else {
			s.pop(size)
		}
	}
}
