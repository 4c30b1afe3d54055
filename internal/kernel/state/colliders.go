package state

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Way is all that a pawn may soon touch: an upright cylinder, and the box round it.
type Way struct {
	Box    geom.Box
	Middle geom.Vec2
	Radius float64
}

func (w *Way) meets(box *geom.Box) bool {
	if !floor.Touch(&w.Box, box) {
		return false
	}
	gap := geom.Vec2{
		X: max(box.Min.X-w.Middle.X, w.Middle.X-box.Max.X, 0),
		Y: max(box.Min.Y-w.Middle.Y, w.Middle.Y-box.Max.Y, 0),
	}
	return gap.Length() <= w.Radius
}

// Colliders knows, with no geometry, where each cell may have collision: in its map, and round its moved actors.
type Colliders struct {
	maps     func(cell int) *components.FloorMap
	overhang *band.Reach // How far any cell's collision has reached out of it. Both are nil until they are needed.

	moved   map[int32]*movedActor
	movedIn map[components.CellID][]*movedActor
	// changed are the actors whose entries in moved are out of date.
	changed map[int32]struct{}

	run     *Run
	cells   *Cells
	records *Records
}

// movedActor is the collision of an actor that is not where it was authored.
type movedActor struct {
	authored, now geom.Box
	cell          components.CellID // With which it is solid.
}

func newColliders(s *State) Colliders {
	return Colliders{
		moved: map[int32]*movedActor{}, movedIn: map[components.CellID][]*movedActor{}, changed: map[int32]struct{}{},
		run: &s.Run, cells: &s.Cells, records: &s.Records,
	}
}

// noteActor follows a change to where an actor is, or whether it is.
func (t *Colliders) noteActor(i int32) {
	streams := t.records.records[i].home != homePersistent
	if streams && !t.records.info(i).NoCollision {
		t.changed[i] = struct{}{}
	}
}

// refresh brings all up to date. The order of the actors changes no answer.
func (t *Colliders) refresh() {
	if t.overhang == nil {
		t.prepare()
	}
	if len(t.changed) == 0 {
		return
	}
	for i := range t.changed {
		t.follow(i)
	}
	t.changed = map[int32]struct{}{} // Clearing would cost as much as it ever held.
}

func (t *Colliders) prepare() {
	world := t.run.World
	switch {
	case world.FloorMap != nil:
		t.maps = world.FloorMap
	case world.Floors != nil:
		t.maps = floor.Maps(world.Floors, world.Level)
	default:
		t.maps = floor.Unmapped
	}
	t.overhang = &band.Reach{}
	for i := range world.Level.Cells {
		t.allowFor(world.Level.Cells[i].ID, world.Level.Cells[i].Bounds)
	}
}

// allowFor widens the overhang to something of a cell's.
func (t *Colliders) allowFor(id components.CellID, bounds geom.Box) {
	if bounds.Empty() {
		return
	}
	// A cell whose content reaches up is needed by a pawn above it.
	grid := t.run.World.Level.Grid
	low, high := band.OffsetOf(id, grid.CellAt(bounds.Max)), band.OffsetOf(id, grid.CellAt(bounds.Min))
	for axis := range 3 {
		t.overhang.Low[axis] = min(t.overhang.Low[axis], low[axis])
		t.overhang.High[axis] = max(t.overhang.High[axis], high[axis])
	}
}

// follow brings one actor's entry up to date.
func (t *Colliders) follow(i int32) {
	records, entry := t.records, t.moved[i]
	if entry != nil {
		delete(t.moved, i)
		t.movedIn[entry.cell] = slices.DeleteFunc(t.movedIn[entry.cell], func(m *movedActor) bool { return m == entry })
		if len(t.movedIn[entry.cell]) == 0 {
			delete(t.movedIn, entry.cell)
		}
	}
	// An attached actor may be moved by itself, and then stays with its home.
	host, lodges := records.hosts[i]
	home := records.records[i].home
	if !lodges && (home < 0 || !records.moved(i)) {
		return
	}
	if !lodges {
		host = t.cells.authored[home]
	}
	if entry == nil {
		entry = &movedActor{authored: t.authoredBounds(i)}
	}
	if entry.authored.Empty() {
		return
	}
	shift := records.authoredPose(i).shiftTo(records.pose(i))
	entry.now, entry.cell = shift.Box(entry.authored), t.cells.Get(host).Info.ID
	t.moved[i] = entry
	t.movedIn[entry.cell] = append(t.movedIn[entry.cell], entry)
	t.allowFor(entry.cell, entry.now)
}

// authoredBounds are those of an actor's collision, in all the cells that have a piece of it.
func (t *Colliders) authoredBounds(actor int32) geom.Box {
	cells := t.run.World.Level.Cells
	first, last := 0, len(cells)-1
	if home := int(t.records.records[actor].home); home >= 0 {
		first, last = home, home
	}
	box := geom.EmptyBox()
	for i := first; i <= last; i++ {
		nth, found := slices.BinarySearch(cells[i].Actors, actor)
		switch {
		case !found:
		case nth < len(t.maps(i).Actors):
			box = box.Union(t.maps(i).Actors[nth])
		default:
			box = box.Union(cells[i].Bounds)
		}
	}
	return box
}

// near visits, by id, the cells that could have anything in a box.
func (t *Colliders) near(box geom.Box, visit func(*Cell)) {
	t.refresh()
	grid, reach := t.run.World.Level.Grid, *t.overhang
	corner := grid.CellAt(box.Min)
	for axis, cells := range band.OffsetOf(grid.CellAt(box.Max), corner) {
		reach.High[axis] += cells
	}
	t.cells.Within(corner, &reach, visit)
}

// reaches goes by bounds alone, so that no map is made for a cell that is only near.
func (t *Colliders) reaches(c *Cell, box *geom.Box) bool {
	overlaps := func(m *movedActor) bool { return floor.Touch(&m.now, box) }
	return floor.Touch(&c.Info.Bounds, box) || slices.ContainsFunc(t.movedIn[c.Info.ID], overlaps)
}

// InWay reports whether a cell may have collision in a way.
func (t *Colliders) InWay(c *Cell, way *Way) bool {
	t.refresh()
	meets := func(m *movedActor) bool { return way.meets(&m.now) }
	return t.authoredIn(c, way) || slices.ContainsFunc(t.movedIn[c.Info.ID], meets)
}

func (t *Colliders) authoredIn(c *Cell, way *Way) bool {
	if c.bare || !way.meets(&c.Info.Bounds) {
		return false
	}
	level := t.run.World.Level
	i, _ := level.FindCell(c.Info.ID)
	m := t.maps(i)
	if len(m.Actors) == 0 {
		return slices.ContainsFunc(c.Info.Actors, func(actor int32) bool { return !level.Actors[actor].NoCollision })
	}
	return way.meets(&m.Bounds) && m.Touches(way.Box)
}
