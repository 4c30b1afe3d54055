package mover

import "github.com/staffa-sim/staffa/geom"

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
