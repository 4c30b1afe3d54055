package state

import (
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
)

// Cells is the resource that finds cells. Systems look only at the active ones,
// so that a tick costs the same however large the level is.
type Cells struct {
	authored []ecs.Entity // Parallel to Level.Cells.
	ordered  cellIndex    // Bare ones too.
	active   cellIndex    // Those that hold, show or are wanted for anything.
	showing  map[components.Presentation]int

	states  *ecs.Map[Cell]
	outward *ecs.Map[components.Cell]
	proxies *ecs.Map[components.Proxy]
	both    *ecs.Map2[components.Cell, Cell]
	store   *ecs.World
	run     *Run
	stream  *Stream
	events  *Events
	woken   []cellEntry // Room for ActivateWithin.
}

// cellIndex is sorted by id.
type cellIndex []cellEntry

type cellEntry struct {
	id     components.CellID
	entity ecs.Entity
}

func (x cellIndex) search(id components.CellID) (int, bool) {
	return slices.BinarySearchFunc(x, id, func(e cellEntry, id components.CellID) int { return e.id.Compare(id) })
}

// from returns the cells from an id on. It looks near the front first, where the next row is.
func (x cellIndex) from(id components.CellID) cellIndex {
	const row = 16
	front := x
	if len(x) > row && x[row].id.Compare(id) >= 0 {
		front = x[:row]
	}
	i, _ := front.search(id)
	return x[i:]
}

func newCells(s *State) Cells {
	level := s.Run.World.Level
	t := Cells{
		authored: make([]ecs.Entity, len(level.Cells)), ordered: make(cellIndex, len(level.Cells)), showing: map[components.Presentation]int{},
		states: ecs.NewMap[Cell](s.Store), outward: ecs.NewMap[components.Cell](s.Store), proxies: ecs.NewMap[components.Proxy](s.Store),
		both: ecs.NewMap2[components.Cell, Cell](s.Store), store: s.Store, run: &s.Run, stream: &s.Stream, events: &s.Events,
	}
	entities, outward, states := t.both.NewBatch(len(level.Cells))
	for i, e := range entities {
		info := &level.Cells[i]
		outward[i].ID, states[i].Info, states[i].entity = info.ID, info, e
		t.authored[i], t.ordered[i] = e, cellEntry{info.ID, e}
	}
	return t
}

// Authored returns the cell with an index into Level.Cells.
func (t *Cells) Authored(i int32) *Cell { return t.states.Get(t.authored[i]) }

// Get returns the component of a cell.
func (t *Cells) Get(e ecs.Entity) *Cell { return t.states.Get(e) }

// Pack returns a package.
func (t *Cells) Pack(id PackID) Pack { return t.states.Get(id.entity).Pack(id.IsProxy) }

// Active yields the active cells by id. Activate none meanwhile.
func (t *Cells) Active() iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		for _, e := range t.active {
			if !yield(t.states.Get(e.entity)) {
				return
			}
		}
	}
}

// packs yields every package, each found afresh.
func (t *Cells) packs(yield func(Pack) bool) {
	for _, e := range t.ordered {
		if !yield(t.Pack(PackID{e.entity, false})) || !yield(t.Pack(PackID{e.entity, true})) {
			return
		}
	}
}

// Find returns nil if there is no such cell.
func (t *Cells) Find(id components.CellID) *Cell {
	if i, ok := t.ordered.search(id); ok {
		return t.states.Get(t.ordered[i].entity)
	}
	return nil
}

// findOrAdd makes a bare cell where the level has none, which is a structural change.
func (t *Cells) findOrAdd(id components.CellID) *Cell {
	i, ok := t.ordered.search(id)
	if !ok {
		e := t.both.New(components.Cell{ID: id}, Cell{Info: &components.CellInfo{ID: id, Bounds: geom.EmptyBox()}, bare: true})
		t.states.Get(e).entity, t.ordered = e, slices.Insert(t.ordered, i, cellEntry{id, e})
	}
	return t.states.Get(t.ordered[i].entity)
}

// Selected returns the cells with content that a command names.
func (t *Cells) Selected(cells components.Cells) (found []*Cell) {
	first := cells.ID
	if cells.Slice {
		first.X, first.Y = -1<<31, -1<<31
	}
	for rest := t.ordered.from(first); len(rest) > 0 && cells.Has(rest[0].id); rest = rest[1:] {
		if c := t.states.Get(rest[0].entity); c.HasContent() {
			found = append(found, c)
		}
	}
	return found
}

// Activate reports whether the cell was not active before.
func (t *Cells) Activate(c *Cell) bool {
	if c.active {
		return false
	}
	i, _ := t.active.search(c.Info.ID)
	c.active, t.active = true, slices.Insert(t.active, i, cellEntry{c.Info.ID, c.entity})
	return true
}

// ActivateWithin activates every cell that a view reaches. It merges them in at once, as a thousand pawns bring thousands.
func (t *Cells) ActivateWithin(views []band.View) {
	t.woken = t.woken[:0]
	for i := range views {
		t.Within(views[i].Cell, &views[i].Outer, func(c *Cell) {
			if !c.active {
				c.active, t.woken = true, append(t.woken, cellEntry{c.Info.ID, c.entity})
			}
		})
	}
	slices.SortFunc(t.woken, func(a, b cellEntry) int { return a.id.Compare(b.id) })
	unmoved := len(t.active)
	t.active = append(t.active, t.woken...)
	for i, entry := range slices.Backward(t.woken) {
		at, _ := t.active[:unmoved].search(entry.id)
		copy(t.active[at+i+1:], t.active[at:unmoved])
		t.active[at+i], unmoved = entry, at
	}
}

// Within visits the cells round a centre, leaping over the rest of each row and slice.
func (t *Cells) Within(center components.CellID, r *band.Reach, visit func(*Cell)) {
	corner := components.CellID{X: center.X + int32(r.Low[0]), Y: center.Y + int32(r.Low[1]), Z: center.Z + int32(r.Low[2])}
	for rest := t.ordered.from(corner); len(rest) > 0; {
		id := rest[0].id
		switch o := band.OffsetOf(id, center); {
		case o[2] > r.High[2]:
			return
		case o[1] > r.High[1]:
			rest = rest.from(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z + 1})
		case o[1] < r.Low[1]:
			rest = rest.from(components.CellID{X: corner.X, Y: corner.Y, Z: id.Z})
		case o[0] > r.High[0]:
			rest = rest.from(components.CellID{X: corner.X, Y: id.Y + 1, Z: id.Z})
		case o[0] < r.Low[0]:
			rest = rest.from(components.CellID{X: corner.X, Y: id.Y, Z: id.Z})
		default:
			visit(t.states.Get(rest[0].entity))
			rest = rest[1:]
		}
	}
}

// Prune drops from the active cells those at rest. It forgets a bare one, so that
// those which an actor is carried through do not pile up.
func (t *Cells) Prune() {
	t.active = slices.DeleteFunc(t.active, func(e cellEntry) bool {
		c := t.states.Get(e.entity)
		if !c.atRest(t.run.World.Mode) {
			return false
		}
		if c.active, c.WantLevel = false, 0; !c.HasContent() {
			i, _ := t.ordered.search(e.id)
			t.ordered = slices.Delete(t.ordered, i, i+1)
			t.store.Remove(e.entity)
		}
		return true
	})
}

func (t *Cells) removeAll() {
	for _, e := range t.ordered {
		if c := t.states.Get(e.entity); c.Proxy.State == Resident {
			t.store.Remove(c.proxyEntity)
		}
		t.store.Remove(e.entity)
	}
}

// Status returns one cell, if it has content.
func (t *Cells) Status(id components.CellID) (components.CellStatus, bool) {
	if c := t.Find(id); c != nil && c.listed() {
		return c.status(t.stream), true
	}
	return components.CellStatus{}, false
}

// Statuses returns the cells with content, by id.
func (t *Cells) Statuses() []components.CellStatus {
	statuses := make([]components.CellStatus, 0, len(t.ordered))
	for _, e := range t.ordered {
		if c := t.states.Get(e.entity); c.listed() {
			statuses = append(statuses, c.status(t.stream))
		}
	}
	return statuses
}

// ActiveStatuses yields, by id, the cells that are shown, wanted or changing.
func (t *Cells) ActiveStatuses(yield func(components.CellStatus) bool) {
	for c := range t.Active() {
		if c.listed() && !c.atRest(t.run.World.Mode) && !yield(c.status(t.stream)) {
			return
		}
	}
}
