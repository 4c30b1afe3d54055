package mover

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// SlipOff returns where a body that has landed falls on from, if there is nothing under its feet
// and an edge has only caught its side. It does not slip if a wall or another edge is in the way.
func (m *Mover) SlipOff(feet geom.Vec3) (from geom.Vec3, slips bool) {
	if _, _, found := m.ground.Top(feet.XY(), feet.Z+floor.Reach, feet.Z-floor.Reach); found {
		return feet, false
	}
	edge, _ := m.rest(feet.XY(), feet.Z-m.Radius, feet.Z+m.Radius)
	away := feet.XY().Sub(edge.point.XY())
	if !edge.found || away == (geom.Vec2{}) {
		return feet, false
	}
	const gap = 0.01
	from = edge.point.XY().Add(away.Scale((m.Radius + gap) / away.Length())).WithZ(feet.Z)
	pastEdge, touched, fits := m.slide(from, geom.Vec3{Z: -m.Radius})
	from = pastEdge.XY().WithZ(feet.Z)
	return from, fits && !touched.floor && m.deepest(from).depth == 0
}
