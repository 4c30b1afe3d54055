package simplify

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// Positions are scaled by a power of two to fit this size, so that no product overflows.
	workingBits = 10
	// Positions that round to the same point of a grid this much finer are one vertex.
	weldSteps = 1 << 10
)

// weld copies the mesh with one vertex for each position and no triangle that
// repeats a vertex. It returns the largest coordinate.
func (s *Simplifier) weld(m Mesh) (extent float32) {
	s.lookup = filled(s.lookup, len(m.Positions), none)
	for _, index := range m.Indices {
		s.lookup[index] = 0
	}
	for i, p := range m.Positions {
		if s.lookup[i] != none {
			extent = larger(larger(larger(extent, p[0]), p[1]), p[2])
		}
	}
	_, exponent := math.Frexp(float64(extent))
	s.scale = float32(math.Ldexp(1, min(workingBits-exponent, 100)))

	s.vertices, s.sources = s.vertices[:0], s.sources[:0]
	s.table = filled(s.table, 1<<bits.Len(uint(len(m.Positions)*5/4)), none)
	for i, p := range m.Positions {
		if s.lookup[i] != none {
			s.lookup[i] = s.vertexAt(vector{p[0], p[1], p[2]}.scale(s.scale), p)
		}
	}
	for i, limit := range m.Limits {
		if s.lookup[i] != none {
			v := &s.vertices[s.lookup[i]]
			v.limit = min(v.limit, limit*s.scale)
		}
	}

	count := len(m.Indices) / 3
	s.triangles, s.faces = slices.Grow(s.triangles[:0], count), slices.Grow(s.faces[:0], count)
	s.live, s.graded = 0, false
	for i := 0; i < 3*count; i += 3 {
		a, b, c := s.lookup[m.Indices[i]], s.lookup[m.Indices[i+1]], s.lookup[m.Indices[i+2]]
		if a != b && b != c && c != a {
			s.addTriangle([3]uint32{a, b, c}, (*[3]Look)(m.Looks[i:]))
		}
	}
	return extent
}

func larger(size, x float32) float32 {
	if x > size || -x > size {
		return max(x, -x)
	}
	return size
}

type gridPoint struct{ x, y, z uint32 }

func snap(p vector) gridPoint {
	// The offset makes every coordinate positive, so that conversion rounds them all the same way.
	const offset = weldSteps<<workingBits + 0.5
	p = p.scale(weldSteps)
	return gridPoint{uint32(p.x + offset), uint32(p.y + offset), uint32(p.z + offset)}
}

// vertexAt finds or adds a vertex, in a hash table with linear probing.
func (s *Simplifier) vertexAt(at vector, source [3]float32) uint32 {
	point, mask := snap(at), uint32(len(s.table)-1)
	hash := (uint64(point.x)<<42 ^ uint64(point.y)<<21 ^ uint64(point.z)) * 0x9e3779b97f4a7c15
	for slot := uint32((hash^hash>>32)*0x9e3779b97f4a7c15>>32) & mask; ; slot = (slot + 1) & mask {
		v := s.table[slot]
		if v == none {
			s.table[slot] = uint32(len(s.vertices))
			s.vertices, s.sources = append(s.vertices, vertex{at: at, first: none, limit: infinity}), append(s.sources, source)
			return s.table[slot]
		}
		if s.sources[v] == source || snap(s.vertices[v].at) == point {
			return v
		}
	}
}
