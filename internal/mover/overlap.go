package mover

import (
	"math"
	"math/bits"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// overlap is how far the capsule is inside a surface, and the way out.
type overlap struct {
	depth  float64 // 0 if it is clear.
	normal geom.Vec3
}

// axis finds the nearest of some triangles to a vertical segment.
type axis struct {
	at        geom.Vec2
	low, high float64
	squared   float64   // Of the least distance so far.
	away      geom.Vec3 // From the nearest point to the segment.
}

// setAxis makes the capsule's axis, ready to look for what lies within a distance of it.
func (s *Shape) setAxis(a *axis, feet geom.Vec3, distance float64) {
	a.at = feet.XY()
	a.low = feet.Z + s.Radius
	a.high = feet.Z + s.Height - s.Radius
	a.squared = distance * distance
}

// deepest returns the surface that is furthest inside the capsule.
func (m *Mover) deepest(feet geom.Vec3) (deepest overlap) {
	var box geom.Box
	m.setColumn(&box, feet.XY(), feet.Z+skin, feet.Z+m.Height-skin)
	groups := m.near(&box)
	reach := m.Radius - skin
	var a axis
	m.setAxis(&a, feet, reach)
	for _, group := range groups {
		if !a.mayMeet(&group.Bounds) {
			continue
		}
		for near := group.NearAxis(a.at, a.low, a.high, reach); near != 0; near &= near - 1 {
			if f := &group.Faces[bits.TrailingZeros64(near)]; a.mayMeet(&f.Bounds) {
				a.measure(f)
			}
		}
	}
	if a.squared < reach*reach {
		deepest = overlap{m.Radius - math.Sqrt(a.squared), a.away.Unit()}
	}
	if below := m.terrainOver(feet) - feet.Z; below > skin {
		normal := m.terrainNormal(feet.XY())
		if below*normal.Z > deepest.depth {
			deepest = overlap{below * normal.Z, normal}
		}
	}
	return deepest
}

// mayMeet reports whether anything in a box could be the nearest so far.
func (a *axis) mayMeet(b *geom.Box) bool {
	var rise float64
	if b.Max.Z < a.low {
		rise = a.low - b.Max.Z
	} else if b.Min.Z > a.high {
		rise = b.Min.Z - a.high
	}
	rise = float64(rise * rise)
	return rise < a.squared && rise+squaredDistanceXY(b, a.at) < a.squared
}

func (a *axis) measure(f *floor.Face) {
	t := &f.Triangle
	// How far the two ends are in front of the plane.
	low := f.Normal.Dot(a.at.WithZ(a.low).Sub(t[0]))
	high := low + float64(f.Normal.Z*(a.high-a.low))
	near, z := low, a.low
	if math.Abs(high) < math.Abs(low) {
		near, z = high, a.high
	}
	if low*high > 0 {
		if near*near >= a.squared {
			return
		}
		away := f.Normal.Scale(near)
		if contains(f, a.at.WithZ(z).Sub(away)) {
			a.squared, a.away = near*near, away
			return
		}
	} else if low != high && f.Over(a.at) {
		// The face runs through the body, which only happens to one that was put there.
		a.squared = 0
		a.away = f.Normal.Scale(math.Copysign(1, low+high))
		return
	}
	a.measureEdge(&t[0], &t[1])
	a.measureEdge(&t[1], &t[2])
	a.measureEdge(&t[2], &t[0])
}

// contains reports whether a point of a face's plane is in the face.
func contains(f *floor.Face, p geom.Vec3) bool {
	a, b, c := f.Triangle[0].Sub(p), f.Triangle[1].Sub(p), f.Triangle[2].Sub(p)
	return a.Cross(b).Dot(f.Normal) >= 0 && b.Cross(c).Dot(f.Normal) >= 0 && c.Cross(a).Dot(f.Normal) >= 0
}

// measureEdge takes the point that is nearest from above.
// If that is past an end of the axis, that end is the nearest part.
func (a *axis) measureEdge(start, end *geom.Vec3) {
	along := end.Sub(*start)
	offset := a.at.Sub(start.XY())
	var share float64
	if run := along.XY().Dot(along.XY()); run > 0 {
		share = min(max(offset.Dot(along.XY())/run, 0), 1)
	}
	away := offset.Sub(along.XY().Scale(share)).WithZ(0)
	if away.Dot(away) >= a.squared {
		return
	}
	if z := start.Z + float64(along.Z*share); z < a.low || z > a.high {
		tip := offset.WithZ(min(max(z, a.low), a.high) - start.Z)
		away = tip.Sub(along.Scale(min(max(tip.Dot(along)/along.Dot(along), 0), 1)))
	}
	if squared := away.Dot(away); squared < a.squared {
		a.squared, a.away = squared, away
	}
}
