package pawns

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

// isAmongAnimated reports whether an animated actor could come within a pawn's reach in this tick.
func (q *contacts) isAmongAnimated(p pawn) bool {
	if q.ground.Clock == nil {
		return false
	}
	m := &p.movement
	speed := m.Wish.Length() + m.Takeoff.Length() + m.Drift.Length() + math.Abs(m.Rise) + q.shape.JumpSpeed
	speed += float64(q.shape.Gravity * q.run.TickSeconds)
	// A slope or a slide can turn a speed into more of another, and the mover feels round it by a step and a radius.
	reach := float64(speed*q.run.TickSeconds*(1+q.shape.Steepest)) + q.shape.StepHeight + q.shape.Height + floor.Reach
	return q.ground.AnimatedNear(q.shape.Swept(p.Position.Sub(p.unchecked), p.Position).Grow(reach))
}

// stands reports whether a pawn is a body on the ground.
func (p pawn) stands() bool { return p.embodied && p.movement.Planted && !p.movement.Airborne }

// carriedBy returns the way that an animated floor takes a standing body in this tick.
func (q *contacts) carriedBy(p pawn) (way geom.Vec3) {
	if !p.stands() || !q.isAmongAnimated(p) {
		return way
	}
	return q.moverOf(p).CarriedBy(q.run.World.Level, p.Position, q.run.TickSeconds)
}

// rideHeld carries a body that the guard holds, since its floor does not wait. Only a late wall keeps it back.
func (s *Motion) rideHeld(p pawn) {
	way := s.contacts.carriedBy(p)
	if way == (geom.Vec3{}) {
		return
	}
	body := mover.State{Feet: p.Position, Movement: p.movement}
	s.contacts.moverOf(p).Carry(&body, way)
	if s.heldBeforeWall(p, body.Feet) {
		return
	}
	s.place(p, body.Feet)
	p.movement = body.Movement
	if p.Motion == components.Still {
		p.Velocity = way.Scale(1 / s.run.TickSeconds)
	}
}
