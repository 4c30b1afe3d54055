package actors

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Cylinder is an upright cylinder, given by the box round it and its circle.
type Cylinder struct {
	Box    geom.Box
	Middle geom.Vec2
	Radius float64
}

func (c *Cylinder) touches(box *geom.Box) bool {
	if !floor.Touch(&c.Box, box) {
		return false
	}
	gap := geom.Vec2{
		X: max(box.Min.X-c.Middle.X, c.Middle.X-box.Max.X, 0),
		Y: max(box.Min.Y-c.Middle.Y, c.Middle.Y-box.Max.Y, 0),
	}
	return gap.Length() <= c.Radius
}

// Colliders answers where each cell may have collision: in its map, round its moved actors and along its
// animated ones' travel. It needs no geometry.
type Colliders struct {
	run     *resource.Run
	cells   *streaming.Cells
	records *Records
	index   *collisionIndex
}

// NewColliders finds its resources in a store.
func NewColliders(store *ecs.World) Colliders {
	return Colliders{
		run:     ecs.GetResource[resource.Run](store),
		cells:   ecs.GetResource[streaming.Cells](store),
		records: ecs.GetResource[Records](store),
		index:   ecs.GetResource[collisionIndex](store),
	}
}

// CellOf returns the cell with which some collision is solid, or the zero Entity if it never streams.
func (q *Colliders) CellOf(owner *components.Owner) ecs.Entity {
	if owner.Cell == components.Persistent {
		return ecs.Entity{}
	}
	if cell, visits := q.records.visiting[owner.Actor]; visits {
		return cell
	}
	return q.cells.AuthoredEntity(owner.Cell)
}

// Near visits, by id, the cells that could have anything in a box.
func (q *Colliders) Near(box geom.Box, visit func(*components.Cell)) {
	q.refresh()
	grid := q.run.World.Level.Grid
	corner := grid.CellAt(box.Min)
	reach := q.index.overhang
	for axis, cells := range band.OffsetOf(grid.CellAt(box.Max), corner) {
		reach.High[axis] += cells
	}
	q.cells.Within(corner, &reach, visit)
}

// Reaches goes by a cell's bounds alone, so that no map is made for one that is only near. Call it from [Colliders.Near].
func (q *Colliders) Reaches(c *components.Cell, box *geom.Box) bool {
	touches := func(m *movedActor) bool { return floor.Touch(&m.now, box) }
	return floor.Touch(&c.Info.Bounds, box) || slices.ContainsFunc(q.index.movedIn[c.ID], touches)
}

// Touches reports whether a cell may have collision in a cylinder.
func (q *Colliders) Touches(c *components.Cell, space *Cylinder) bool {
	q.refresh()
	touches := func(m *movedActor) bool { return space.touches(&m.now) }
	return q.touchesAuthored(c, space) || slices.ContainsFunc(q.index.movedIn[c.ID], touches)
}

func (q *Colliders) touchesAuthored(c *components.Cell, space *Cylinder) bool {
	if !c.Authored || !space.touches(&c.Info.Bounds) {
		return false
	}
	if slices.ContainsFunc(q.index.travels[c.ID], func(travel geom.Box) bool { return space.touches(&travel) }) {
		return true
	}
	level := q.run.World.Level
	i, _ := level.FindCell(c.ID)
	voxels := q.index.mapOf(i)
	if len(voxels.Actors) == 0 {
		// With no map, all its bounds count.
		return slices.ContainsFunc(c.Info.Actors, func(actor int32) bool { return !level.Actors[actor].NoCollision })
	}
	return space.touches(&voxels.Bounds) && voxels.Touches(space.Box)
}
