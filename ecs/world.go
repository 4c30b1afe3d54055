package ecs

import (
	"encoding/binary"
	"reflect"
	"slices"
)

// World holds entities, their components and resources. Make one with [NewWorld].
type World struct {
	index      index
	loops      int      // Loops over queries that are running.
	count      int      // Entities alive.
	tables     []*table // By id. The first has no components.
	tableByKey map[string]*table
	components map[reflect.Type]component
	resources  map[reflect.Type]any
	scattered  [scatteredRows]uint32 // Scratch for removeScattered.
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		index:      newIndex(),
		tableByKey: map[string]*table{},
		components: map[reflect.Type]component{},
		resources:  map[reflect.Type]any{},
	}
	w.tableOf()
	return w
}

// Alive reports whether e was created and is not yet removed.
func (w *World) Alive(e Entity) bool { return w.index.alive(e) }

// Len returns the number of entities alive.
func (w *World) Len() int { return w.count }

// New creates an entity with no components.
func (w *World) New() Entity {
	e, _ := w.create(w.tables[0])
	return e
}

func (w *World) checkNoLoop() {
	if w.loops != 0 {
		panic(loopError{})
	}
}

func (w *World) checkRoom(n int) {
	if room := maxSlots - 1 - w.count; n < 0 || n > room {
		panic(misuse("cannot make room for %d entities; ask for 0 to %d", n, room))
	}
}

// create appends a row to t, whose components the caller sets.
func (w *World) create(t *table) (e Entity, row int) {
	w.checkNoLoop()
	row = t.extend(1)
	e = w.index.issue(t.id, uint32(row))
	t.entities[row] = e
	w.count++
	return e, row
}

// createBatch appends n rows to t, whose components the caller sets.
func (w *World) createBatch(t *table, n int) (entities []Entity, first int) {
	w.checkNoLoop()
	w.checkRoom(n)
	first = t.extend(n)
	entities = t.view()[first:]
	w.index.issueAll(entities, t.id, uint32(first))
	w.count += n
	return entities, first
}

// move takes the entity in a slot to another table, with the components that
// both tables have. It returns the row that it left and that table's last.
func (w *World) move(s *slot, from, to *table, shared []component) (row, last int) {
	row, toRow := int(s.row), to.extend(1)
	to.entities[toRow] = from.entities[row]
	last = from.dropEntity(&w.index, row)
	s.table, s.row = to.id, uint32(toRow)
	for _, c := range shared {
		c.moveRow(from.id, row, last, to.id, toRow)
	}
	return row, last
}

// tableOf finds or makes the table for a set of components. Only structural
// changes call it, so making a map or a query never alters the order of tables.
func (w *World) tableOf(components ...component) *table {
	w.checkNoLoop()
	sorted := slices.SortedFunc(slices.Values(components), func(a, b component) int {
		return a.number() - b.number()
	})
	var key []byte
	for _, c := range sorted {
		key = binary.AppendUvarint(key, uint64(c.number()))
	}
	t := w.tableByKey[string(key)]
	if t == nil {
		t = &table{id: uint32(len(w.tables)), components: sorted}
		for _, c := range sorted {
			c.resize(t.id, 0)
		}
		w.tables = append(w.tables, t)
		w.tableByKey[string(key)] = t
	}
	return t
}
