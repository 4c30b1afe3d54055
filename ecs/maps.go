package ecs

import "slices"

// archetype is a set of components whose table is made when first needed.
type archetype struct {
	world      *World
	components []component
	made       *table
}

func (a *archetype) table() *table {
	if a.made == nil {
		a.made = a.world.tableOf(a.components...)
	}
	return a.made
}

// distinct returns the components, and panics if one is repeated.
func distinct(components ...component) []component {
	for i, c := range components {
		if slices.Contains(components[:i], c) {
			panic(misuse("%v is listed twice; an entity has one component of each type", c.valueType()))
		}
	}
	return components
}

// Map2 creates entities with two components.
type Map2[A, B any] struct {
	archetype
	a *Map[A]
	b *Map[B]
}

// NewMap2 returns a map of two different component types.
func NewMap2[A, B any](w *World) *Map2[A, B] {
	a, b := NewMap[A](w), NewMap[B](w)
	return &Map2[A, B]{archetype{world: w, components: distinct(a, b)}, a, b}
}

// New creates an entity with these components.
func (m *Map2[A, B]) New(a A, b B) Entity {
	t := m.table()
	e, row := m.world.create(t)
	m.a.columns[t.id][row] = a
	m.b.columns[t.id][row] = b
	return e
}

// NewBatch is [Map.NewBatch] for two components.
func (m *Map2[A, B]) NewBatch(n int) ([]Entity, []A, []B) {
	t := m.table()
	entities, first := m.world.createBatch(t, n)
	return entities, m.a.zeroed(t, first), m.b.zeroed(t, first)
}

// Get is [Map.Get] for two components.
func (m *Map2[A, B]) Get(e Entity) (*A, *B) { return m.a.Get(e), m.b.Get(e) }

// Map3 creates entities with three components.
type Map3[A, B, C any] struct {
	archetype
	a *Map[A]
	b *Map[B]
	c *Map[C]
}

// NewMap3 returns a map of three different component types.
func NewMap3[A, B, C any](w *World) *Map3[A, B, C] {
	a, b, c := NewMap[A](w), NewMap[B](w), NewMap[C](w)
	return &Map3[A, B, C]{archetype{world: w, components: distinct(a, b, c)}, a, b, c}
}

// New creates an entity with these components.
func (m *Map3[A, B, C]) New(a A, b B, c C) Entity {
	t := m.table()
	e, row := m.world.create(t)
	m.a.columns[t.id][row] = a
	m.b.columns[t.id][row] = b
	m.c.columns[t.id][row] = c
	return e
}

// NewBatch is [Map.NewBatch] for three components.
func (m *Map3[A, B, C]) NewBatch(n int) ([]Entity, []A, []B, []C) {
	t := m.table()
	entities, first := m.world.createBatch(t, n)
	return entities, m.a.zeroed(t, first), m.b.zeroed(t, first), m.c.zeroed(t, first)
}

// Get is [Map.Get] for three components.
func (m *Map3[A, B, C]) Get(e Entity) (*A, *B, *C) { return m.a.Get(e), m.b.Get(e), m.c.Get(e) }
