package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Pose is how a node is shown, where that is not as it is written. Ids are made from what is written.
type Pose struct {
	geom.Placement
	light json.RawMessage // As written.
}

// Look returns a node's mesh as it is first drawn: with its default morph weights
// applied, and where its skin puts it, which owes nothing to the node's own transform.
func (n *Node) Look() geom.Placement {
	if n.Pose != nil {
		return n.Pose.Placement
	}
	return geom.Placement{Mesh: n.Mesh, Transform: n.Transform}
}

// WrittenLight returns Light with the range that the file gives it.
func (n *Node) WrittenLight() json.RawMessage {
	if n.Pose != nil {
		return n.Pose.light
	}
	return n.Light
}

func (n *Node) posed() *Pose {
	if n.Pose == nil {
		n.Pose = &Pose{n.Look(), n.Light}
	}
	return n.Pose
}

type skin struct {
	joints   []int
	matrices int
}

func (k *skin) read(s *scanner) {
	k.matrices = none
	s.object(func(key []byte) {
		switch string(key) {
		case "joints":
			k.joints = list(s, readWhole)
		case "inverseBindMatrices":
			k.matrices = s.whole()
		}
	})
}

// target is the accessors of one morph target.
type target struct{ position, normal int }

func (t *target) read(s *scanner) {
	*t = target{none, none}
	s.object(func(key []byte) {
		switch string(key) {
		case "POSITION":
			t.position = s.whole()
		case "NORMAL":
			t.normal = s.whole()
		}
	})
}

func readWeights(s *scanner) []float64 {
	return list(s, func(weight *float64, s *scanner) { *weight, _ = unmarshal[float64](s.span()) })
}

// pose applies morph weights and skins, and scales the ranges of lights.
func (r *reader) pose() error {
	var byIndex []*Node
	lights := map[int]json.RawMessage{}
	for i := range r.out.Nodes {
		out := &r.out.Nodes[i]
		n := &r.nodes[out.Index]
		if out.Light != nil && r.options.Scale != 1 {
			if lights[n.light] == nil {
				lights[n.light] = scaleRange(out.Light, r.options.Scale)
			}
			out.posed()
			out.Light = lights[n.light]
		}
		if out.Mesh == nil {
			continue
		}
		mesh, err := r.morphed(n.mesh, n.weights)
		if err != nil {
			return fmt.Errorf("%s: %w", r.place(out.Index), err)
		}
		if mesh != out.Mesh {
			out.posed().Mesh = mesh
		}
		if n.skinned && len(out.Instances) == 0 {
			if byIndex == nil {
				byIndex = r.nodesByIndex()
			}
			out.posed().Transform = r.bindPose(n.skin, byIndex)
		}
	}
	return nil
}

func (r *reader) nodesByIndex() []*Node {
	nodes := make([]*Node, len(r.nodes))
	for i := range r.out.Nodes {
		nodes[r.out.Nodes[i].Index] = &r.out.Nodes[i]
	}
	return nodes
}

// scaleRange is needed because no transform scales a light's range.
func scaleRange(light json.RawMessage, scale float64) json.RawMessage {
	fields := parseTree(light)
	reach, ok := numberOf(fields["range"])
	if !ok {
		return light
	}
	fields["range"] = reach * scale
	if scaled, err := json.Marshal(fields); err == nil {
		return scaled
	}
	return light
}

// bindPose returns where the first joint of a skin carries a mesh, which is where all do while the
// skeleton is at rest. A skin that is damaged leaves the mesh at the scene's origin.
func (r *reader) bindPose(index int, nodes []*Node) geom.Affine {
	s := r.options.Scale
	origin := geom.Compose(geom.Vec3{}, geom.Quat{W: 1}, geom.Vec3{X: s, Y: s, Z: s})
	k, err := at(r.skins, "skins", index)
	if err != nil || len(k.joints) == 0 || k.joints[0] >= len(nodes) || nodes[k.joints[0]] == nil {
		return origin
	}
	joint := nodes[k.joints[0]].Transform
	if k.matrices == none {
		return joint
	}
	e, ok := r.optional(k.matrices, 16)
	if !ok || e.component != float {
		return origin
	}
	var m [16]float64
	for i := range m {
		m[i] = float64(math.Float32frombits(littleEndian.Uint32(e.bytes(0)[4*i:])))
	}
	if bound := joint.Mul(r.ours(&geom.Affine{X: vec(m[0:]), Y: vec(m[4:]), Z: vec(m[8:]), Origin: vec(m[12:])})); inRange(&bound) {
		return bound
	}
	return origin
}

// optional returns the elements of an accessor that the level can be read without.
func (r *reader) optional(index, width int) (elements, bool) {
	a, err := at(r.accessors, "accessors", index)
	if err != nil || a.width != width || a.count == 0 || r.checkAccessor(a, asAnything) != nil {
		return elements{}, false
	}
	var copied int64
	if a.sparse != nil || a.view == none {
		copied = int64(a.count) * int64(a.size())
	}
	r.budget.claimed += copied
	if r.budget.check() != nil {
		r.budget.claimed -= copied
		return elements{}, false
	}
	e, err := r.elements(index)
	return e, err == nil
}

// morphed returns a mesh that has been weighed, under a node's weights or else its own.
func (r *reader) morphed(index int, weights []float64) (*geom.Mesh, error) {
	base, err := r.mesh(index)
	m := &r.meshes[index]
	if weights == nil {
		weights = m.weights
	}
	if err != nil || !m.morphs || !slices.ContainsFunc(weights, func(weight float64) bool { return weight != 0 }) {
		return base, err
	}
	key := fmt.Sprint(weights)
	if known := m.poses[key]; known != nil {
		return known, nil
	}
	mesh := &geom.Mesh{Name: base.Name, Extras: base.Extras}
	for i := range m.primitives {
		if p := &m.primitives[i]; p.position != none {
			surface, err := r.morphedSurface(p, weights)
			if err != nil {
				return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
			}
			mesh.Surfaces = append(mesh.Surfaces, surface)
		}
	}
	if m.poses == nil {
		m.poses = map[string]*geom.Mesh{}
	}
	m.poses[key] = mesh
	return mesh, nil
}

func (r *reader) morphedSurface(p *primitive, weights []float64) (geom.Surface, error) {
	// The vertices must keep their numbers, so the surface is not trimmed.
	users := r.accessors[p.position].users
	r.accessors[p.position].users = 1
	s, err := r.surface(p)
	r.accessors[p.position].users = users
	for i := 0; err == nil && i < min(len(weights), len(p.targets)); i++ {
		s.Positions, err = r.displace(s.Positions, p.targets[i].position, weights[i])
		if err == nil {
			s.Normals, err = r.displace(s.Normals, p.targets[i].normal, weights[i])
		}
		if err == nil && slices.ContainsFunc(s.Positions, func(p [3]float32) bool { return !geom.Widen(p).Finite() }) {
			err = broken("it makes a vertex NaN or infinite")
		}
		err = inside("targets", i, err)
	}
	return s, err
}

// displace returns a copy of some vectors, with a share of an accessor's added.
func (r *reader) displace(vectors [][3]float32, index int, weight float64) ([][3]float32, error) {
	if index == none || weight == 0 || len(vectors) == 0 {
		return vectors, nil
	}
	a, err := r.weighAccessor(index, asVectors)
	if err != nil {
		return nil, err
	}
	if a.count != len(vectors) {
		return nil, broken("accessors[%d] has %d elements, but POSITION has %d", index, a.count, len(vectors))
	}
	r.budget.claimed += int64(a.count) * int64(uses[asVectors].bytes)
	d := decoder{reader: r, err: r.budget.check()}
	offsets := d.vectors(index)
	moved := make([][3]float32, len(offsets))
	for i, offset := range offsets {
		moved[i] = geom.Widen(vectors[i]).Add(geom.Widen(offset).Scale(weight)).Narrow()
	}
	return moved, d.err
}
