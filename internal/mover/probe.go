package mover

import (
	"iter"
	"math"
	"math/bits"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Surroundings is all that a body with its feet in some box could touch.
type Surroundings struct {
	box    geom.Box
	groups []*floor.FaceGroup
}

// Around finds the surroundings of a box, and makes the questions about there quick.
// They are good while the mover is asked nothing but Stand.
func (m *Mover) Around(into *Surroundings, feet geom.Box) {
	m.Focus(feet)
	m.lent = true
	into.box = feet.Grow(m.Radius + m.StepHeight)
	into.box.Max.Z += m.Height
	into.groups = append(into.groups[:0], m.groups...)
}

// Faces yields those whose bounds overlap a box.
func (s *Surroundings) Faces(box *geom.Box) iter.Seq[*floor.Face] { return s.faces(box, false, nil) }

// FacesOf yields those of them whose placements count.
func (s *Surroundings) FacesOf(box *geom.Box, counts func(placement int32) bool) iter.Seq[*floor.Face] {
	return s.faces(box, false, counts)
}

// LevelFaces yields those of them that are level enough to be floors.
func (s *Surroundings) LevelFaces(box *geom.Box) iter.Seq[*floor.Face] {
	return s.faces(box, true, nil)
}

func (s *Surroundings) faces(box *geom.Box, onlyLevel bool, counts func(placement int32) bool) iter.Seq[*floor.Face] {
	return func(yield func(*floor.Face) bool) {
		for _, group := range s.groups {
			if !floor.Touch(&group.Bounds, box) || counts != nil && !counts(group.Faces[0].Placement) {
				continue
			}
			near := group.Near(box)
			if onlyLevel {
				near &= group.Level
			}
			for ; near != 0; near &= near - 1 {
				f := &group.Faces[bits.TrailingZeros64(near)]
				if f.Near(box) && f.Near(&s.box) && !yield(f) {
					return
				}
			}
		}
	}
}

// Focus makes the questions quick that are about a body with its feet in a box.
func (m *Mover) Focus(feet geom.Box) {
	box := feet.Grow(float64(2*m.Radius) + m.StepHeight)
	box.Max.Z += m.Height
	m.lent = false
	m.load(box)
}

// WalksTo reports whether a body on the ground gets to a point nearby, without leaving the ground.
func (m *Mover) WalksTo(s *State, to geom.Vec3) bool {
	m.lent = false
	m.checkUnderground(s.Feet)
	pace := float64(0.75 * m.Radius)
	short := min(m.Radius/4, m.StepHeight/m.Steepest)
	for before := math.Inf(1); !s.Airborne; {
		way := to.Sub(s.Feet).XY()
		left := way.Length()
		if left < m.Radius/8 {
			return math.Abs(to.Z-s.Feet.Z) <= m.Radius
		}
		if left > before-float64(pace/8) {
			break
		}
		m.ahead = way.WithZ(0)
		way = way.Scale(min(pace/left, 1))
		next := *s
		m.stride(&next, way)
		// A long stride could be pushed on through a door that is too narrow, or take a kerb that is too high for a slope.
		isPushed := next.Feet.XY() != s.Feet.XY().Add(way)
		isSteep := math.Abs(next.FloorHeight-s.FloorHeight) > m.StepHeight
		if pace > short && (isPushed || isSteep) {
			pace = short
		} else {
			*s = next
			before = left
		}
	}
	return false
}

// WalkToEdge walks a body some metres along a unit vector.
// It returns the last place with floor under its middle, and whether the floor ends there.
func (m *Mover) WalkToEdge(s State, heading geom.Vec2, metres float64) (feet geom.Vec3, drops bool) {
	m.lent = false
	m.checkUnderground(s.Feet)
	feet = s.Feet
	m.ahead = heading.WithZ(0)
	pace := float64(m.Radius / 2)
	for left := metres + m.Radius; left > 0; left -= pace {
		goal := s.Feet.XY().Add(heading.Scale(pace))
		footing, ok := m.fit(s.Feet, goal, s.FloorHeight, max(m.StepHeight, pace*m.Steepest))
		if !ok || footing.Feet.Sub(s.Feet).XY().Dot(heading) < pace/4 {
			break
		}
		s.take(&footing)
		if s.Airborne {
			return feet, true
		}
		overFloor := m.isFloorAt(s.Feet.XY(), s.Feet.Z-m.Radius, s.Feet.Z+float64(m.Radius/8))
		if footing.Centred && (overFloor || footing.On == floor.Terrain) {
			feet = s.Feet
		}
	}
	return feet, false
}

// Overlaps reports whether the capsule is inside any surface, with its feet at a point.
func (m *Mover) Overlaps(feet geom.Vec3) bool {
	m.checkUnderground(feet)
	return m.deepest(feet).depth > 0
}
