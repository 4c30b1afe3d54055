package geom

// Cluster is a few triangles of one placement of a scene, which lie close together.
type Cluster struct {
	Placement int32
	from, to  int32 // Its nodes.
}

// clusterNodes is the most nodes of a mesh's tree that a cluster has, which is about 16 triangles.
const clusterNodes = 9

// Overlapping visits the clusters whose bounds overlap a box, and perhaps some that are near it, among the
// placements that accept takes; nil takes all. Any two come in the same order, whatever the box.
func (s *Scene) Overlapping(box Box, accept func(placement int) bool, visit func(Cluster)) {
	s.tree.within(&box, 1, func(leaf, _ int32) {
		for _, item := range s.tree.itemsOf(leaf) {
			if i := int(item); touches(&s.boxes[i], &box) && (accept == nil || accept(i)) {
				s.overlappingOne(item, &box, visit)
			}
		}
	})
}

func (s *Scene) overlappingOne(i int32, box *Box, visit func(Cluster)) {
	index := s.indexOf(i)
	if nodes := len(index.tree.nodes); nodes <= clusterNodes {
		visit(Cluster{i, 0, int32(nodes)})
		return
	}
	local := s.inMeshSpace(i, box)
	index.tree.within(&local, clusterNodes, func(from, to int32) { visit(Cluster{i, from, to}) })
}

// inMeshSpace returns a box, in the space of a placement's mesh, round what it has in a box of the world.
func (s *Scene) inMeshSpace(i int32, box *Box) Box {
	inverse, ok := s.placements[i].Transform.Inverse()
	if !ok {
		return s.indexes[i].bounds // A mesh scaled flat has no space of its own.
	}
	return inverse.Box(*box).Grow(1e-6)
}

// Bounds returns a box round a cluster, at its place.
func (s *Scene) Bounds(c Cluster) Box {
	return s.placements[c.Placement].Transform.Box(s.indexes[c.Placement].tree.nodes[c.from].box)
}

// Triangles visits those of a cluster, at their place.
func (s *Scene) Triangles(c Cluster, visit func(Triangle)) {
	transform, index := &s.placements[c.Placement].Transform, s.indexes[c.Placement]
	second, third := 1, 2
	if transform.Determinant() < 0 {
		second, third = 2, 1
	}
	for node := c.from; node < c.to; node++ {
		for _, item := range index.tree.itemsOf(node) {
			t := &index.triangles[item]
			visit(Triangle{transform.Point(Widen(t[0])), transform.Point(Widen(t[second])), transform.Point(Widen(t[third]))})
		}
	}
}

// touches is Overlaps without its copies, and with height first, where levels differ most.
func touches(b, c *Box) bool {
	return b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z && b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// itemsOf has none for a node that is no leaf.
func (b *bvh) itemsOf(node int32) []int32 {
	if n := &b.nodes[node]; n.count > 0 {
		return b.items[n.first : n.first+n.count]
	}
	return nil
}

// within visits the largest subtrees of at most some nodes that overlap a box.
func (b *bvh) within(box *Box, most int32, visit func(from, to int32)) {
	var stack [maxDepth][2]int32
	for at, end, depth := int32(0), int32(len(b.nodes)), 0; at < end; {
		if node := &b.nodes[at]; touches(&node.box, box) {
			if end-at > most {
				stack[depth] = [2]int32{node.first, end}
				at, end, depth = at+1, node.first, depth+1
				continue
			}
			visit(at, end)
		}
		if depth == 0 {
			return
		}
		depth--
		at, end = stack[depth][0], stack[depth][1]
	}
}
