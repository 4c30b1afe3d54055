package ecs

const (
	// runRows is the number of consecutive rows that is worth removing as a block.
	runRows = 16
	// scatteredRows is how many rows go one by one before the next look for a run.
	scatteredRows = 64
)

// Remove removes an entity and its components.
func (w *World) Remove(e Entity) {
	w.checkNoLoop()
	s := w.index.find(e)
	w.index.release(s, e)
	w.count--
	t, row := w.tables[s.table], int(s.row)
	last := t.dropEntity(&w.index, row)
	for _, c := range t.components {
		c.removeRow(t.id, row, last)
	}
}

// RemoveBatch removes entities, which must be alive and distinct. They may have
// any components and come in any order, but it is fastest in the order of a
// NewBatch or a query. The slice may be a view from either, if still valid.
func (w *World) RemoveBatch(entities []Entity) {
	w.checkNoLoop()
	w.index.releaseAll(entities)
	w.count -= len(entities)
	for len(entities) > 0 {
		// A view is a single run, so it is read in full before any row moves.
		ahead := min(runRows, len(entities)) - 1
		first, later := w.index.slots[entities[0].index], w.index.slots[entities[ahead].index]
		t := w.tables[first.table]
		if later.row == first.row+uint32(ahead) {
			n := commonPrefix(entities, t.entities[first.row:])
			t.removeRun(&w.index, int(first.row), n)
			entities = entities[n:]
		} else {
			entities = entities[w.removeScattered(t, entities):]
		}
	}
}

// removeScattered removes the rows of some leading entities that are in t, with
// one call to each column, and returns their number.
func (w *World) removeScattered(t *table, entities []Entity) int {
	rows, last := w.scattered[:min(scatteredRows, len(entities))], len(t.entities)-1
	for i := range rows {
		s := &w.index.slots[entities[i].index]
		if s.table != t.id {
			rows = rows[:i]
			break
		}
		rows[i] = s.row
		t.dropEntity(&w.index, int(s.row))
	}
	for _, c := range t.components {
		c.removeRows(t.id, rows, last)
	}
	return len(rows)
}

func commonPrefix(a, b []Entity) int {
	type block = [runRows]Entity // Compared by vector instructions.
	i, n := 0, min(len(a), len(b))
	for i+runRows <= n && *(*block)(a[i:]) == *(*block)(b[i:]) {
		i += runRows
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
