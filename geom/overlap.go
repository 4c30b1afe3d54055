package geom

// Overlapping visits, at its place, each triangle whose bounds overlap a box, among the placements
// that accept takes; nil takes all. Any two triangles come in the same order, whatever the box.
func (s *Scene) Overlapping(box Box, accept func(placement int) bool, visit func(placement int, t Triangle)) {
	s.tree.within(&box, func(items []int32) {
		for _, item := range items {
			if i := int(item); touches(&s.boxes[i], &box) && (accept == nil || accept(i)) {
				s.overlappingOne(i, &box, visit)
			}
		}
	})
}

func (s *Scene) overlappingOne(i int, box *Box, visit func(placement int, t Triangle)) {
	transform, index := &s.placements[i].Transform, s.indexes[i]
	index.once.Do(func() { index.build(s.placements[i].Mesh) })
	local := index.bounds // A mesh scaled flat has no space of its own.
	if inverse, ok := transform.Inverse(); ok {
		local = inverse.Box(*box).Grow(1e-6)
	}
	second, third := 1, 2
	if transform.Determinant() < 0 {
		second, third = 2, 1
	}
	index.tree.within(&local, func(items []int32) {
		for _, item := range items {
			if t := &index.triangles[item]; t.near(&local) {
				if placed := (Triangle{transform.Point(t[0]), transform.Point(t[second]), transform.Point(t[third])}); placed.near(box) {
					visit(i, placed)
				}
			}
		}
	})
}

// touches is Overlaps without its copies, and with height first, where levels differ most.
func touches(b, c *Box) bool {
	return b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z && b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// near reports whether the triangle's bounds overlap a box.
func (t *Triangle) near(b *Box) bool {
	return spans(t[0].Z, t[1].Z, t[2].Z, b.Min.Z, b.Max.Z) && spans(t[0].X, t[1].X, t[2].X, b.Min.X, b.Max.X) && spans(t[0].Y, t[1].Y, t[2].Y, b.Min.Y, b.Max.Y)
}

func spans(a, b, c, low, high float64) bool {
	return (a <= high || b <= high || c <= high) && (a >= low || b >= low || c >= low)
}

// within visits the items of each leaf that overlaps a box.
func (b *bvh) within(box *Box, visit func(items []int32)) {
	if len(b.nodes) == 0 {
		return
	}
	var stack [maxDepth]int32
	for at, depth := int32(0), 0; ; {
		if node := &b.nodes[at]; touches(&node.box, box) {
			if node.count == 0 {
				stack[depth] = node.first
				at, depth = at+1, depth+1
				continue
			}
			visit(b.items[node.first : node.first+node.count])
		}
		if depth == 0 {
			return
		}
		depth--
		at = stack[depth]
	}
}
