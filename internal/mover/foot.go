package mover

import (
	"math"
	"math/bits"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

const (
	// skin is the metres by which a body may be inside a surface, and to which it is pushed clear.
	skin = 1e-4
	// sheerWall is the Z of a normal below which a face is a sheer wall.
	sheerWall = 0.017
)

// contact is where the foot, a sphere, comes to rest when it is lowered.
type contact struct {
	found  bool
	on     int32
	feet   float64
	point  geom.Vec3
	up     float64   // The Z of the way from the point to the sphere's centre, which on an edge is not the face's.
	normal geom.Vec3 // The face's, upward.
}

// rest lowers the foot at a place on to points no higher than top, and no further than bottom.
// It returns the highest contact, and the highest with a face that is a floor.
func (m *Mover) rest(at geom.Vec2, bottom, top float64) (highest, walkable contact) {
	var box geom.Box
	m.setColumn(&box, at, bottom, top)
	groups := m.near(&box)
	if f := m.lastSupport; f != nil && f.Near(&box) && m.Holds(math.Abs(f.Normal.Z)) {
		if feet, point, ok := m.lower(f, at, bottom); ok && point.Z <= top {
			bottom = max(bottom, feet-skin)
		}
	}
	highest.feet, walkable.feet = bottom, bottom
	note := func(c *contact) {
		if c.feet > highest.feet {
			highest = *c
		}
		if c.feet > walkable.feet && m.Holds(c.normal.Z) {
			walkable = *c
		}
	}
	// maySupport reports whether anything in a box could hold the foot above a height.
	maySupport := func(b *geom.Box, above float64) bool {
		if b.Max.Z <= above || b.Min.Z > top {
			return false
		}
		under := max(above+m.Radius-b.Max.Z, 0)
		return squaredDistanceXY(b, at)+float64(under*under) < float64(m.Radius*m.Radius)+1e-9
	}
	for _, group := range groups {
		if !maySupport(&group.Bounds, walkable.feet) {
			continue
		}
		// The centre of the foot comes down from above top.
		for near := group.NearAxis(at, walkable.feet+m.Radius, max(top, walkable.feet)+m.Radius, m.Radius); near != 0; near &= near - 1 {
			nth := bits.TrailingZeros64(near)
			above := walkable.feet
			if group.Level>>nth&1 == 0 && above < highest.feet-skin {
				above = highest.feet - skin // A steep face counts only if it is the highest of all.
			}
			f := &group.Faces[nth]
			if !maySupport(&f.Bounds, above) {
				continue
			}
			feet, point, ok := m.lower(f, at, above)
			if !ok || point.Z > top {
				continue
			}
			normal := f.Normal
			if normal.Z < 0 {
				normal = normal.Scale(-1)
			}
			up := (feet + m.Radius - point.Z) / m.Radius
			note(&contact{found: true, on: f.Placement, feet: feet, point: point, up: up, normal: normal})
			if walkable.feet == feet {
				m.lastSupport = f
			}
		}
	}
	if z := m.terrainOver(at.WithZ(walkable.feet)); z <= top && z > walkable.feet {
		normal := m.terrainNormal(at)
		note(&contact{found: true, on: floor.Terrain, feet: z, point: at.WithZ(z), up: normal.Z, normal: normal})
	}
	return highest, walkable
}

// lower returns the height of the feet when the foot rests on a face, and the point that it touches.
// It reports false unless the feet are then higher than above.
func (s *Shape) lower(f *floor.Face, at geom.Vec2, above float64) (feet float64, point geom.Vec3, ok bool) {
	up := math.Abs(f.Normal.Z)
	if up >= sheerWall {
		p := at.Sub(f.Normal.XY().Scale(math.Copysign(s.Radius, f.Normal.Z)))
		z := f.HeightAt(p)
		// The foot rests no higher on a face than on its plane.
		feet = z - float64(s.Radius*(1-up))
		if feet <= above || f.Over(p) {
			return feet, p.WithZ(z), feet > above
		}
	} else {
		fromWall := math.Abs(f.Normal.XY().Dot(at.Sub(f.Triangle[0].XY())))
		if fromWall > s.Radius+float64(up*(f.Bounds.Max.Z-f.Bounds.Min.Z)) {
			return 0, point, false
		}
	}
	radiusSquared := float64(s.Radius * s.Radius)
	// An edge that the foot only grazes belongs to a wall that it leans on.
	graze := float64(3 * skin * s.Radius)
	feet = above
	previous := &f.Triangle[2]
	for i := range f.Triangle {
		start := &f.Triangle[i]
		end := previous
		previous = start
		if start.Z < feet-skin && end.Z < feet-skin {
			continue // The feet are never higher than what they rest on.
		}
		along := end.Sub(*start)
		run := along.XY().Dot(along.XY())
		if run < 1e-18 {
			continue // The other edges have its ends.
		}
		offset := at.Sub(start.XY())
		share := offset.Dot(along.XY()) / run
		aside := offset.Sub(along.XY().Scale(share))
		room := radiusSquared - aside.Dot(aside)
		if room <= graze {
			continue
		}
		if along.Z != 0 {
			share += float64(along.Z * math.Sqrt(room/float64(run*along.Dot(along))))
		}
		p := start.Add(along.Scale(min(max(share, 0), 1)))
		aside = at.Sub(p.XY())
		room = radiusSquared - aside.Dot(aside)
		if room > graze {
			if z := p.Z + math.Sqrt(room) - s.Radius; z > feet {
				feet, point, ok = z, p, true
			}
		}
	}
	return feet, point, ok
}

func (m *Mover) checkUnderground(feet geom.Vec3) {
	m.underground = false // Or terrainAt would not look.
	m.underground = feet.Z < m.terrainOver(feet)-floor.Reach
}

// terrainOver is terrainAt, but may also be NaN where the terrain is below a point.
func (m *Mover) terrainOver(p geom.Vec3) float64 {
	if m.ground.IsAboveTerrain(p.Z) {
		return noTerrain
	}
	return m.terrainAt(p.XY())
}

var noTerrain = math.NaN()

// terrainAt is NaN where there is none to meet. The terrain holds the lowest point of the foot alone.
func (m *Mover) terrainAt(at geom.Vec2) float64 {
	if m.underground || !m.ground.HasTerrain() {
		return noTerrain
	}
	if m.terrain.at != at {
		m.terrain.at = at
		m.terrain.height = m.ground.TerrainAt(at)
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
