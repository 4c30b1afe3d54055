package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

const (
	// skin is the metres by which a body may be inside a surface, and to which it is pushed clear.
	skin = 1e-4
	// upright is the Z of a normal below which a face is a sheer wall.
	upright = 0.017
)

// contact is where the foot, a sphere, comes to rest when it is lowered.
type contact struct {
	found bool
	on    int32
	feet  float64
	point geom.Vec3
	up    float64   // The Z of the way from the point to the sphere's centre, which on an edge is not the face's.
	face  geom.Vec3 // Upward.
}

// rest lowers the foot at a place on to points no higher than top, and no further than bottom.
// It returns the highest contact, and the highest with a face that is a floor.
func (m *Mover) rest(at geom.Vec2, bottom, top float64) (highest, level contact) {
	box := m.column(at, bottom, top)
	clumps := m.near(&box)
	if m.underfoot >= 0 {
		if f := &m.facets[m.underfoot]; f.Near(&box) && m.Holds(math.Abs(f.Normal.Z)) {
			if feet, point, ok := m.lower(f, at, bottom); ok && point.Z <= top {
				bottom = max(bottom, feet-skin)
			}
		}
	}
	highest.feet, level.feet = bottom, bottom
	note := func(c *contact) {
		if c.feet > highest.feet {
			highest = *c
		}
		if c.feet > level.feet && m.Holds(c.face.Z) {
			level = *c
		}
	}
	// mayBear reports whether anything in a box could hold the foot above the best floor so far.
	mayBear := func(b *geom.Box) bool {
		if b.Max.Z <= level.feet || b.Min.Z > top {
			return false
		}
		under := max(level.feet+m.Radius-b.Max.Z, 0)
		return squareTo(b, at)+float64(under*under) < float64(m.Radius*m.Radius)+1e-9
	}
	for n := range clumps {
		if !mayBear(&clumps[n].bounds) {
			continue
		}
		for i := clumps[n].from; i < clumps[n].to; i++ {
			f := &m.facets[i]
			if !mayBear(&f.Bounds) {
				continue
			}
			if feet, point, ok := m.lower(f, at, level.feet); ok && point.Z <= top {
				face := f.Normal
				if face.Z < 0 {
					face = face.Scale(-1)
				}
				note(&contact{true, f.Placement, feet, point, (feet + m.Radius - point.Z) / m.Radius, face})
				if level.feet == feet {
					m.underfoot = i
				}
			}
		}
	}
	if z := m.terrainAt(at); z <= top && z > level.feet {
		face := m.terrainNormal(at)
		note(&contact{true, floor.Terrain, z, at.WithZ(z), face.Z, face})
	}
	return highest, level
}

// lower returns the height of the feet when the foot rests on a facet, and the point that it touches, if that is higher than above.
func (s *Shape) lower(f *floor.Facet, at geom.Vec2, above float64) (feet float64, point geom.Vec3, ok bool) {
	if up := math.Abs(f.Normal.Z); up >= upright {
		p := at.Sub(f.Normal.XY().Scale(math.Copysign(s.Radius, f.Normal.Z)))
		z := f.HeightAt(p)
		// The foot rests no higher on a facet than on its plane.
		feet = z - float64(s.Radius*(1-up))
		if feet <= above || f.Over(p) {
			return feet, p.WithZ(z), feet > above
		}
	} else if math.Abs(f.Normal.XY().Dot(at.Sub(f.Triangle[0].XY()))) > s.Radius+float64(up*(f.Bounds.Max.Z-f.Bounds.Min.Z)) {
		return 0, point, false
	}
	// An edge that the foot only grazes belongs to a wall that it leans on.
	square, graze := float64(s.Radius*s.Radius), float64(3*skin*s.Radius)
	feet = above
	for i, end := 0, &f.Triangle[2]; i < 3; i, end = i+1, &f.Triangle[i] {
		start := &f.Triangle[i]
		along, offset := end.Sub(*start), at.Sub(start.XY())
		run := along.XY().Dot(along.XY())
		if run < 1e-18 {
			continue // The other edges have its ends.
		}
		share := offset.Dot(along.XY()) / run
		aside := offset.Sub(along.XY().Scale(share))
		room := square - aside.Dot(aside)
		if room <= graze {
			continue
		}
		if along.Z != 0 {
			share += float64(along.Z * math.Sqrt(room/float64(run*along.Dot(along))))
		}
		p := start.Add(along.Scale(min(max(share, 0), 1)))
		aside = at.Sub(p.XY())
		room = square - aside.Dot(aside)
		if room > graze {
			if z := p.Z + math.Sqrt(room) - s.Radius; z > feet {
				feet, point, ok = z, p, true
			}
		}
	}
	return feet, point, ok
}

func (m *Mover) noteDepth(feet geom.Vec3) {
	m.underground = false
	m.underground = feet.Z < m.terrainAt(feet.XY())-floor.Reach
}

// terrainAt is NaN where there is none to meet. The terrain bears the lowest point of the foot alone.
func (m *Mover) terrainAt(at geom.Vec2) float64 {
	if m.underground || !m.ground.HasTerrain() {
		return math.NaN()
	}
	if m.terrain.at != at {
		m.terrain.at, m.terrain.height = at, m.ground.TerrainAt(at)
	}
	return m.terrain.height
}

func (m *Mover) terrainNormal(at geom.Vec2) geom.Vec3 {
	const probe = 0.01
	here := m.terrainAt(at)
	fall := func(by geom.Vec2) float64 {
		if there := m.ground.TerrainAt(at.Add(by)); !math.IsNaN(there) {
			return here - there
		}
		return 0
	}
	return geom.Vec3{X: fall(geom.Vec2{X: probe}), Y: fall(geom.Vec2{Y: probe}), Z: probe}.Unit()
}
