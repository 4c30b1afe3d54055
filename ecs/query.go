package ecs

import "iter"

// Query selects the entities that have a T and pass its filters, including
// those created after the query.
type Query[T any] struct {
	selection
	values *Map[T]
}

// NewQuery returns a query over one component.
func NewQuery[T any](w *World, filters ...Filter) *Query[T] {
	values := NewMap[T](w)
	return &Query[T]{newSelection(w, filters, values), values}
}

// Columns yields the entities and components of each matching table, as slices
// of one length that are never empty. Write to the components, never to the
// entities. Loops may nest, but a structural change inside one panics.
func (q *Query[T]) Columns() iter.Seq2[[]Entity, []T] {
	return func(yield func([]Entity, []T) bool) {
		for _, t := range q.begin() {
			if len(t.entities) > 0 && !yield(t.view(), q.values.rows(t)) {
				break
			}
		}
		q.end()
	}
}

// Count returns the number of entities that match.
func (q *Query[T]) Count() int { return q.count() }

// RemoveAll removes the entities that match.
func (q *Query[T]) RemoveAll() { q.removeAll() }

// Query2 is a [Query] over two components.
type Query2[A, B any] struct {
	selection
	a *Map[A]
	b *Map[B]
}

// Table2 is one table's share of a [Query2]. Its slices have one length.
type Table2[A, B any] struct {
	Entities []Entity
	A        []A
	B        []B
}

// NewQuery2 returns a query over two different components.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	a, b := NewMap[A](w), NewMap[B](w)
	return &Query2[A, B]{newSelection(w, filters, a, b), a, b}
}

// Columns is [Query.Columns] with two components in place of the entities and one.
func (q *Query2[A, B]) Columns() iter.Seq2[[]A, []B] {
	return func(yield func([]A, []B) bool) {
		for _, t := range q.begin() {
			if len(t.entities) > 0 && !yield(q.a.rows(t), q.b.rows(t)) {
				break
			}
		}
		q.end()
	}
}

// Tables is [Query2.Columns] with the entities too.
func (q *Query2[A, B]) Tables() iter.Seq[Table2[A, B]] {
	return func(yield func(Table2[A, B]) bool) {
		for _, t := range q.begin() {
			if len(t.entities) > 0 && !yield(Table2[A, B]{t.view(), q.a.rows(t), q.b.rows(t)}) {
				break
			}
		}
		q.end()
	}
}

// Count returns the number of entities that match.
func (q *Query2[A, B]) Count() int { return q.count() }

// RemoveAll removes the entities that match.
func (q *Query2[A, B]) RemoveAll() { q.removeAll() }

// Query3 is a [Query] over three components.
type Query3[A, B, C any] struct {
	selection
	a *Map[A]
	b *Map[B]
	c *Map[C]
}

// Table3 is one table's share of a [Query3]. Its slices have one length.
type Table3[A, B, C any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
}

// NewQuery3 returns a query over three different components.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	a, b, c := NewMap[A](w), NewMap[B](w), NewMap[C](w)
	return &Query3[A, B, C]{newSelection(w, filters, a, b, c), a, b, c}
}

// Tables is [Query.Columns] for three components, which come in a struct
// because a range loop has at most two variables.
func (q *Query3[A, B, C]) Tables() iter.Seq[Table3[A, B, C]] {
	return func(yield func(Table3[A, B, C]) bool) {
		for _, t := range q.begin() {
			if len(t.entities) > 0 && !yield(Table3[A, B, C]{t.view(), q.a.rows(t), q.b.rows(t), q.c.rows(t)}) {
				break
			}
		}
		q.end()
	}
}

// Count returns the number of entities that match.
func (q *Query3[A, B, C]) Count() int { return q.count() }

// RemoveAll removes the entities that match.
func (q *Query3[A, B, C]) RemoveAll() { q.removeAll() }
