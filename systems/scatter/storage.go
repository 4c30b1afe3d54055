package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
)

// storage recycles the slices of patches and batches.
type storage struct {
	instances shelves[hexa.Instance]
	spots     shelves[hexa.Spot]
	entities  shelves[ecs.Entity]
	loans     []loan
}

// loan is retired storage that an event may still refer to.
type loan struct {
	instances []hexa.Instance
	until     int64
}

func (s *storage) retire(instances []hexa.Instance, lentUntil, now int64) {
	if lentUntil > now {
		s.loans = append(s.loans, loan{instances, lentUntil})
	} else {
		s.instances.put(instances)
	}
}

// collect takes back the loans that have run out.
func (s *storage) collect(now int64) {
	if len(s.loans) == 0 {
		return
	}
	s.loans = slices.DeleteFunc(s.loans, func(l loan) bool {
		if l.until <= now {
			s.instances.put(l.instances)
		}
		return l.until <= now
	})
}

// trim leaves the collector what a pass freed and did not use again, but for a little.
func (s *storage) trim() {
	s.instances.trim()
	s.spots.trim()
	s.entities.trim()
}

const (
	shelfStep = 8    // Capacities are multiples of it.
	spareKept = 2048 // Elements that trim keeps.
)

// shelves holds spare slices of up to a chunk's tiles, by capacity.
type shelves[T any] struct {
	bySize [hexa.ChunkSpots/shelfStep + 1][][]T
	spare  int
}

// take returns n elements of any value, with little room to spare.
func (s *shelves[T]) take(n int) []T {
	size := (n + shelfStep - 1) / shelfStep
	for fit := size; fit <= min(size+size/8, len(s.bySize)-1); fit++ {
		if len(s.bySize[fit]) > 0 {
			return s.pop(fit)[:n]
		}
	}
	// Grow reveals the room that the allocator rounds up to.
	return slices.Grow([]T(nil), size*shelfStep)[:n]
}

func (s *shelves[T]) pop(size int) []T {
	shelf := s.bySize[size]
	last := len(shelf) - 1
	found := shelf[last]
	shelf[last], s.bySize[size] = nil, shelf[:last]
	s.spare -= cap(found)
	return found
}

func (s *shelves[T]) put(spent []T) {
	if size := min(cap(spent)/shelfStep, len(s.bySize)-1); size > 0 {
		s.bySize[size] = append(s.bySize[size], spent)
		s.spare += cap(spent)
	}
}

// grow returns the same elements at the start of n.
func (s *shelves[T]) grow(used []T, n int) []T {
	if n <= cap(used) {
		return used[:n]
	}
	return s.move(used, n)
}

// shrink moves elements that fill little of their slice to a smaller one.
func (s *shelves[T]) shrink(used []T) []T {
	if 4*(len(used)+shelfStep) > 3*cap(used) {
		return used
	}
	return s.move(used, len(used))
}

func (s *shelves[T]) move(used []T, n int) []T {
	moved := s.take(n)
	copy(moved, used)
	s.put(used)
	return moved
}

func (s *shelves[T]) trim() {
	for size := len(s.bySize) - 1; s.spare > spareKept; {
		if len(s.bySize[size]) == 0 {
			size--
		} else {
			s.pop(size)
		}
	}
}
