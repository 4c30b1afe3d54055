package gltf

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
)

// flatten lists the default scene's nodes, with all but their meshes and instances.
func (r *reader) flatten() error {
	parents, err := r.parents()
	if err != nil {
		return err
	}
	roots, err := r.roots(parents)
	if err != nil {
		return err
	}
	moved := make([]bool, len(r.nodes))
	for _, t := range r.tracks {
		if _, err := at(r.nodes, "nodes", t.node); err != nil {
			return fmt.Errorf("animations: %w", err)
		}
		moved[t.node] = true
	}
	r.out.Nodes = make([]Node, 0, len(r.nodes))
	s := r.options.Scale
	world := geom.Compose(geom.Vec3{}, geom.Quat{W: 1}, geom.Vec3{X: s, Y: s, Z: s})
	for _, root := range roots {
		if err := r.visit(root, &Node{Transform: world}, none, 1, moved); err != nil {
			return err
		}
	}
	return nil
}

// parents checks that the nodes form trees.
func (r *reader) parents() ([]int, error) {
	parents := make([]int, len(r.nodes))
	for i := range parents {
		parents[i] = none
	}
	for i := range r.nodes {
		for _, child := range r.nodes[i].children {
			if _, err := at(r.nodes, "nodes", child); err != nil {
				return nil, fmt.Errorf("%s: children: %w", r.place(i), err)
			}
			if parents[child] != none {
				return nil, flaw{fmt.Sprintf("%s is a child of both nodes[%d] and nodes[%d], which makes a cycle or a shared node", r.place(child), parents[child], i),
					"give it one parent"}
			}
			parents[child] = i
		}
	}
	reachedFrom := make([]int32, len(parents))
	for start := range parents {
		mark, i := int32(start+1), start
		for ; i != none && reachedFrom[i] == 0; i = parents[i] {
			reachedFrom[i] = mark
		}
		if i != none && reachedFrom[i] == mark {
			return nil, flaw{r.place(i) + " is its own ancestor, so the nodes form a cycle", fmt.Sprintf("remove it from the children of nodes[%d]", parents[i])}
		}
	}
	return parents, nil
}

// roots returns the top of the default scene, or of everything in a file without scenes.
func (r *reader) roots(parents []int) ([]int, error) {
	var roots []int
	if len(r.scenes) == 0 && r.scene == none {
		for i, parent := range parents {
			if parent == none {
				roots = append(roots, i)
			}
		}
		return roots, nil
	}
	scene := max(r.scene, 0)
	listed, err := at(r.scenes, "scenes", scene)
	if err != nil {
		return nil, fmt.Errorf("scene: %w", err)
	}
	r.out.Extras = listed.extras
	seen := make([]bool, len(parents))
	for _, root := range listed.roots {
		if _, err := at(r.nodes, "nodes", root); err != nil {
			return nil, inside("scenes", scene, err)
		}
		if parents[root] != none {
			return nil, flaw{fmt.Sprintf("scenes[%d] lists %s, which is a child of nodes[%d]", scene, r.place(root), parents[root]), "list only nodes without a parent"}
		}
		if !seen[root] {
			seen[root], roots = true, append(roots, root)
		}
	}
	return roots, nil
}

func (r *reader) visit(index int, parent *Node, parentAt, depth int, moved []bool) error {
	if depth > MaxDepth {
		return flaw{fmt.Sprintf("%s is nested deeper than the limit of %d nodes", r.place(index), MaxDepth), "flatten the hierarchy"}
	}
	n, self := &r.nodes[index], len(r.out.Nodes)
	r.out.Nodes = append(r.out.Nodes, Node{
		Name: n.name, Index: index, Parent: parentAt, Transform: parent.Transform.Mul(r.ours(&n.local)),
		Animated: parent.Animated || moved[index], Skinned: n.skinned, Hidden: parent.Hidden || n.hidden, Extras: n.extras,
	})
	out := &r.out.Nodes[self]
	if !inRange(&out.Transform) {
		return broken("%s: %s", r.place(index), outOfRange)
	}
	for _, child := range n.children {
		if err := r.visit(child, out, self, depth+1, moved); err != nil {
			return err
		}
	}
	return nil
}

const outOfRange = "the transform is NaN, infinite or too large for a 32-bit float"

func inRange(a *geom.Affine) bool {
	const largestSquare = 1e76
	return a.X.Dot(a.X)+a.Y.Dot(a.Y)+a.Z.Dot(a.Z)+a.Origin.Dot(a.Origin) < largestSquare
}

// ours restates one of the file's transforms in our axes.
func (r *reader) ours(a *geom.Affine) geom.Affine {
	if r.options.ZUp {
		return *a
	}
	return affineToZUp(a)
}

// place names a node in a message.
func (r *reader) place(index int) string {
	if name := r.nodes[index].name; name != "" {
		return fmt.Sprintf("nodes[%d] (%.80q)", index, name)
	}
	return fmt.Sprintf("nodes[%d]", index)
}

// weigh checks all that the scene refers to against the limits, before any of it is decoded.
func (r *reader) weigh() error {
	placed, triangles := len(r.out.Nodes), int64(0)
	for i := range r.out.Nodes {
		index := r.out.Nodes[i].Index
		n := &r.nodes[index]
		if n.mesh == none {
			continue
		}
		m, err := r.weighMesh(n.mesh)
		copies := 1
		if err == nil && n.instancing != nil {
			copies, err = r.weighInstances(n.instancing)
			placed += copies
		}
		if err != nil {
			return fmt.Errorf("%s: %w", r.place(index), err)
		}
		if placed > MaxNodes {
			return overLimit("with "+r.place(index)+", the scene", MaxNodes, "nodes and instances")
		}
		triangles += int64(copies) * min(m.triangles, MaxTriangles+1)
		if triangles > MaxTriangles {
			return overLimit("with "+r.place(index)+", the scene", MaxTriangles, "triangles")
		}
	}
	return r.budget.check()
}

// fill gives the nodes their meshes, instances and lights.
func (r *reader) fill() error {
	for i := range r.out.Nodes {
		out := &r.out.Nodes[i]
		if err := r.fillNode(out, &r.nodes[out.Index]); err != nil {
			return fmt.Errorf("%s: %w", r.place(out.Index), err)
		}
	}
	return nil
}

func (r *reader) fillNode(out *Node, n *node) (err error) {
	if n.light != none {
		light, err := at(r.lights, "lights", n.light)
		if err != nil {
			return err
		}
		out.Light = *light
		if t := &out.Transform; r.options.ZUp && n.mesh == none {
			t.Y, t.Z = opposite(t.Z), t.Y // It shone along -Z.
		}
	}
	if n.mesh == none {
		return nil
	}
	out.Mesh, err = r.mesh(n.mesh)
	if err != nil {
		return err
	}
	out.Animated = out.Animated || r.meshes[n.mesh].morphs
	if n.instancing != nil {
		out.Instances, err = r.instances(n.instancing, &out.Transform)
	}
	return err
}
