package geom

const leafSize = 4

// bvh is a bounding-volume hierarchy over numbered items.
type bvh struct {
	nodes []bvhNode
	items []int32
}

// bvhNode is a leaf of count items from first, or with no count the parent of
// the next node and of node first.
type bvhNode struct {
	box          Box
	first, count int32
}

func newBVH(boxes []Box) bvh {
	b := bvh{nodes: make([]bvhNode, 0, len(boxes)*3/4+1), items: make([]int32, 0, len(boxes))}
	centers := make([][3]float64, len(boxes))
	for i, box := range boxes {
		if !box.Empty() {
			c := box.Center()
			centers[i] = [3]float64{c.X, c.Y, c.Z}
			b.items = append(b.items, int32(i))
		}
	}
	if len(b.items) > 0 {
		b.split(boxes, centers, 0, len(b.items), 0)
	}
	return b
}

// maxDepth bounds the traversal stack. Past half of it, nodes are cut by count,
// which ends within 31 more levels.
const maxDepth = 64

// split adds the node for items [low, high), and returns its box.
func (b *bvh) split(boxes []Box, centers [][3]float64, low, high, depth int) Box {
	self := len(b.nodes)
	b.nodes = append(b.nodes, bvhNode{})
	node := bvhNode{box: EmptyBox()}
	if high-low <= leafSize {
		node.first, node.count = int32(low), int32(high-low)
		for _, item := range b.items[low:high] {
			node.box = node.box.Union(boxes[item])
		}
		node.box = padded(node.box)
	} else {
		middle := low + partition(b.items[low:high], centers)
		if middle == low || middle == high || depth >= maxDepth/2 {
			middle = (low + high) / 2
		}
		left := b.split(boxes, centers, low, middle, depth+1)
		node.first = int32(len(b.nodes))
		node.box = left.Union(b.split(boxes, centers, middle, high, depth+1))
	}
	b.nodes[self] = node
	return node.box
}

// padded grows a box past the wide edges of its triangles.
func padded(box Box) Box {
	pad := float64(box.Size().Length()*1e-6) + 1e-9
	return Box{box.Min.Sub(Vec3{pad, pad, pad}), box.Max.Add(Vec3{pad, pad, pad})}
}

// partition moves to the front the items in the lower half of the longest axis, and counts them.
func partition(items []int32, centers [][3]float64) int {
	low, high := centers[items[0]], centers[items[0]]
	for _, item := range items {
		for axis, c := range &centers[item] {
			if c < low[axis] {
				low[axis] = c
			} else if c > high[axis] {
				high[axis] = c
			}
		}
	}
	longest := 0
	for axis := range 3 {
		if high[axis]-low[axis] > high[longest]-low[longest] {
			longest = axis
		}
	}
	plane := (low[longest] + high[longest]) / 2
	front := 0
	for i, item := range items {
		if centers[item][longest] < plane {
			items[i], items[front] = items[front], item
			front++
		}
	}
	return front
}

// along calls visit for each item under a node, 0 being the root, whose leaf the
// segment may touch. visit may shorten the segment.
func (b *bvh) along(top int32, s *segment, visit func(item int32)) {
	if len(b.nodes) == 0 {
		return
	}
	var stack [maxDepth]int32
	for at, depth := top, 0; ; {
		node := &b.nodes[at]
		if s.near(&node.box) && (s.straight || s.crosses(&node.box)) {
			if node.count == 0 {
				stack[depth] = node.first
				at, depth = at+1, depth+1
				continue
			}
			for _, item := range b.items[node.first : node.first+node.count] {
				visit(item)
			}
		}
		if depth == 0 {
			return
		}
		depth--
		at = stack[depth]
	}
}
