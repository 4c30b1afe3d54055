package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/actors"
)

// contacts answers, by the level's geometry, what a pawn touches and whether that is solid.
type contacts struct {
	run     *resource.Run
	ground  *floor.Ground
	records *actors.Records
	shape   *mover.Shape
	late    lateCells
}

func newContacts(store *ecs.World) contacts {
	return contacts{
		run:     ecs.GetResource[resource.Run](store),
		ground:  ecs.GetResource[floor.Ground](store),
		records: ecs.GetResource[actors.Records](store),
		shape:   ecs.GetResource[mover.Shape](store),
		late:    newLateCells(store),
	}
}

// version changes whenever any collision may have moved, come or gone. It is never 0.
func (q *contacts) version() int64 { return q.records.Version + q.ground.PropsVersion() }

// moverOf returns what moves a pawn's body over the ground as it now is.
func (q *contacts) moverOf(p pawn) *mover.Mover {
	if p.mover == nil {
		p.mover = mover.New(q.run.World.Body, q.ground)
	} else if p.moverVersion != q.version() {
		p.mover.Forget()
	}
	p.moverVersion = q.version()
	if p.moverTick != q.run.Tick && q.isAmongAnimated(p) {
		p.mover.Forget()
		p.moverTick = q.run.Tick
	}
	return p.mover
}

// cellOf returns the cell with which some collision is solid. It is nil if that never streams.
func (q *contacts) cellOf(owner *components.Owner) *components.Cell {
	cell := q.late.colliders.CellOf(owner)
	if cell.IsZero() {
		return nil
	}
	return q.late.cells.Get(cell)
}

// noteFloor notes what a pawn stands on, which may be nothing.
func (q *contacts) noteFloor(p pawn, owner *components.Owner) {
	p.floor = owner
	p.floorVersion = q.version()
	p.floorCell = ecs.Entity{}
	if owner != nil {
		p.floorCell = q.late.colliders.CellOf(owner)
	}
}

// firstWall returns the first wall or ceiling on a straight way that is in a cell which counts. No solid cell does.
func (q *contacts) firstWall(p pawn, from, to geom.Vec3, counts func(*components.Cell) bool) (mover.Meeting, bool) {
	if q.run.World.Floors == nil || q.isClear(p, &from) && q.isClear(p, &to) {
		return mover.Meeting{}, false
	}
	swept := q.shape.Swept(from, to)
	if len(q.late.near(p, &swept)) == 0 {
		return mover.Meeting{}, false
	}
	return q.moverOf(p).MeetsWall(from, to, func(placement int32) bool {
		c := q.cellOf(q.ground.Owner(placement))
		return c != nil && counts(c)
	})
}

// isClear reports whether a pawn is known to have nothing near that is not solid, with its feet at a point. It is quick, for every tick.
func (q *contacts) isClear(p pawn, feet *geom.Vec3) bool {
	if p.watchedVersion != q.late.stream.SolidVersion || len(p.notSolid) > 0 {
		return false
	}
	box := &p.watched
	side := q.shape.Radius + mover.Graze
	return feet.X-side >= box.Min.X && feet.X+side <= box.Max.X &&
		feet.Y-side >= box.Min.Y && feet.Y+side <= box.Max.Y &&
		feet.Z-mover.Graze >= box.Min.Z && feet.Z+q.shape.Height+mover.Graze <= box.Max.Z
}
