package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// watchMargin is how far, in metres, a pawn may stray before the cells round it are looked at again.
const watchMargin = 4

// lateCells finds the cells near a pawn that are not solid, and holds the pawn for them. It needs no geometry.
type lateCells struct {
	run       *resource.Run
	events    *resource.Events
	stream    *streaming.Stream
	cells     *streaming.Cells
	colliders actors.Colliders
}

func newLateCells(store *ecs.World) lateCells {
	return lateCells{
		run:       ecs.GetResource[resource.Run](store),
		events:    ecs.GetResource[resource.Events](store),
		stream:    ecs.GetResource[streaming.Stream](store),
		cells:     ecs.GetResource[streaming.Cells](store),
		colliders: actors.NewColliders(store),
	}
}

// near returns at least the cells that are not solid and have collision in a box near a pawn, by id.
func (l *lateCells) near(p pawn, box *geom.Box) []ecs.Entity {
	if p.watchedVersion == l.stream.SolidVersion && encloses(&p.watched, box) {
		return p.notSolid
	}
	p.watched = box.Grow(watchMargin)
	p.watchedVersion = l.stream.SolidVersion
	p.notSolid = p.notSolid[:0]
	l.colliders.Near(p.watched, func(c *components.Cell) {
		if !c.Visible && l.colliders.Reaches(c, &p.watched) {
			p.notSolid = append(p.notSolid, c.Entity)
		}
	})
	return p.notSolid
}

func encloses(outer, inner *geom.Box) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
		outer.Max.X >= inner.Max.X && outer.Max.Y >= inner.Max.Y && outer.Max.Z >= inner.Max.Z
}

// isLate reports whether a cell is not solid yet. One that a command keeps from being Full is not late, since waiting would not change that.
func (l *lateCells) isLate(c *components.Cell) bool {
	if c.Visible {
		return false
	}
	if only := l.stream.Only; only != nil {
		return only.Has(c)
	}
	return c.Forced != components.ShowProxy
}

// holdFor keeps a pawn off a late cell, and has that loaded whatever the bands and the budgets say.
func (l *lateCells) holdFor(p pawn, c *components.Cell) {
	l.stream.AddPin(streaming.Pin{Pawn: p.Name, Cell: c.ID})
	if p.Held {
		return
	}
	p.Held = true
	p.HeldForFloor = true
	p.HeldAt = l.run.Tick
	held := p.holdEvent(components.PawnHeld)
	held.Cell = c.ID
	l.events.Emit(held)
}
