package mover

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// maxKept is the facets beyond which a mover starts its store afresh.
const maxKept = 1 << 16

// clump is a cluster's facets, where they are.
type clump struct {
	bounds   geom.Box
	from, to int32
}

// surroundings keeps the triangles that a body has been near. No answer depends on which those are.
type surroundings struct {
	ground *floor.Ground
	facets []floor.Facet
	kept   map[geom.Cluster]clump
	known  geom.Box
	clumps []clump // All that overlap known.
	// underfoot is the facet that last bore the body, or -1. As it likely still does, it rules most others out.
	underfoot int32
}

func (s *surroundings) forget() {
	clear(s.kept)
	s.facets, s.known, s.underfoot = s.facets[:0], geom.EmptyBox(), -1
}

func (s *surroundings) learn(box geom.Box) {
	if len(s.facets) > maxKept {
		s.forget()
	}
	s.known, s.clumps = box, s.clumps[:0]
	s.ground.Clusters(box, func(cluster geom.Cluster) {
		c, kept := s.kept[cluster]
		if !kept {
			c.from = int32(len(s.facets))
			s.facets, c.bounds = s.ground.AppendFacets(s.facets, cluster)
			c.to = int32(len(s.facets))
			s.kept[cluster] = c
		}
		if floor.Touch(&c.bounds, &s.known) {
			s.clumps = append(s.clumps, c)
		}
	})
}

// near returns at least the clumps that overlap a box. It takes in a whole body about that, so that the questions of one stride share the work.
func (m *Mover) near(box *geom.Box) []clump {
	if k := &m.known; box.Min.X < k.Min.X || box.Min.Y < k.Min.Y || box.Min.Z < k.Min.Z || box.Max.X > k.Max.X || box.Max.Y > k.Max.Y || box.Max.Z > k.Max.Z {
		wide := box.Grow(float64(m.Radius / 2))
		wide.Min.Z -= m.StepHeight + m.Radius
		wide.Max.Z = max(wide.Max.Z, box.Min.Z+m.Height+m.StepHeight+m.StepHeight+m.Radius)
		m.learn(wide.Union(geom.Box{Min: wide.Min.Add(m.ahead), Max: wide.Max.Add(m.ahead)}))
	}
	return m.clumps
}

// each yields the facets whose bounds overlap a box.
func (m *Mover) each(box *geom.Box, yield func(*floor.Facet) bool) {
	clumps := m.near(box)
	for n := range clumps {
		if c := &clumps[n]; floor.Touch(&c.bounds, box) {
			for i := c.from; i < c.to; i++ {
				if f := &m.facets[i]; f.Near(box) && !yield(f) {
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

// squareTo is the square of the distance to a box, from above.
func squareTo(box *geom.Box, at geom.Vec2) float64 {
	way := geom.Vec2{X: gap(at.X, box.Min.X, box.Max.X), Y: gap(at.Y, box.Min.Y, box.Max.Y)}
	return way.Dot(way)
}
