package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
	"github.com/staffa-sim/staffa/internal/mover"
)

// walls finds, by the level's geometry, the walls and ceilings that a pawn meets while they are not solid.
type walls struct {
	run    *state.Run
	pawns  *state.Pawns
	ground *floor.Ground
	actors *state.Actors
	cells  *state.Cells
	guard  *state.Guard
}

// met returns the first on a straight way. With late, it passes over the cells for which the guard does not wait.
func (w *walls) met(p state.Pawn, from, to geom.Vec3, late bool) (mover.Meeting, bool) {
	if w.run.World.Floors == nil || w.guard.Clear(p.Footing, &from) && w.guard.Clear(p.Footing, &to) {
		return mover.Meeting{}, false
	}
	swept := w.guard.Shape.Swept(from, to)
	if len(w.guard.Unsolid(p, &swept)) == 0 {
		return mover.Meeting{}, false
	}
	return w.pawns.Mover(p).MeetsWall(from, to, func(placement int32) bool {
		cell := w.actors.CellOf(w.ground.Owner(placement))
		if cell.IsZero() {
			return false
		}
		c := w.cells.Get(cell)
		return c.Shown != components.ShowFull && (!late || w.guard.Late(c))
	})
}

// blocked holds a pawn, if the guard is on, in place of a move that would meet a late wall or ceiling.
func (s *motion) blocked(p state.Pawn, to geom.Vec3) bool {
	if !s.run.Settings.HoldForFloor {
		return false
	}
	meeting, met := s.met(p, p.Position, to, true)
	return met && s.guarded(p, s.ground.Owner(meeting.Placement))
}

// checkWalls reports the first touch of a wall or a ceiling that is not solid. A pawn that
// has fallen through a floor is inside that floor's sides, which is no news.
func (s *footing) checkWalls(p state.Pawn, sunk bool) {
	from := p.Position.Sub(p.Travel)
	p.Travel = geom.Vec3{}
	if p.Held {
		return
	}
	meeting, met := s.met(p, from, p.Position, false)
	if met && !p.InWall && !sunk {
		s.events.Emit(s.event(components.PassedThrough, p, meeting.Point, s.ground.Owner(meeting.Placement)))
	}
	p.InWall = met
}
