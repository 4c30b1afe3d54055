package draco

import "slices"

// table is a corner table. Triangle t has corners 3t to 3t+2.
type table struct {
	vertex   []int32 // Of each corner.
	opposite []int32 // The corner that faces each across its far edge, or none.
	open     []bool  // Whether each vertex is on a border or a seam.

	walks [2]*walk // By each traversal, once it is made.
}

func next(c int32) int32 {
	if uint32(c)%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previous(c int32) int32 {
	if uint32(c)%3 == 0 {
		return c + 2
	}
	return c - 1
}

// left returns the corner of the same vertex in the triangle to the left, or none.
func (t *table) left(c int32) int32 {
	c = t.opposite[next(c)]
	if c == none {
		return none
	}
	return next(c)
}

func (t *table) right(c int32) int32 {
	c = t.opposite[previous(c)]
	if c == none {
		return none
	}
	return previous(c)
}

// around appends the corners of a vertex: from start to the left, and then those to its right.
func (t *table) around(corners []int32, start int32) []int32 {
	for c := start; c != none; {
		corners = append(corners, c)
		c = t.left(c)
		if c == start {
			return corners
		}
	}
	for c := t.right(start); c != none; c = t.right(c) {
		corners = append(corners, c)
	}
	return corners
}

// fans lists the corners of each vertex from left to right.
type fans struct{ corners, ends []int32 }

func (f fans) of(v int) []int32 { return f.corners[f.ends[v]:f.ends[v+1]] }

// fans numbers the vertices for good. It checks that each is exactly one fan of triangles,
// which is what keeps every later walk in range and finite.
func (g *grower) fans(fillGaps bool) fans {
	order := g.survivors(fillGaps)
	f := fans{allocate[int32](g.stream, len(g.vertex))[:0], allocate[int32](g.stream, len(order)+1)}
	g.open = allocate[bool](g.stream, len(order))
	if g.err != nil {
		return f
	}
	for i, v := range order {
		first := g.vertices[v].leftmost
		for c := first; ; {
			if g.vertexAt(c) != v {
				g.tangled()
				return f
			}
			f.corners = append(f.corners, c)
			c = g.right(c)
			if c == none || c == first {
				g.open[i], f.ends[i+1] = c == none, int32(len(f.corners))
				break
			}
		}
	}
	if len(f.corners) != len(g.vertex) {
		g.tangled()
	}
	for v := range order {
		for _, c := range f.of(v) {
			g.vertex[c] = int32(v)
		}
	}
	return f
}

// survivors lists the vertices that were not merged. In a mesh with no layers, Draco
// moves the last ones into the gaps; otherwise they keep their order.
func (g *grower) survivors(fillGaps bool) []int32 {
	order := allocate[int32](g.stream, len(g.vertices))
	for v := range order {
		order[v] = int32(v)
	}
	gone := func(v int32) bool { return g.vertices[v].leftmost == none }
	if fillGaps {
		for _, gap := range g.merged {
			for len(order) > 0 && gone(order[len(order)-1]) {
				pop(&order)
			}
			if int(gap) < len(order) {
				last := pop(&order)
				order[gap] = last
			}
		}
	}
	return slices.DeleteFunc(order, gone)
}

// cut returns the surface with an attribute's seams opened, or the surface itself if it has none.
func (d *decoder) cut(f fans, seams *flags) *table {
	whole := d.surface
	if !d.afford(int64(len(whole.opposite))) { // For the time that it takes to find no seam.
		return nil
	}
	t := whole
	for c, across := range whole.opposite {
		if int(across) < c || !seams.next() {
			continue
		}
		if t == whole {
			if !d.afford(9 * int64(len(whole.opposite))) {
				return nil
			}
			t = &table{vertex: make([]int32, len(whole.vertex)), opposite: slices.Clone(whole.opposite)}
		}
		t.opposite[c], t.opposite[across] = none, none
	}
	if t == whole {
		return t
	}
	t.open = make([]bool, 0, len(t.vertex))
	for v := range whole.open {
		fan, first := f.of(v), int32(len(t.open))
		for _, c := range fan {
			if t.opposite[next(c)] == none {
				t.open = append(t.open, true)
			}
			t.vertex[c] = int32(len(t.open) - 1)
		}
		if int(first) == len(t.open) {
			t.open = append(t.open, false)
		}
		for _, c := range fan { // The corners before the first seam go with those after the last.
			if t.vertex[c] >= first {
				break
			}
			t.vertex[c] = int32(len(t.open) - 1)
		}
	}
	return t
}

// numberPoints makes a point of each run of a fan in which no attribute changes.
func (d *decoder) numberPoints(f fans) {
	indices := allocate[uint32](&d.stream, len(d.surface.vertex))
	if d.err != nil {
		return
	}
	cuts := slices.DeleteFunc(slices.Clone(d.layers), func(t *table) bool { return t == d.surface })
	points := uint32(0)
	for v, open := range d.surface.open {
		fan, at := f.of(v), 0
		if !open {
			at = firstChange(fan, cuts)
		}
		last := fan[at]
		for range fan {
			c := fan[at]
			for _, t := range cuts {
				if t.vertex[c] != t.vertex[last] {
					points++
					break
				}
			}
			indices[c], last = points, c
			at++
			if at == len(fan) {
				at = 0
			}
		}
		points++
	}
	d.mesh.Points, d.mesh.Indices = int(points), indices
}

// firstChange returns where the first layer that divides a closed fan does so.
func firstChange(fan []int32, cuts []*table) int {
	for _, t := range cuts {
		for i, c := range fan {
			if t.vertex[c] != t.vertex[fan[0]] {
				return i
			}
		}
	}
	return 0
}

func fill(list []int32, value int32) {
	for i := range list {
		list[i] = value
	}
}

func pop[T any](list *[]T) T {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}
