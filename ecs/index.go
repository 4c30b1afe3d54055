package ecs

import "math"

// maxSlots keeps every index and row within an int on 32-bit platforms.
const maxSlots = math.MaxInt32

// slot says where an entity is. Its generation is odd while it is in use, so
// no handle matches a free slot, not even a handle from another world.
type slot struct {
	generation uint32
	table      uint32
	row        uint32 // In a free slot, the next free slot.
}

// index gives out entities and finds their rows.
type index struct {
	slots []slot
	free  uint32 // The first free slot, or 0.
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
	if x.free == 0 {
		x.free = x.extend(1)
	}
	at := x.free
	s := &x.slots[at]
	x.free = s.row
	*s = slot{s.generation + 1, table, row}
	return Entity{at, s.generation}
}

// issueAll fills entities with new ones, for consecutive rows.
func (x *index) issueAll(entities []Entity, table, row uint32) {
	slots, free, done := x.slots, x.free, 0
	for ; done < len(entities) && free != 0; done++ {
		s := &slots[free]
		e := Entity{free, s.generation + 1}
		free = s.row
		*s = slot{e.generation, table, row + uint32(done)}
		entities[done] = e
	}
	x.free = free

	entities, row = entities[done:], row+uint32(done)
	first := x.extend(len(entities))
	slots = x.slots[first:][:len(entities)]
	for i := range entities {
		slots[i] = slot{1, table, row + uint32(i)}
		entities[i] = Entity{first + uint32(i), 1}
	}
}

// extend appends n zeroed slots and returns the first.
func (x *index) extend(n int) uint32 {
	first := len(x.slots)
	x.reserve(first + n)
	x.slots = x.slots[:first+n]
	return uint32(first)
}

func (x *index) reserve(total int) {
	if total > cap(x.slots) {
		x.slots = regrown(x.slots, nextCapacity(cap(x.slots), total))
	}
}

// release ends an entity that is alive.
func (x *index) release(e Entity) {
	x.free = x.slots[e.index].release(e, x.free)
}

// releaseAll ends entities that are alive and distinct.
func (x *index) releaseAll(entities []Entity) {
	slots, free := x.slots, x.free
	for _, e := range entities {
		free = slots[e.index].release(e, free)
	}
	x.free = free
}

// release puts the slot of e before a free list and returns the list's new head.
// A slot that has used up its generations is retired, or old handles would revive.
func (s *slot) release(e Entity, free uint32) uint32 {
	s.generation, s.row = e.generation+1, free
	if e.generation == math.MaxUint32 {
		return free
	}
	return e.index
}

// expire makes entities dead but leaves them their rows, until releaseAll.
// If one is dead or repeated, it panics with all of them as they were.
func (x *index) expire(entities []Entity) {
	slots := x.slots
	for i, e := range entities {
		if uint(e.index) >= uint(len(slots)) || slots[e.index].generation != e.generation {
			x.refuse(entities[:i], e)
		}
		slots[e.index].generation = e.generation + 1
	}
}

func (x *index) refuse(expired []Entity, culprit Entity) {
	for _, e := range expired {
		x.slots[e.index].generation = e.generation
	}
	x.find(culprit)
	panic(misuse("%v is in the batch twice; list each entity once", culprit))
}

// renumber records that entities now lie in consecutive rows.
func (x *index) renumber(entities []Entity, row uint32) {
	slots := x.slots
	for i, e := range entities {
		slots[e.index].row = row + uint32(i)
	}
}
