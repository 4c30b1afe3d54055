package streaming

import (
	"iter"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
)

// Cells is the resource that finds cells. Systems look only at the active ones, so that a tick
// costs the same however large the level is. A cell's pointer is good until the next structural change.
type Cells struct {
	authored []ecs.Entity // Parallel to Level.Cells.
	all      cellIndex
	active   cellIndex
	// spanned lists a cell that spans others under the id of each of them.
	spanned cellIndex
	// These count the cells that show in full, and as proxies.
	fullCount, proxyCount int

	cells     *ecs.Map[components.Cell]
	proxies   *ecs.Map[components.Proxy]
	store     *ecs.World
	activated []cellEntry // Scratch space for ActivateWithin.
}

// newCells makes an entity for each cell of a level.
func newCells(store *ecs.World, level *components.Level) Cells {
	x := Cells{
		authored: make([]ecs.Entity, len(level.Cells)),
		all:      make(cellIndex, len(level.Cells)),
		cells:    ecs.NewMap[components.Cell](store),
		proxies:  ecs.NewMap[components.Proxy](store),
		store:    store,
	}
	entities, cells := x.cells.NewBatch(len(level.Cells))
	for i, e := range entities {
		info := &level.Cells[i]
		cells[i] = components.Cell{ID: info.ID, Entity: e, Info: info, Authored: true}
		x.authored[i] = e
		x.all[i] = cellEntry{info.ID, e}
		if info.Spans() {
			x.spanned = x.spanned.appendSpan(info, e)
		}
	}
	slices.SortStableFunc(x.spanned, func(a, b cellEntry) int { return a.id.Compare(b.id) })
	return x
}

// Get returns the component of a cell.
func (x *Cells) Get(e ecs.Entity) *components.Cell { return x.cells.Get(e) }

// AuthoredEntity returns the cell with an index into Level.Cells.
func (x *Cells) AuthoredEntity(i int32) ecs.Entity { return x.authored[i] }

// Authored returns that cell's component.
func (x *Cells) Authored(i int32) *components.Cell { return x.cells.Get(x.authored[i]) }

// Find returns nil if there is no such cell.
func (x *Cells) Find(id components.CellID) *components.Cell {
	if i, ok := x.all.search(id); ok {
		return x.cells.Get(x.all[i].entity)
	}
	return nil
}

// FindOrAdd makes a cell where the level has none, which is a structural change.
func (x *Cells) FindOrAdd(id components.CellID) *components.Cell {
	i, found := x.all.search(id)
	if found {
		return x.cells.Get(x.all[i].entity)
	}
	e := x.cells.New(components.Cell{ID: id, Info: &components.CellInfo{ID: id, Bounds: geom.EmptyBox()}})
	x.all = slices.Insert(x.all, i, cellEntry{id, e})
	c := x.cells.Get(e)
	c.Entity = e
	return c
}

// remove ends a cell that is not authored, and not active.
func (x *Cells) remove(c *components.Cell) {
	i, _ := x.all.search(c.ID)
	x.all = slices.Delete(x.all, i, i+1)
	x.store.Remove(c.Entity)
}

// Proxy returns nil unless a cell's proxies are in memory.
func (x *Cells) Proxy(c *components.Cell) *components.Proxy {
	if c.Proxy.State != components.PackageResident {
		return nil
	}
	return x.proxies.Get(c.ProxyEntity)
}

// Shown returns the form in which a cell shows, and the level if that is a proxy.
func (x *Cells) Shown(c *components.Cell) (form components.Presentation, level int32) {
	if c.Visible {
		return components.ShowFull, 0
	}
	if proxy := x.Proxy(c); proxy != nil && proxy.Visible {
		return components.ShowProxy, proxy.Level
	}
	return components.ShowNothing, 0
}

// shows reports whether a cell shows in any form.
func (x *Cells) shows(c *components.Cell) bool {
	form, _ := x.Shown(c)
	return form != components.ShowNothing
}

// All yields every cell, by id.
func (x *Cells) All() iter.Seq[*components.Cell] { return x.each(&x.all) }

// Active yields the active cells, by id. Activate none meanwhile.
func (x *Cells) Active() iter.Seq[*components.Cell] { return x.each(&x.active) }

func (x *Cells) each(index *cellIndex) iter.Seq[*components.Cell] {
	return func(yield func(*components.Cell) bool) {
		for _, entry := range *index {
			if !yield(x.cells.Get(entry.entity)) {
				return
			}
		}
	}
}

// Selected returns the cells with content that a command names.
func (x *Cells) Selected(selection components.Cells) (found []*components.Cell) {
	first := selection.ID
	if selection.Slice {
		first.X, first.Y = math.MinInt32, math.MinInt32
	}
	for _, entry := range x.all.from(first) {
		if !selection.Has(entry.id) {
			break
		}
		if c := x.cells.Get(entry.entity); c.HasContent() {
			found = append(found, c)
		}
	}
	return found
}

// Within visits the cells round a centre, by id.
func (x *Cells) Within(center components.CellID, reach *band.Reach, visit func(*components.Cell)) {
	x.all.within(center, reach, func(e ecs.Entity) { visit(x.cells.Get(e)) })
}

// Reaching visits, in no order and perhaps more than once, the cells round a centre and those that span any of them.
func (x *Cells) Reaching(center components.CellID, reach *band.Reach, visit func(*components.Cell)) {
	x.Within(center, reach, visit)
	x.spanned.within(center, reach, func(e ecs.Entity) { visit(x.cells.Get(e)) })
}

// Activate reports whether the cell was not active before.
func (x *Cells) Activate(c *components.Cell) bool {
	if c.Active {
		return false
	}
	c.Active = true
	i, _ := x.active.search(c.ID)
	x.active = slices.Insert(x.active, i, cellEntry{c.ID, c.Entity})
	return true
}

// ActivateWithin activates every cell that a view reaches. It merges them in at once, as a thousand pawns bring thousands.
func (x *Cells) ActivateWithin(views []band.View) {
	x.activated = x.activated[:0]
	for i := range views {
		x.Reaching(views[i].Cell, &views[i].Outer, func(c *components.Cell) {
			if !c.Active {
				c.Active = true
				x.activated = append(x.activated, cellEntry{c.ID, c.Entity})
			}
		})
	}
	x.active = x.active.merge(x.activated)
}
