package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// touch is how far the capsule is inside a surface, and the way out.
type touch struct {
	depth  float64 // 0 if it is clear.
	normal geom.Vec3
}

// axis finds the nearest of some triangles to an upright segment.
type axis struct {
	at        geom.Vec2
	low, high float64
	square    float64   // Of the least distance so far.
	away      geom.Vec3 // From the nearest point to the segment.
}

// deepest returns the surface that is furthest inside the capsule.
func (m *Mover) deepest(feet geom.Vec3) (t touch) {
	box := m.column(feet.XY(), feet.Z+skin, feet.Z+m.Height-skin)
	clumps, reach := m.near(&box), m.Radius-skin
	a := axis{at: feet.XY(), low: feet.Z + m.Radius, high: feet.Z + m.Height - m.Radius, square: reach * reach}
	for n := range clumps {
		if c := &clumps[n]; a.mayMeet(&c.bounds) {
			for i := c.from; i < c.to; i++ {
				if f := &m.facets[i]; a.mayMeet(&f.Bounds) {
					a.measure(f)
				}
			}
		}
	}
	if a.square < reach*reach {
		t = touch{m.Radius - math.Sqrt(a.square), a.away.Unit()}
	}
	if below := m.terrainAt(feet.XY()) - feet.Z; below > skin {
		if normal := m.terrainNormal(feet.XY()); below*normal.Z > t.depth {
			t = touch{below * normal.Z, normal}
		}
	}
	return t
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
	return rise < a.square && rise+squareTo(b, a.at) < a.square
}

func (a *axis) measure(f *floor.Facet) {
	t := &f.Triangle
	// How far the two ends are in front of the plane.
	low := f.Normal.Dot(a.at.WithZ(a.low).Sub(t[0]))
	high := low + float64(f.Normal.Z*(a.high-a.low))
	near, z := low, a.low
	if math.Abs(high) < math.Abs(low) {
		near, z = high, a.high
	}
	if low*high > 0 {
		if near*near >= a.square {
			return
		}
		if away := f.Normal.Scale(near); inside(f, a.at.WithZ(z).Sub(away)) {
			a.square, a.away = near*near, away
			return
		}
	} else if low != high && f.Over(a.at) {
		a.square, a.away = 0, f.Normal.Scale(math.Copysign(1, low+high)) // It is run through, as only one that was put there can be.
		return
	}
	a.measureEdge(&t[0], &t[1])
	a.measureEdge(&t[1], &t[2])
	a.measureEdge(&t[2], &t[0])
}

// inside reports whether a point of a facet's plane is in the facet.
func inside(f *floor.Facet, p geom.Vec3) bool {
	a, b, c := f.Triangle[0].Sub(p), f.Triangle[1].Sub(p), f.Triangle[2].Sub(p)
	return a.Cross(b).Dot(f.Normal) >= 0 && b.Cross(c).Dot(f.Normal) >= 0 && c.Cross(a).Dot(f.Normal) >= 0
}

// measureEdge takes the point that is nearest from above. If that is past an end of the axis, that end is the nearest part.
func (a *axis) measureEdge(start, end *geom.Vec3) {
	along, offset := end.Sub(*start), a.at.Sub(start.XY())
	var share float64
	if run := along.XY().Dot(along.XY()); run > 0 {
		share = min(max(offset.Dot(along.XY())/run, 0), 1)
	}
	away := offset.Sub(along.XY().Scale(share)).WithZ(0)
	if away.Dot(away) >= a.square {
		return
	}
	if z := start.Z + float64(along.Z*share); z < a.low || z > a.high {
		tip := offset.WithZ(min(max(z, a.low), a.high) - start.Z)
		away = tip.Sub(along.Scale(min(max(tip.Dot(along)/along.Dot(along), 0), 1)))
	}
	if square := away.Dot(away); square < a.square {
		a.square, a.away = square, away
	}
}
