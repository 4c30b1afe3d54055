package mover

import (
	"math/bits"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// maxOwnGroups is the groups beyond which a mover starts its cache afresh.
const maxOwnGroups = 1 << 11

// faceCache keeps the triangles that a body has been near. No answer depends on which those are.
type faceCache struct {
	ground *floor.Ground
	// Library, unless it is nil, is asked for faces first.
	Library *floor.Library
	own     map[geom.Group]*floor.FaceGroup
	pool    []*floor.FaceGroup // Those of own, and then spare ones.
	lent    bool               // A caller holds faces of own, so the cache must not start afresh.
	known   geom.Box
	groups  []*floor.FaceGroup // All that overlap known.
	found   []geom.Group       // Scratch space for load.
	// lastSupport is the face that last held the body, or nil. As it likely still does, it rules most others out.
	lastSupport *floor.Face
}

func (s *faceCache) forget() {
	clear(s.own)
	s.known = geom.EmptyBox()
	s.lastSupport = nil
}

func (s *faceCache) load(box geom.Box) {
	if len(s.own) > maxOwnGroups && !s.lent {
		s.forget()
	}
	s.known = box
	s.groups = s.groups[:0]
	s.found = s.ground.AppendGroups(s.found[:0], &s.known)
	for _, group := range s.found {
		faces := s.Library.Get(s.ground, group)
		if faces == nil {
			faces = s.ownFaces(group)
		}
		if floor.Touch(&faces.Bounds, &s.known) {
			s.groups = append(s.groups, faces)
		}
	}
	s.groups = s.ground.AppendProps(s.groups, &s.known)
}

func (s *faceCache) ownFaces(group geom.Group) *floor.FaceGroup {
	faces := s.own[group]
	if faces != nil {
		return faces
	}
	if len(s.own) == len(s.pool) {
		s.pool = append(s.pool, &floor.FaceGroup{})
	}
	faces = s.pool[len(s.own)]
	s.ground.Fill(faces, group)
	s.own[group] = faces
	return faces
}

// near returns at least the groups that overlap a box.
func (m *Mover) near(box *geom.Box) []*floor.FaceGroup {
	k := &m.known
	below := box.Min.X < k.Min.X || box.Min.Y < k.Min.Y || box.Min.Z < k.Min.Z
	if below || box.Max.X > k.Max.X || box.Max.Y > k.Max.Y || box.Max.Z > k.Max.Z {
		// Take in a whole body round the box, so that the questions of one stride share the work.
		wide := box.Grow(float64(m.Radius / 2))
		wide.Min.Z -= m.StepHeight + m.Radius
		wide.Max.Z = max(wide.Max.Z, box.Min.Z+m.Height+m.StepHeight+m.StepHeight+m.Radius)
		m.load(wide.Union(geom.Box{Min: wide.Min.Add(m.ahead), Max: wide.Max.Add(m.ahead)}))
	}
	return m.groups
}

// each yields the faces whose bounds overlap a box.
func (m *Mover) each(box *geom.Box, yield func(*floor.Face) bool) {
	for _, group := range m.near(box) {
		if !floor.Touch(&group.Bounds, box) {
			continue
		}
		for near := group.Near(box); near != 0; near &= near - 1 {
			if f := &group.Faces[bits.TrailingZeros64(near)]; f.Near(box) && !yield(f) {
				return
			}
		}
	}
}

// gap is how far a number is outside a range.
func gap(at, low, high float64) float64 {
	if at < low {
		return low - at
	}
	if at > high {
		return at - high
	}
	return 0
}

// squaredDistanceXY is the square of the distance to a box, from above.
func squaredDistanceXY(box *geom.Box, at geom.Vec2) float64 {
	way := geom.Vec2{X: gap(at.X, box.Min.X, box.Max.X), Y: gap(at.Y, box.Min.Y, box.Max.Y)}
	return way.Dot(way)
}
