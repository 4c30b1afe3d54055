package mover

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// maxCachedFaces is the faces beyond which a mover starts its cache afresh.
const maxCachedFaces = 1 << 16

// cachedCluster is a cluster's faces, where they are.
type cachedCluster struct {
	bounds   geom.Box
	from, to int32
}

// faceCache keeps the triangles that a body has been near. No answer depends on which those are.
type faceCache struct {
	ground   *floor.Ground
	faces    []floor.Face
	kept     map[geom.Cluster]cachedCluster
	known    geom.Box
	clusters []cachedCluster // All that overlap known.
	// lastSupport is the face that last held the body, or -1. As it likely still does, it rules most others out.
	lastSupport int32
}

func (s *faceCache) forget() {
	clear(s.kept)
	s.faces = s.faces[:0]
	s.known = geom.EmptyBox()
	s.lastSupport = -1
}

func (s *faceCache) load(box geom.Box) {
	if len(s.faces) > maxCachedFaces {
		s.forget()
	}
	s.known = box
	s.clusters = s.clusters[:0]
	s.ground.Clusters(box, func(cluster geom.Cluster) {
		c, kept := s.kept[cluster]
		if !kept {
			c.from = int32(len(s.faces))
			s.faces, c.bounds = s.ground.AppendFaces(s.faces, cluster)
			c.to = int32(len(s.faces))
			s.kept[cluster] = c
		}
		if floor.Touch(&c.bounds, &s.known) {
			s.clusters = append(s.clusters, c)
		}
	})
}

// near returns at least the clusters that overlap a box.
func (m *Mover) near(box *geom.Box) []cachedCluster {
	k := &m.known
	below := box.Min.X < k.Min.X || box.Min.Y < k.Min.Y || box.Min.Z < k.Min.Z
	if below || box.Max.X > k.Max.X || box.Max.Y > k.Max.Y || box.Max.Z > k.Max.Z {
		// Take in a whole body round the box, so that the questions of one stride share the work.
		wide := box.Grow(float64(m.Radius / 2))
		wide.Min.Z -= m.StepHeight + m.Radius
		wide.Max.Z = max(wide.Max.Z, box.Min.Z+m.Height+m.StepHeight+m.StepHeight+m.Radius)
		m.load(wide.Union(geom.Box{Min: wide.Min.Add(m.ahead), Max: wide.Max.Add(m.ahead)}))
	}
	return m.clusters
}

// each yields the faces whose bounds overlap a box.
func (m *Mover) each(box *geom.Box, yield func(*floor.Face) bool) {
	clusters := m.near(box)
	for n := range clusters {
		if c := &clusters[n]; floor.Touch(&c.bounds, box) {
			for i := c.from; i < c.to; i++ {
				if f := &m.faces[i]; f.Near(box) && !yield(f) {
					return
				}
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
