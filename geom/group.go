package geom

// GroupSize is the most triangles in a [Group], so that one word has a bit for each.
const GroupSize = 64

// Group is some neighbouring clusters of one placement of a scene. Their triangles come in the same order.
type Group struct {
	Placement int32
	Nth       int32 // Among the groups of its mesh.
}

// groupTree is the top of a mesh's tree, with a leaf for each group.
type groupTree struct {
	bvh
	starts []int32 // The first of each group's items in the mesh's tree, and then their number.
}

func newGroupTree(whole *bvh) groupTree {
	var t groupTree
	if len(whole.nodes) > 0 {
		t.add(whole, 0, 0, int32(len(whole.items)))
	}
	t.starts = append(t.starts, int32(len(whole.items)))
	return t
}

// add copies a node of the whole tree, which holds the items [low, high).
func (t *groupTree) add(whole *bvh, node, low, high int32) {
	self := len(t.nodes)
	t.nodes = append(t.nodes, bvhNode{box: whole.nodes[node].box})
	if high-low <= GroupSize {
		t.nodes[self].first = int32(len(t.starts))
		t.nodes[self].count = 1
		t.starts = append(t.starts, low)
		return
	}
	right := whole.nodes[node].first
	lastLeftLeaf := &whole.nodes[right-1]
	middle := lastLeftLeaf.first + lastLeftLeaf.count
	t.add(whole, node+1, low, middle)
	t.nodes[self].first = int32(len(t.nodes))
	t.add(whole, right, middle, high)
}

// AppendGroups is [Scene.Overlapping] for groups.
func (s *Scene) AppendGroups(groups []Group, box *Box, accept func(placement int) bool) []Group {
	s.tree.within(box, 1, func(leaf, _ int32) {
		for _, i := range s.tree.itemsOf(leaf) {
			if touches(&s.boxes[i], box) && (accept == nil || accept(int(i))) {
				groups = s.appendGroupsOf(groups, i, box)
			}
		}
	})
	return groups
}

func (s *Scene) appendGroupsOf(groups []Group, i int32, box *Box) []Group {
	tree := &s.indexOf(i).groups
	if len(tree.nodes) == 1 {
		return append(groups, Group{i, 0})
	}
	local := s.inMeshSpace(i, box)
	tree.within(&local, 1, func(leaf, _ int32) { groups = append(groups, Group{i, tree.nodes[leaf].first}) })
	return groups
}

// Groups counts those of a placement.
func (s *Scene) Groups(placement int32) int { return len(s.indexOf(placement).groups.starts) - 1 }

// GroupTriangles returns those of a group, at their place, in a buffer.
func (s *Scene) GroupTriangles(g Group, buffer *[GroupSize]Triangle) []Triangle {
	transform, index := &s.placements[g.Placement].Transform, s.indexOf(g.Placement)
	triangles := index.triangles[index.groups.starts[g.Nth]:index.groups.starts[g.Nth+1]]
	x, y, z, origin := transform.X, transform.Y, transform.Z, transform.Origin
	place := func(p *[3]float32) Vec3 {
		return x.Scale(float64(p[0])).Add(y.Scale(float64(p[1]))).Add(z.Scale(float64(p[2]))).Add(origin)
	}
	second, third := 1, 2
	if transform.Determinant() < 0 {
		second, third = 2, 1
	}
	for n := range triangles {
		from, to := &triangles[n], &buffer[n]
		to[0] = place(&from[0])
		to[1] = place(&from[second])
		to[2] = place(&from[third])
	}
	return buffer[:len(triangles)]
}
