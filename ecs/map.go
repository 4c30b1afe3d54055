package ecs

import (
	"reflect"
	"slices"
)

// Map creates entities with a component of type T, and reaches that component
// on any entity.
type Map[T any] struct {
	world    *World
	columns  [][]T    // By table id; empty where the table lacks T.
	toggled  []*table // By table id: the table that differs from it only in T.
	alone    *table   // The table of T and nothing else, once it is needed.
	id       int
	pointers bool // Whether a spare row could keep memory alive.
}

// NewMap returns the world's map of T.
func NewMap[T any](w *World) *Map[T] {
	key := reflect.TypeFor[T]()
	m, known := w.components[key].(*Map[T])
	if !known {
		m = &Map[T]{world: w, id: len(w.components), pointers: holdsPointers(key)}
		w.components[key] = m
	}
	return m
}

// New creates an entity with this component.
func (m *Map[T]) New(value T) Entity {
	t := m.table()
	e, row := m.world.create(t)
	m.columns[t.id][row] = value
	return e
}

// NewBatch creates n entities, each with a zero T. Both slices are views of the
// new rows, valid until the next structural change: copy the entities to keep them.
func (m *Map[T]) NewBatch(n int) ([]Entity, []T) {
	t := m.table()
	entities, first := m.world.createBatch(t, n)
	return entities, m.zeroed(t, first)
}

// Reserve makes room for n more entities from [Map.New] or [Map.NewBatch], to
// save growing in steps and the spare room that those leave. It is a structural change.
func (m *Map[T]) Reserve(n int) {
	w, t := m.world, m.table()
	w.checkNoLoop()
	w.checkRoom(n)
	if total := 1 + w.count + n; total > cap(w.index.slots) {
		w.index.resize(snugCapacity(cap(w.index.slots), total))
	}
	if len(t.entities)+n > cap(t.entities) {
		t.resize(snugCapacity(cap(t.entities), len(t.entities)+n))
	}
}

// Get returns the component of e, or nil if e has none. The pointer is valid
// until the next structural change. Get panics if e is dead.
func (m *Map[T]) Get(e Entity) *T {
	s := m.world.index.find(e)
	if int(s.table) < len(m.columns) {
		if column := m.columns[s.table]; int(s.row) < len(column) {
			return &column[s.row]
		}
	}
	return nil
}

// Has reports whether e has the component. It panics if e is dead.
func (m *Map[T]) Has(e Entity) bool {
	table := m.world.index.find(e).table
	return int(table) < len(m.columns) && len(m.columns[table]) > 0
}

// Add gives e the component, which it must not have yet.
func (m *Map[T]) Add(e Entity, value T) {
	w := m.world
	w.checkNoLoop()
	if m.Has(e) {
		panic(misuse("%v already has a %v; change it through Get", e, m.valueType()))
	}
	s := &w.index.slots[e.index]
	from := w.tables[s.table]
	w.move(s, from, m.toggle(from), from.components)
	m.columns[s.table][s.row] = value
}

// Remove takes the component from e, which must have it. The entity stays
// alive, even with no component left.
func (m *Map[T]) Remove(e Entity) {
	w := m.world
	w.checkNoLoop()
	if !m.Has(e) {
		panic(misuse("%v has no %v to remove; check Has first", e, m.valueType()))
	}
	s := &w.index.slots[e.index]
	from := w.tables[s.table]
	to := m.toggle(from)
	row, last := w.move(s, from, to, to.components)
	m.removeRow(from.id, row, last)
}

func (m *Map[T]) table() *table {
	if m.alone == nil {
		m.alone = m.world.tableOf(m)
	}
	return m.alone
}

// toggle returns the table that differs from t only in T.
func (m *Map[T]) toggle(t *table) *table {
	if int(t.id) >= len(m.toggled) || m.toggled[t.id] == nil {
		m.toggled = padded(m.toggled, int(t.id))
		m.toggled[t.id] = m.world.tableOf(toggledSet(t.components, m)...)
	}
	return m.toggled[t.id]
}

func toggledSet(set []component, c component) []component {
	set = slices.Clone(set)
	if i := slices.Index(set, c); i >= 0 {
		return slices.Delete(set, i, i+1)
	}
	return append(set, c)
}
