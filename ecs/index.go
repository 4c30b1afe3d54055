package ecs

import (
	"math"
	"slices"
)

// maxSlots keeps every index and row within an int on 32-bit platforms.
const maxSlots = math.MaxInt32

// slot says where an entity is. Its generation is odd while it is in use, so
// no handle matches a free slot, not even a handle from another world.
type slot struct {
	generation uint32
	table      uint32
	row        uint32
}

// index gives out entities and finds their rows.
type index struct {
	slots []slot
	free  freeSet
}

// newIndex sets slot 0 aside, with a generation that the zero Entity lacks.
func newIndex() index { return index{slots: []slot{{generation: 2}}} }

func (x *index) alive(e Entity) bool {
	return uint(e.index) < uint(len(x.slots)) && x.slots[e.index].generation == e.generation
}

// find returns the slot of e, which must be alive.
func (x *index) find(e Entity) *slot {
	if uint(e.index) >= uint(len(x.slots)) || x.slots[e.index].generation != e.generation {
		panic(deadError(e))
	}
	return &x.slots[e.index]
}

// issue returns a new entity for a row.
func (x *index) issue(table, row uint32) Entity {
	var at uint32
	if x.free.empty() {
		at = x.extend(1)
	} else {
		at = x.free.take()
	}
	return x.slots[at].occupy(at, table, row)
}

// issueAll fills entities with new ones, for consecutive rows.
func (x *index) issueAll(entities []Entity, table, row uint32) {
	for len(entities) > 0 {
		var first uint32
		n := len(entities)
		if x.free.empty() {
			first = x.extend(n)
		} else {
			first, n = x.free.takeRun(n)
		}
		run, slots := entities[:n], x.slots[first:][:n]
		for i := range run {
			run[i] = slots[i].occupy(first+uint32(i), table, row+uint32(i))
		}
		entities, row = entities[n:], row+uint32(n)
	}
}

func (s *slot) occupy(at, table, row uint32) Entity {
	generation := s.generation + 1
	*s = slot{generation, table, row}
	return Entity{at, generation}
}

// extend appends n zeroed slots and returns the first.
func (x *index) extend(n int) uint32 {
	first := len(x.slots)
	if first+n > cap(x.slots) {
		x.resize(nextCapacity(cap(x.slots), first+n))
	}
	x.slots = x.slots[:first+n]
	return uint32(first)
}

func (x *index) resize(capacity int) {
	x.slots = regrown(x.slots, capacity)
	x.free.reserve(capacity)
}

// release ends e, whose slot this is. The slot still tells its table and row.
func (x *index) release(s *slot, e Entity) {
	s.generation++
	x.free.add(e.index/wordBits, freeBit(e))
}

// freeBit returns the bit that frees the slot of e. It returns none if the slot
// has used up its generations, since old handles would come back to life.
func freeBit(e Entity) uint64 {
	if e.generation == math.MaxUint32 {
		return 0
	}
	return 1 << (e.index % wordBits)
}

// releaseAll is release for many entities. If one is dead or repeated, it panics
// with all of them as they were.
func (x *index) releaseAll(entities []Entity) {
	occupied := len(x.free.occupied)
	for done := 0; done < len(entities); {
		n, mask := x.endNeighbours(entities[done:])
		if n == 0 {
			x.revive(entities[:done], occupied)
			x.find(entities[done])
			panic(misuse("%v is in the batch twice; list each entity once", entities[done]))
		}
		x.free.add(entities[done].index/wordBits, mask)
		done += n
	}
	// Reuse then walks the slots in the same direction, which the prefetcher follows.
	slices.Reverse(x.free.occupied[occupied:])
}

// endNeighbours ends the leading entities that are alive and share a word of
// the free set. It returns their number and their bits.
func (x *index) endNeighbours(entities []Entity) (n int, mask uint64) {
	first := entities[0].index &^ (wordBits - 1)
	if uint(first) >= uint(len(x.slots)) {
		return 0, 0
	}
	slots := x.slots[first:]
	slots = slots[:min(wordBits, len(slots))]
	for i, e := range entities {
		at := uint(e.index - first)
		if at >= uint(len(slots)) || slots[at].generation != e.generation {
			return i, mask
		}
		slots[at].generation = e.generation + 1
		mask |= freeBit(e)
	}
	return len(entities), mask
}

// revive undoes a release, before which the free set had this many words in use.
func (x *index) revive(entities []Entity, occupied int) {
	for _, e := range entities {
		x.slots[e.index].generation = e.generation
		x.free.words[e.index/wordBits] &^= freeBit(e)
	}
	x.free.occupied = x.free.occupied[:occupied]
}

// renumber records that entities now lie in consecutive rows.
func (x *index) renumber(entities []Entity, row uint32) {
	slots := x.slots
	for i, e := range entities {
		slots[e.index].row = row + uint32(i)
	}
}
