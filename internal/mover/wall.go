package mover

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Graze is the gap within which a capsule meets a surface. The mover leaves less than this to what stops it.
const Graze = 20 * skin

// Meeting is where a capsule meets a surface.
type Meeting struct {
	Point     geom.Vec3
	Placement int32
}

// Swept returns a box round the capsule on a straight way.
func (s *Shape) Swept(from, to geom.Vec3) geom.Box {
	feet := geom.Box{Min: from, Max: from}.Extend(to)
	return geom.Box{
		Min: feet.Min.Sub(geom.Vec3{X: s.Radius, Y: s.Radius}),
		Max: feet.Max.Add(geom.Vec3{X: s.Radius, Y: s.Radius, Z: s.Height}),
	}.Grow(Graze)
}

// MeetsWall finds the first wall or ceiling, of the placements that count, that the capsule meets on a straight way.
// That is any surface that it meets other than as a floor: with its foot, at a slope on which it could stand.
func (m *Mover) MeetsWall(from, to geom.Vec3, counts func(placement int32) bool) (Meeting, bool) {
	m.ahead = to.Sub(from)
	strides := m.strides(m.ahead.Length())
	for i := 1; i <= strides; i++ {
		meeting, met := m.wallAt(from.Lerp(to, float64(i)/float64(strides)), counts)
		if met {
			return meeting, true
		}
	}
	return Meeting{}, false
}

// wallAt finds the nearest wall or ceiling that the capsule touches.
func (m *Mover) wallAt(feet geom.Vec3, counts func(placement int32) bool) (meeting Meeting, met bool) {
	box := m.Swept(feet, feet)
	var nearest axis
	m.setAxis(&nearest, feet, m.Radius+Graze)
	m.each(&box, func(f *floor.Face) bool {
		if !counts(f.Placement) {
			return true
		}
		a := nearest
		a.measure(f)
		isFloor := a.squared > 0 && m.Holds(a.away.Unit().Z)
		if a.squared < nearest.squared && !isFloor {
			nearest = a
			meeting, met = Meeting{a.pointOn(f), f.Placement}, true
		}
		return true
	})
	return meeting, met
}

// pointOn is about where the face that was last measured is nearest to the axis.
func (a *axis) pointOn(f *floor.Face) geom.Vec3 {
	point := a.at.WithZ(a.low)
	if a.away.Z < 0 {
		point.Z = a.high
	}
	if a.squared > 0 {
		point = point.Sub(a.away)
	}
	point.Z = min(max(point.Z, f.Bounds.Min.Z), f.Bounds.Max.Z)
	return point
}
