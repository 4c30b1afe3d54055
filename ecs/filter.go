package ecs

import "slices"

// Filter narrows a query. It belongs to no world, so it can be shared.
type Filter struct {
	component func(*World) component
	exclude   bool
}

// With keeps only the entities that also have a T.
func With[T any]() Filter { return Filter{component: componentOf[T]} }

// Without keeps only the entities that have no T.
func Without[T any]() Filter { return Filter{component: componentOf[T], exclude: true} }

func componentOf[T any](w *World) component { return NewMap[T](w) }

// selection is the part of a query that is the same for any number of columns.
type selection struct {
	world         *World
	with, without []component
	matched       []*table
	seen          int // How many of the world's tables have been tried.
}

func newSelection(w *World, filters []Filter, columns ...component) selection {
	s := selection{world: w, with: distinct(columns...)}
	for _, f := range filters {
		switch {
		case f.component == nil:
			panic(misuse("a Filter is the zero value; make it with With or Without"))
		case f.exclude:
			s.without = append(s.without, f.component(w))
		default:
			s.with = append(s.with, f.component(w))
		}
	}
	for _, c := range s.without {
		if slices.Contains(s.with, c) {
			panic(misuse("a query both needs and excludes %v, so nothing can match; drop one", c.valueType()))
		}
	}
	return s
}

// tables returns the tables that match, oldest first.
func (s *selection) tables() []*table {
	for ; s.seen < len(s.world.tables); s.seen++ {
		if t := s.world.tables[s.seen]; s.matches(t) {
			s.matched = append(s.matched, t)
		}
	}
	return s.matched
}

func (s *selection) matches(t *table) bool {
	for _, c := range s.with {
		if !t.has(c) {
			return false
		}
	}
	return !slices.ContainsFunc(s.without, t.has)
}

// begin starts a loop, and forbids structural changes until end. Loops do not
// defer end: that would stop the compiler from inlining them, and push the
// variables of their bodies out of registers.
func (s *selection) begin() []*table {
	s.world.loops++
	return s.tables()
}

func (s *selection) end() { s.world.loops-- }

func (s *selection) count() int {
	n := 0
	for _, t := range s.tables() {
		n += len(t.entities)
	}
	return n
}

func (s *selection) removeAll() {
	w := s.world
	w.checkNoLoop()
	for _, t := range s.tables() {
		w.count -= len(t.entities)
		w.index.releaseAll(t.entities)
		t.removeRun(&w.index, 0, len(t.entities))
	}
}
