package gltf

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// compactor drops the vertices that a surface does not use: surfaces often share one long list.
type compactor struct {
	slots         []uint32 // For each vertex, 1 more than its new index. All zero between calls.
	indices, used []uint32
}

// compact returns new indices, and the old index of each new vertex, in the old order.
// Both last until the next call.
func (c *compactor) compact(old []uint32, vertices int) (indices, used []uint32) {
	if len(c.slots) < vertices {
		c.slots = make([]uint32, vertices)
	}
	c.indices, c.used = c.indices[:0], c.used[:0]
	for _, v := range old {
		if c.slots[v] == 0 {
			c.slots[v], c.used = 1, append(c.used, v)
		}
	}
	if len(c.used) == vertices {
		for v := range c.used {
			c.used[v] = uint32(v)
		}
	} else {
		slices.Sort(c.used)
	}
	for i, v := range c.used {
		c.slots[v] = uint32(i + 1)
	}
	for _, v := range old {
		c.indices = append(c.indices, c.slots[v]-1)
	}
	for _, v := range c.used {
		c.slots[v] = 0
	}
	return c.indices, c.used
}

// trim gives a surface vertices of its own if it uses at most half of those that it
// has. Otherwise each primitive of a shared list would cost, and hash, the whole list.
func (r *reader) trim(s *geom.Surface) error {
	indices, used := r.compactor.compact(s.Indices, len(s.Positions))
	if 2*len(used) > len(s.Positions) {
		return nil
	}
	vertexBytes := (&geom.Mesh{Surfaces: []geom.Surface{*s}}).Bytes() / int64(len(s.Positions))
	r.budget.claimed += vertexBytes*int64(len(used)) + 4*int64(len(indices))
	if err := r.budget.check(); err != nil {
		return err
	}
	*s = flatten.Select(s, used)
	s.Indices = slices.Clone(indices)
	return nil
}
