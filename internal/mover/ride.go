package mover

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// CarriedBy returns the way that an animated floor takes a standing body in the ground's tick, which lasts some seconds.
// It looks at what the body stood on a tick before, so there is nothing to keep or to save.
func (m *Mover) CarriedBy(level *components.Level, feet geom.Vec3, seconds float64) (way geom.Vec3) {
	ground := m.ground
	m.Forget()
	ground.Rewind++
	on, found := m.Support(&State{Feet: feet})
	ground.Rewind--
	m.Forget()
	if !found || !ground.IsAnimated(on) {
		return way
	}
	actor := ground.Owner(on).Actor
	tick := *ground.Clock - ground.Rewind
	before, now := ground.MotionAt(actor, tick-1), ground.MotionAt(actor, tick)
	if before == now {
		return way
	}
	back, _ := before.Inverse()
	way = now.Point(back.Point(feet)).Sub(feet)
	animated := level.FindAnimated(actor)
	if isJump(animated, way, seconds) {
		return geom.Vec3{}
	}
	return withinSpeeds(way, animated.Speeds, seconds)
}

// withinSpeeds cuts a way down to what a platform's top speeds allow, since the proof goes by those. A rider's way can
// be longer at a step key that is too small for isJump, or where the body's middle is past the edge of what turns.
func withinSpeeds(way geom.Vec3, top components.Speeds, seconds float64) geom.Vec3 {
	const rounding = 1e-6
	most := func(speed float64) float64 { return float64(speed*seconds) + rounding }
	rise := min(max(way.Z, -most(top.Down)), most(top.Up))
	return atMost(way.XY(), most(top.Around)).WithZ(rise)
}

// isJump reports whether an actor has gone further than its top speeds allow, as at a step key or at the end of an
// open loop. That leaves a rider behind.
func isJump(a *components.Animated, way geom.Vec3, seconds float64) bool {
	fastest := float64((a.Speeds.Around + max(a.Speeds.Up, a.Speeds.Down)) * seconds)
	// The body's middle may be past the edge of what turns, and a loop's ends may differ by rounding.
	return way.Length() > float64(1.5*fastest)+1e-3
}

// StepCarried is Step for a body whose floor takes it some way in the same tick.
func (m *Mover) StepCarried(s *State, carried geom.Vec3, seconds float64) (landed bool) {
	if carried == (geom.Vec3{}) {
		return m.Step(s, seconds)
	}
	m.Carry(s, carried)
	landed = m.Step(s, seconds)
	if s.Airborne {
		s.Leave(carried.Scale(1 / seconds))
	}
	return landed
}

// Carry moves a body with the animated floor that it stands on, which has moved already.
// What is not animated stops it, so that a wall scrapes it off. The next step settles it among the rest.
func (m *Mover) Carry(s *State, way geom.Vec3) {
	from := s.Feet
	isFixed := func(placement int32) bool { return !m.ground.IsAnimated(placement) }
	m.checkUnderground(from)
	if _, met := m.MeetsWall(from, from.Add(way), isFixed); !met {
		s.Feet = from.Add(way)
		s.FloorHeight += way.Z
		return
	}
	strides := m.strides(way.Length())
	for range strides {
		s.Feet, _, _ = m.slide(s.Feet, way.Scale(1/float64(strides)))
	}
	s.FloorHeight += s.Feet.Z - from.Z
}

// Leave gives a body that has just left a moving floor that floor's velocity.
func (s *State) Leave(velocity geom.Vec3) {
	s.Drift = velocity.XY().Add(geom.Vec2{}) // Adding zero turns -0, which a save drops, into 0.
	s.Rise += velocity.Z
}
