package ecs

import (
	"reflect"
	"slices"
)

// component is a [Map] with its type erased. Each owns its type's column in
// every table, so values move by typed assignment, which the collector can see.
type component interface {
	number() int
	valueType() reflect.Type
	resize(table uint32, capacity int)
	removeRow(table uint32, row, last int)
	removeRows(table uint32, rows []uint32, last int)
	moveRow(table uint32, row, last int, toTable uint32, toRow int)
	fillGap(table uint32, g gap)
}

// table holds the entities that have one set of components. Every column is
// cap(entities) long. Its spare rows may hold old numbers, but never a pointer.
type table struct {
	id         uint32
	components []component // Ordered by number.
	entities   []Entity
}

func (t *table) has(c component) bool { return slices.Contains(t.components, c) }

// view returns the entities, with no room to append over spare rows.
func (t *table) view() []Entity { return slices.Clip(t.entities) }

// extend appends n rows, whose entities the caller sets, and returns the first.
func (t *table) extend(n int) int {
	first := len(t.entities)
	if first+n > cap(t.entities) {
		t.resize(nextCapacity(cap(t.entities), first+n))
	}
	t.entities = t.entities[:first+n]
	return first
}

func (t *table) resize(capacity int) {
	t.entities = regrown(t.entities, capacity)
	for _, c := range t.components {
		c.resize(t.id, capacity)
	}
}

// dropEntity overwrites a row's entity with the last one. The caller does the
// same in the columns.
func (t *table) dropEntity(x *index, row int) (last int) {
	last = len(t.entities) - 1
	moved := t.entities[last]
	t.entities[row] = moved
	t.entities = t.entities[:last]
	x.slots[moved.index].row = uint32(row)
	return last
}

// gap describes removing consecutive rows from start: rows [tail, end) move
// there, and the table shrinks from end rows to kept.
type gap struct{ start, tail, kept, end int }

// removeRun removes n consecutive rows, whose entities are already released.
func (t *table) removeRun(x *index, start, n int) {
	end := len(t.entities)
	g := gap{start: start, tail: max(start+n, end-n), kept: end - n, end: end}
	moved := t.entities[g.tail:]
	copy(t.entities[start:], moved)
	x.renumber(moved, uint32(start))
	t.entities = t.entities[:g.kept]
	for _, c := range t.components {
		c.fillGap(t.id, g)
	}
}

// nextCapacity doubles what is small, and leaves what is large a quarter spare.
func nextCapacity(capacity, needed int) int {
	const smallest, large = 8, 4096
	return max(needed, smallest, min(2*capacity, large), capacity+capacity/4)
}

// snugCapacity is for a caller that knows what it needs. Its floor keeps many small requests from taking quadratic time.
func snugCapacity(capacity, needed int) int { return max(needed, capacity+capacity/32) }

// regrown copies s to an array of exactly this capacity.
func regrown[T any](s []T, capacity int) []T {
	grown := make([]T, capacity)
	copy(grown, s)
	return grown[:len(s)]
}
