package actors

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// relocation follows an actor that has moved, come or gone: its collision goes with it, and it joins the cell where it is.
type relocation struct {
	stream    *streaming.Stream
	cells     *streaming.Cells
	records   *Records
	ground    *floor.Ground
	collision *collisionIndex
}

func newRelocation(store *ecs.World) relocation {
	return relocation{
		stream:    ecs.GetResource[streaming.Stream](store),
		cells:     ecs.GetResource[streaming.Cells](store),
		records:   ecs.GetResource[Records](store),
		ground:    ecs.GetResource[floor.Ground](store),
		collision: ecs.GetResource[collisionIndex](store),
	}
}

// relocate returns the cell that the actor now visits, or nil if it streams as it was authored.
func (s *relocation) relocate(i int32) *components.Cell {
	s.moveCollision(i)
	r := s.records
	var cell *components.Cell
	var now ecs.Entity
	if s.isVisitor(i) {
		cell = s.cells.FindOrAdd(r.level.Grid.CellAt(r.pose(r.root(i)).Position))
		now = cell.Entity
	}
	before := r.visiting[i]
	if now == before {
		return cell
	}
	if !before.IsZero() {
		s.leave(i, s.cells.Get(before))
	}
	if cell != nil {
		s.join(i, cell)
	}
	s.stream.CellsChanged()
	return cell
}

func (s *relocation) moveCollision(i int32) {
	r := s.records
	if r.records[i].home != homePersistent && !r.info(i).NoCollision {
		s.collision.outdated[i] = struct{}{}
	}
	switch animated := r.level.FindAnimated(i); {
	case r.isMoved(i) && !r.isSpawned(i):
		s.ground.Shift(i, r.authoredPose(i).motionTo(r.pose(i)))
	case animated != nil:
		s.ground.Animate(i, animated.Bounds)
		r.playing[i] = struct{}{}
	default:
		s.ground.PutBack(i)
	}
}

// isVisitor reports whether an actor belongs to the cell where it is now, and not to those of the level.
func (s *relocation) isVisitor(i int32) bool {
	r := s.records
	if r.isDestroyed(i) || r.records[i].home == homePersistent {
		return false
	}
	return r.isSpawned(i) || r.isMoved(r.root(i))
}

func (s *relocation) join(i int32, cell *components.Cell) {
	r := s.records
	if cell.Visitors == 0 {
		r.visitors[cell.Entity] = &sortedSet{}
	}
	r.visitors[cell.Entity].add(i)
	r.visiting[i] = cell.Entity
	cell.Visitors++
}

func (s *relocation) leave(i int32, cell *components.Cell) {
	r := s.records
	r.visitors[cell.Entity].remove(i, r.byName)
	delete(r.visiting, i)
	cell.Visitors--
	if cell.Visitors == 0 {
		delete(r.visitors, cell.Entity)
	}
	s.cells.Activate(cell) // It may have lost its last content.
}
