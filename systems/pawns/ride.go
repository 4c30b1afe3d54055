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
// It looks at what the body stood on a tick ago, so there is nothing to keep or to save.
func (q *contacts) carriedBy(p pawn) (way geom.Vec3) {
	if !p.stands() || !q.isAmongAnimated(p) {
		return way
	}
	m := q.moverOf(p)
	m.Forget()
	q.ground.Rewind = 1
	on, found := m.Support(&mover.State{Feet: p.Position})
	q.ground.Rewind = 0
	m.Forget()
	if !found || !q.ground.IsAnimated(on) {
		return way
	}
	actor := q.ground.Owner(on).Actor
	before, now := q.ground.MotionAt(actor, q.run.Tick-1), q.ground.MotionAt(actor, q.run.Tick)
	if before == now {
		return way
	}
	back, _ := before.Inverse()
	way = now.Point(back.Point(p.Position)).Sub(p.Position)
	if q.isJump(actor, way) {
		return geom.Vec3{}
	}
	return way
}

// isJump reports whether an actor has gone further than its top speeds allow, as at a step key or at the end of an
// open loop. That leaves a rider behind, so no body moves faster than the proof assumes.
func (q *contacts) isJump(actor int32, way geom.Vec3) bool {
	speeds := q.run.World.Level.FindAnimated(actor).Speeds
	fastest := float64((speeds.Around + max(speeds.Up, speeds.Down)) * q.run.TickSeconds)
	// The body's middle may be past the edge of what turns, and a loop's ends may differ by rounding.
	return way.Length() > float64(1.5*fastest)+1e-3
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
