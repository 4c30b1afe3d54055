package actors

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
)

// collisionIndex is the resource behind [Colliders]. It is brought up to date only when it is asked.
type collisionIndex struct {
	// mapOf gives the map of an index into Level.Cells. It is nil until the first question.
	mapOf func(cell int) *components.FloorMap
	// overhang is how far any cell's collision has reached out of it.
	overhang band.Reach

	// travels are those of each cell's solid animated actors, which count as collision all the time.
	travels map[components.CellID][]geom.Box

	moved   map[int32]*movedActor
	movedIn map[components.CellID][]*movedActor
	// outdated are the actors whose entries in moved may be wrong.
	outdated map[int32]struct{}
}

// movedActor is the collision of an actor that is not where it was authored.
type movedActor struct {
	authored, now geom.Box
	cell          components.CellID // With which it is solid.
}

func newCollisionIndex() collisionIndex {
	return collisionIndex{
		travels:  map[components.CellID][]geom.Box{},
		moved:    map[int32]*movedActor{},
		movedIn:  map[components.CellID][]*movedActor{},
		outdated: map[int32]struct{}{},
	}
}

func (x *collisionIndex) build(world *components.World) {
	switch {
	case world.FloorMap != nil:
		x.mapOf = world.FloorMap
	case world.Floors != nil:
		x.mapOf = floor.Maps(world.Floors, world.Level)
	default:
		x.mapOf = floor.Unmapped
	}
	for i := range world.Level.Cells {
		cell := &world.Level.Cells[i]
		x.allowFor(world.Level.Grid, cell.ID, cell.Bounds)
	}
}

// listTravels takes the animated actors that stream.
func (x *collisionIndex) listTravels(r *Records) {
	for i := range r.level.Animated {
		a := &r.level.Animated[i]
		if home := r.records[a.Actor].home; home >= 0 && !r.info(a.Actor).NoCollision {
			id := r.level.Cells[home].ID
			x.travels[id] = append(x.travels[id], a.Bounds)
		}
	}
}

// allowFor widens the overhang to something of a cell's.
func (x *collisionIndex) allowFor(grid components.Grid, id components.CellID, bounds geom.Box) {
	if bounds.Empty() {
		return
	}
	// A cell whose content reaches up is needed by a pawn above it.
	low := band.OffsetOf(id, grid.CellAt(bounds.Max))
	high := band.OffsetOf(id, grid.CellAt(bounds.Min))
	for axis := range 3 {
		x.overhang.Low[axis] = min(x.overhang.Low[axis], low[axis])
		x.overhang.High[axis] = max(x.overhang.High[axis], high[axis])
	}
}

// take removes an actor's entry, and returns it. It is nil if there was none.
func (x *collisionIndex) take(i int32) *movedActor {
	entry := x.moved[i]
	if entry == nil {
		return nil
	}
	delete(x.moved, i)
	x.movedIn[entry.cell] = slices.DeleteFunc(x.movedIn[entry.cell], func(m *movedActor) bool { return m == entry })
	if len(x.movedIn[entry.cell]) == 0 {
		delete(x.movedIn, entry.cell)
	}
	return entry
}

// refresh brings the index up to date. The order of the actors changes no answer.
func (q *Colliders) refresh() {
	x := q.index
	if x.mapOf == nil {
		x.build(q.run.World)
		x.listTravels(q.records)
	}
	if len(x.outdated) == 0 {
		return
	}
	for i := range x.outdated {
		q.refreshActor(i)
	}
	x.outdated = map[int32]struct{}{} // Clearing would cost as much as it ever held.
}

func (q *Colliders) refreshActor(i int32) {
	r, x := q.records, q.index
	entry := x.take(i)
	cell, visits := r.visiting[i]
	if !visits {
		// An attached actor may be moved by itself, and then stays with its home.
		home := r.records[i].home
		if home < 0 || !r.isMoved(i) {
			return
		}
		cell = q.cells.AuthoredEntity(home)
	}
	if entry == nil {
		entry = &movedActor{authored: q.authoredBounds(i)}
	}
	if entry.authored.Empty() {
		return
	}
	motion := r.authoredPose(i).motionTo(r.pose(i))
	entry.now = motion.Box(entry.authored)
	entry.cell = q.cells.Get(cell).ID
	x.moved[i] = entry
	x.movedIn[entry.cell] = append(x.movedIn[entry.cell], entry)
	x.allowFor(r.level.Grid, entry.cell, entry.now)
}

// authoredBounds are those of an actor's collision, in all the cells that have a piece of it.
func (q *Colliders) authoredBounds(actor int32) geom.Box {
	cells := q.records.level.Cells
	first, last := 0, len(cells)-1
	if home := int(q.records.records[actor].home); home >= 0 {
		first, last = home, home
	}
	box := geom.EmptyBox()
	for i := first; i <= last; i++ {
		nth, found := slices.BinarySearch(cells[i].Actors, actor)
		if !found {
			continue
		}
		if mapped := q.index.mapOf(i).Actors; nth < len(mapped) {
			box = box.Union(mapped[nth])
		} else {
			box = box.Union(cells[i].Bounds)
		}
	}
	return box
}
