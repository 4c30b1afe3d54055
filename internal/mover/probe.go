package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Around appends all that a body with its feet in a box could touch, and makes the questions about there quick.
func (m *Mover) Around(facets []floor.Facet, feet geom.Box) []floor.Facet {
	m.Focus(feet)
	box := feet.Grow(m.Radius + m.StepHeight)
	box.Max.Z += m.Height
	m.each(&box, func(f *floor.Facet) bool {
		facets = append(facets, *f)
		return true
	})
	return facets
}

// Focus makes the questions quick that are about a body with its feet in a box.
func (m *Mover) Focus(feet geom.Box) {
	box := feet.Grow(float64(2*m.Radius) + m.StepHeight)
	box.Max.Z += m.Height
	m.learn(box)
}

// WalksTo reports whether a body on the ground gets to a stance nearby, without leaving the ground.
func (m *Mover) WalksTo(s *State, to geom.Vec3) bool {
	m.noteDepth(s.Feet)
	pace, short := float64(0.75*m.Radius), min(m.Radius/4, m.StepHeight/m.Steepest)
	for before := math.Inf(1); !s.Airborne; {
		way := to.Sub(s.Feet).XY()
		left := way.Length()
		if left < m.Radius/8 {
			return math.Abs(to.Z-s.Feet.Z) <= m.Radius
		}
		if left > before-float64(pace/8) {
			break
		}
		m.ahead, way = way.WithZ(0), way.Scale(min(pace/left, 1))
		next := *s
		m.stride(&next, way)
		// A long stride could be pushed on through a door that is too narrow, or take a kerb that is too high for a slope.
		isPushed, isSteep := next.Feet.XY() != s.Feet.XY().Add(way), math.Abs(next.Foothold-s.Foothold) > m.StepHeight
		if pace > short && (isPushed || isSteep) {
			pace = short
		} else {
			*s, before = next, left
		}
	}
	return false
}

// Brink walks a body some metres along a unit vector. It returns the last place with floor under its middle, and whether the floor ends there.
func (m *Mover) Brink(s State, heading geom.Vec2, metres float64) (feet geom.Vec3, drops bool) {
	m.noteDepth(s.Feet)
	feet, m.ahead = s.Feet, heading.WithZ(0)
	pace := float64(m.Radius / 2)
	for left := metres + m.Radius; left > 0; left -= pace {
		stance, ok := m.fit(s.Feet, s.Feet.XY().Add(heading.Scale(pace)), s.Foothold, max(m.StepHeight, pace*m.Steepest))
		if !ok || stance.Feet.Sub(s.Feet).XY().Dot(heading) < pace/4 {
			break
		}
		s.take(&stance)
		if s.Airborne {
			return feet, true
		}
		if _, level := m.Surface(s.Feet.XY(), s.Feet.Z-m.Radius, s.Feet.Z+float64(m.Radius/8)); stance.Firm && (level || stance.On < 0) {
			feet = s.Feet
		}
	}
	return feet, false
}
