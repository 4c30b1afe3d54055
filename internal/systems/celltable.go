package systems

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
)

// cellTable finds cells. Systems look only at the active ones, so that a tick
// costs the same however large the level is.
type cellTable struct {
	authored []cell  // Parallel to Level.Cells.
	ordered  []*cell // Bare ones too, by id.
	active   []*cell // Those that hold, show or are wanted for anything, by id.
	store    *ecs.World
	entities *ecs.Map[components.Cell]
}

func newCellTable(level *components.Level, store *ecs.World) cellTable {
	t := cellTable{
		authored: make([]cell, len(level.Cells)), ordered: make([]*cell, len(level.Cells)),
		store: store, entities: ecs.NewMap[components.Cell](store),
	}
	for i := range level.Cells {
		t.ordered[i] = t.start(&t.authored[i], &level.Cells[i])
	}
	return t
}

func (t *cellTable) start(c *cell, info *components.CellInfo) *cell {
	c.info, c.full.cell, c.proxy.cell = info, c, c
	c.entity = t.entities.New(components.Cell{ID: info.ID})
	return c
}

func searchCells(cells []*cell, id components.CellID) (int, bool) {
	return slices.BinarySearchFunc(cells, id, func(c *cell, id components.CellID) int { return c.id().Compare(id) })
}

// find returns nil if there is no such cell.
func (t *cellTable) find(id components.CellID) *cell {
	if i, ok := searchCells(t.ordered, id); ok {
		return t.ordered[i]
	}
	return nil
}

// findOrAdd makes a bare cell where the level has none.
func (t *cellTable) findOrAdd(id components.CellID) *cell {
	i, ok := searchCells(t.ordered, id)
	if !ok {
		t.ordered = slices.Insert(t.ordered, i, t.start(&cell{bare: true}, &components.CellInfo{ID: id, Bounds: geom.EmptyBox()}))
	}
	return t.ordered[i]
}

// selected returns the cells with content that a command names.
func (t *cellTable) selected(cells components.Cells) []*cell {
	first := cells.ID
	if cells.Slice {
		first.X, first.Y = -1<<31, -1<<31
	}
	var found []*cell
	i, _ := searchCells(t.ordered, first)
	for ; i < len(t.ordered) && cells.Has(t.ordered[i].id()); i++ {
		if t.ordered[i].hasContent() {
			found = append(found, t.ordered[i])
		}
	}
	return found
}

func (t *cellTable) activate(c *cell) {
	if !c.active {
		c.active = true
		i, _ := searchCells(t.active, c.id())
		t.active = slices.Insert(t.active, i, c)
	}
}

// activateWithin takes in the cells round a pawn, leaping over the rest of each row and slice.
func (t *cellTable) activateWithin(center components.CellID, r *reach) {
	corner := components.CellID{X: center.X + int32(r.low[0]), Y: center.Y + int32(r.low[1]), Z: center.Z + int32(r.low[2])}
	rest := t.ordered
	leap := func(to components.CellID) {
		i, _ := searchCells(rest, to)
		rest = rest[i:]
	}
	for leap(corner); len(rest) > 0; {
		id := rest[0].id()
		switch o := offsetOf(id, center); {
		case o[2] > r.high[2]:
			return
		case o[1] > r.high[1]:
			leap(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z + 1})
		case o[1] < r.low[1]:
			leap(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z})
		case o[0] > r.high[0]:
			leap(components.CellID{X: corner.X, Y: id.Y + 1, Z: id.Z})
		case o[0] < r.low[0]:
			leap(components.CellID{X: corner.X, Y: id.Y, Z: id.Z})
		default:
			t.activate(rest[0])
			rest = rest[1:]
		}
	}
}

// prune drops from the active cells those at rest.
func (t *cellTable) prune(mode components.Mode) {
	t.active = slices.DeleteFunc(t.active, func(c *cell) bool {
		if c.atRest(mode) {
			c.active, c.WantLevel = false, 0
			if !c.hasContent() {
				t.remove(c)
			}
		}
		return !c.active
	})
}

// remove forgets a bare cell, so that those which an actor is carried through do not pile up.
func (t *cellTable) remove(c *cell) {
	i, _ := searchCells(t.ordered, c.id())
	t.ordered = slices.Delete(t.ordered, i, i+1)
	t.store.Remove(c.entity)
}

// atRest means that nothing will happen to a cell until a pawn comes near.
func (c *cell) atRest(mode components.Mode) bool {
	if c.Want != components.ShowNothing || c.Shown != components.ShowNothing || c.Forced != components.ShowNothing || c.DemotedBy != "" {
		return false
	}
	for _, p := range c.packages() {
		if mode == components.Visibility && p.State == resident && c.hasContent() {
			continue
		}
		if p.Wanted || p.State != absent {
			return false
		}
	}
	return true
}
