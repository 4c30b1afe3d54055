package ecs_test

import (
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/ecs"
)

func (m *machine) check(t *rapid.T) {
	inTables := 0
	for _, table := range m.world.Stats().Tables {
		inTables += table.Entities
	}
	if m.world.Len() != len(m.model) || inTables != len(m.model) {
		t.Fatalf("Len is %d and the tables hold %d, want %d", m.world.Len(), inTables, len(m.model))
	}
	for _, e := range m.issued {
		r := m.model[e]
		if m.world.Alive(e) != (r != nil) {
			t.Fatalf("%v: Alive is %v", e, m.world.Alive(e))
		}
		if r != nil {
			checkValue(t, m.numbers, e, r.number)
			checkValue(t, m.labels, e, r.label)
			checkValue(t, m.tags, e, r.tag)
		}
	}
	m.checkMatches(t, isUntagged, m.untagged.Count(), visit(t, m.untagged, m.numbers))
	m.checkMatches(t, isTagged, m.tagged.Count(), visit(t, m.tagged, m.labels))
	m.checkMatches(t, hasBoth, m.both.Count(), m.visitBoth(t))
	m.checkMatches(t, hasAll, m.all.Count(), m.visitAll(t))
}

func checkValue[T comparable](t *rapid.T, m *ecs.Map[T], e ecs.Entity, want *T) {
	got := m.Get(e)
	if m.Has(e) != (want != nil) || (got != nil) != (want != nil) {
		t.Fatalf("%v: Has is %v and Get is %v, want %v", e, m.Has(e), got, want)
	}
	if got != nil && *got != *want {
		t.Fatalf("%v holds %v, want %v", e, *got, *want)
	}
}

// checkColumn requires that a column is the very memory that Get points to.
func checkColumn[T any](t *rapid.T, m *ecs.Map[T], entities []ecs.Entity, column []T) {
	if len(entities) == 0 || len(column) != len(entities) {
		t.Fatalf("a table has %d entities and %d values", len(entities), len(column))
	}
	for i, e := range entities {
		if m.Get(e) != &column[i] {
			t.Fatalf("row %d is not the component of %v", i, e)
		}
	}
}

func visit[T any](t *rapid.T, q *ecs.Query[T], m *ecs.Map[T]) (visited []ecs.Entity) {
	for entities, column := range q.Columns() {
		checkColumn(t, m, entities, column)
		visited = append(visited, entities...)
	}
	return visited
}

func (m *machine) visitBoth(t *rapid.T) (visited []ecs.Entity) {
	for table := range m.both.Tables() {
		checkColumn(t, m.numbers, table.Entities, table.A)
		checkColumn(t, m.labels, table.Entities, table.B)
		visited = append(visited, table.Entities...)
	}
	rest := visited
	for numbers, labels := range m.both.Columns() {
		checkColumn(t, m.numbers, rest[:len(numbers)], numbers)
		checkColumn(t, m.labels, rest[:len(numbers)], labels)
		rest = rest[len(numbers):]
	}
	if len(rest) > 0 {
		t.Fatalf("Columns missed %v", rest)
	}
	return visited
}

func (m *machine) visitAll(t *rapid.T) (visited []ecs.Entity) {
	for table := range m.all.Tables() {
		checkColumn(t, m.labels, table.Entities, table.A)
		checkColumn(t, m.numbers, table.Entities, table.B)
		if len(table.C) != len(table.Entities) {
			t.Fatalf("a table has %d entities and %d tags", len(table.Entities), len(table.C))
		}
		visited = append(visited, table.Entities...)
	}
	return visited
}

func (m *machine) checkMatches(t *rapid.T, matches func(*record) bool, count int, visited []ecs.Entity) {
	wanted := map[ecs.Entity]bool{}
	for e, r := range m.model {
		if matches(r) {
			wanted[e] = true
		}
	}
	if count != len(wanted) || len(visited) != len(wanted) {
		t.Fatalf("a query counts %d and visits %d, want %d", count, len(visited), len(wanted))
	}
	for _, e := range visited {
		if !wanted[e] {
			t.Fatalf("%v is visited twice, or does not match", e)
		}
		delete(wanted, e)
	}
}
