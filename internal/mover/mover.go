// Package mover moves an upright capsule as a game's character controller does. It steps up,
// sticks to the ground, slides along walls and off steep slopes, jumps and falls.
//
// A move is cut into strides of at most half the radius, so nothing is too thin to stop it. After each,
// the planes that the capsule has entered are gathered, deepest first, and solved together.
// Every question is one of distance to a surface, so the answer does not depend on how that is meshed.
package mover

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Shape is a body as the mover takes it.
type Shape struct {
	components.Body
	floor.Slope
	// Steepest is the rise of the steepest floor for each metre across, and JumpSpeed that of a jump as it starts.
	Steepest, JumpSpeed float64
	// SlopeSpeed is the fastest that it gains or loses height on foot: on the steepest floor, on stairs or on a ladder.
	SlopeSpeed float64
}

// ShapeOf fits the radius and the step to the height.
// A body with no radius was made before there was one, and gets the default capsule.
func ShapeOf(body components.Body) Shape {
	if usual := components.DefaultBody(); body.Radius == 0 {
		body.Radius = usual.Radius
		body.StepHeight = usual.StepHeight
		body.JumpHeight = usual.JumpHeight
		body.AirControl = usual.AirControl
	}
	sin, cos := geom.SinCos(geom.Radians(body.MaxSlope))
	body.Radius = min(body.Radius, body.Height/2)
	// A round foot rides over an edge that it meets at a floor's angle.
	body.StepHeight = max(min(body.StepHeight, body.Height/2), body.Radius*(1-cos))
	return Shape{
		Body:       body,
		Slope:      floor.SlopeOf(&body),
		Steepest:   sin / cos,
		JumpSpeed:  math.Sqrt(2 * body.Gravity * body.JumpHeight),
		SlopeSpeed: max(body.WalkSpeed*sin/cos, body.ClimbSpeed),
	}
}

// Movement is what a body carries from one tick to the next, but for where it is.
type Movement struct {
	Wish     geom.Vec2 `json:"wish"` // The velocity that it was told.
	Jumps    bool      `json:"jumps,omitzero"`
	Airborne bool      `json:"airborne,omitzero"`
	// Planted means that it has found the ground since it was put there.
	// FloorHeight is then the height of the last floor that it stood on.
	Planted     bool    `json:"planted,omitzero"`
	FloorHeight float64 `json:"foothold,omitzero"`
	// StepSurplus is the height by which steps have put it ahead of a body that goes at SlopeSpeed.
	StepSurplus float64 `json:"lead,omitzero"`
	// In the air, Takeoff is the velocity with which it left the ground, as AirAcceleration has changed it since,
	// and Rise its speed upward.
	Takeoff geom.Vec2 `json:"takeoff,omitzero"`
	Rise    float64   `json:"rise,omitzero"`
	// Drift is the sideways velocity of the moving floor that it left. It adds to the rest
	// until the body lands, or an overhang turns it down.
	Drift geom.Vec2 `json:"drift,omitzero"`
}

// State is a body. Only Feet and Movement decide what it does next.
type State struct {
	Feet geom.Vec3 // The capsule's lowest point.
	Movement
	Velocity geom.Vec3
	// On is the placement that the last tick put it on, or floor.Terrain. It is set if Stepped is.
	On      int32
	Stepped bool
}

// Mover moves bodies of one shape. It is for one goroutine.
type Mover struct {
	Shape
	faceCache
	ahead geom.Vec3 // Which way, and how far, to know more than is needed.
	// underground means that the body is too far below the terrain for that to be its floor.
	underground bool
	terrain     struct {
		at     geom.Vec2
		height float64
	}
}

// New returns a mover for a body on some ground.
func New(body components.Body, ground *floor.Ground) *Mover {
	m := &Mover{Shape: ShapeOf(body)}
	m.ground = ground
	m.own = map[geom.Group]*floor.FaceGroup{}
	m.Forget()
	return m
}

// Forget must be called when the ground has changed.
func (m *Mover) Forget() {
	m.forget()
	m.terrain.at.X = math.NaN()
}

// lookahead is the seconds of travel for which triangles are gathered at once.
const lookahead = 0.2

// Step advances a body, and reports whether it has landed.
func (m *Mover) Step(s *State, seconds float64) (landed bool) {
	m.checkUnderground(s.Feet)
	s.Stepped = false
	if !s.Airborne && !s.Planted {
		m.plant(s)
	}
	if s.Jumps && !s.Airborne && m.JumpSpeed > 0 {
		s.takeOff(m.JumpSpeed)
	}
	s.Jumps = false
	if s.Airborne {
		return m.fly(s, seconds)
	}
	m.run(s, seconds)
	return false
}

// run moves a body along the ground for a tick.
func (m *Mover) run(s *State, seconds float64) {
	m.ahead = s.Wish.Scale(lookahead).WithZ(0)
	from := s.Feet
	way := s.Wish.Scale(seconds)
	strides := m.strides(way.Length())
	normal := geom.Vec3{Z: 1}
	allowed := float64(max(m.SlopeSpeed, s.Wish.Length()*m.Steepest) * seconds)
	for i := 0; i < strides && !s.Airborne; i++ {
		before := *s
		floorNormal, moved := m.stride(s, way.Scale(1/float64(strides)))
		s.StepSurplus += s.Feet.Z - before.Feet.Z
		// Without this, stairs that are steeper than any floor would lift it faster than the proof assumes.
		if math.Abs(s.StepSurplus) > m.StepHeight+allowed && math.Abs(before.StepSurplus) > allowed {
			*s = before
			break
		}
		if moved {
			normal = floorNormal
		}
	}
	s.StepSurplus -= min(max(s.StepSurplus, -allowed), allowed)
	// A stair lifts a body in a jerk. Prediction wants the slope's rate.
	across := s.Feet.Sub(from).XY().Scale(1 / seconds)
	rise := 0 - across.Dot(normal.XY())/normal.Z
	s.Velocity = across.WithZ(min(max(rise, -m.ClimbSpeed), m.ClimbSpeed))
}

func (m *Mover) strides(length float64) int {
	if 2*length < m.Radius {
		return 1 // As in most ticks, which then need not wait for a division.
	}
	return 1 + int(geom.FloorToInt(2*length/m.Radius))
}

func (s *State) takeOff(rise float64) {
	s.Movement = Movement{Wish: s.Wish, Airborne: true, Takeoff: s.Wish, Rise: rise}
	s.Stepped = false
}

// plant fits a body that was put somewhere as a point: out of the walls, and on the floor if there is one.
func (m *Mover) plant(s *State) {
	m.ahead = geom.Vec3{}
	s.Planted = true
	s.FloorHeight = s.Feet.Z
	if footing, ok := m.fit(s.Feet, s.Feet.XY(), s.FloorHeight, max(m.StepHeight, m.Radius)); ok {
		s.FloorHeight = footing.FloorHeight
		s.take(&footing)
	}
}

// stride moves a body on the ground, unless it is blocked, and returns the normal of the floor.
func (m *Mover) stride(s *State, way geom.Vec2) (normal geom.Vec3, moved bool) {
	footing, ok := m.fit(s.Feet, s.Feet.XY().Add(way), s.FloorHeight, max(m.StepHeight, way.Length()*m.Steepest))
	if !ok {
		if _, stands := m.Support(s); !stands {
			s.takeOff(0)
		}
		return normal, false
	}
	s.take(&footing)
	return footing.Normal, footing.OnFloor && m.Holds(footing.Normal.Z)
}

func (s *State) take(footing *Footing) {
	s.Feet = footing.Feet
	if !footing.OnFloor {
		s.takeOff(0)
		return
	}
	s.FloorHeight = footing.FloorHeight
	s.On = footing.On
	s.Stepped = true
}

// Support returns what a body on the ground rests on, unless that has gone or moved.
func (m *Mover) Support(s *State) (placement int32, found bool) {
	const gap = 0.02
	m.checkUnderground(s.Feet)
	highest, walkable := m.rest(s.Feet.XY(), s.Feet.Z-gap, s.Feet.Z+m.Radius)
	if walkable.found && walkable.feet >= highest.feet-gap {
		highest = walkable
	}
	return highest.on, highest.found && math.Abs(highest.feet-s.Feet.Z) <= gap
}

// setColumn makes a box round the capsule's axis. To return one would copy it just as it is stored,
// which stalls the processor.
func (m *Mover) setColumn(box *geom.Box, at geom.Vec2, bottom, top float64) {
	box.Min = geom.Vec3{X: at.X - m.Radius, Y: at.Y - m.Radius, Z: bottom}
	box.Max = geom.Vec3{X: at.X + m.Radius, Y: at.Y + m.Radius, Z: top}
}
