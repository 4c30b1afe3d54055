package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// mesh returns none for one that is not there, or has nothing to draw.
func (x *excerpt) mesh(index int) int {
	return x.once(x.shared, item{"/meshes", index}, func([]byte) int {
		m := x.From.mesh(index)
		write := func() int { return x.writeMesh(m, m.primitives) }
		if x.Composer.shared[sharedMesh{x.From, index}] {
			return x.e.writeApart(write)
		}
		return write()
	})
}

// piece returns the part of a mesh that lies in the package. Points and lines go with
// the first piece. A mesh that cannot be shared out goes there too, or everywhere if it is collision.
func (x *excerpt) piece(index int, cut Cut, first, collision bool) int {
	if cut == nil || index < 0 || index >= len(x.From.lists["/meshes"]) {
		return x.mesh(index)
	}
	m := x.From.mesh(index)
	packed := m.packed()
	var primitives []sourcePrimitive
	switch piece := cut(&packed.Mesh); {
	case piece == &packed.Mesh && (first || collision):
		return x.mesh(index)
	case piece != &packed.Mesh && piece != nil:
		primitives = packed.unpack(piece)
	}
	for _, p := range m.primitives {
		if first && p.mode < triangleList {
			primitives = append(primitives, p)
		}
	}
	return x.writeMesh(m, primitives)
}

func (x *excerpt) writeMesh(m *sourceMesh, primitives []sourcePrimitive) int {
	x.notKept = append(x.notKept, m.notKept...)
	if len(primitives) == 0 {
		return none
	}
	var list jsonList
	for i := range primitives {
		list.add(x.primitive(&primitives[i]))
	}
	o := newObject().text("name", textOf(m.fields["name"])).list("primitives", &list)
	return x.e.meshes.add(x.annotate(m.weights(o, m.fields["weights"]), m.fields))
}

// weights adds morph weights, if they fit the mesh.
func (m *sourceMesh) weights(o jsonObject, weights []byte) jsonObject {
	if m.targets() == 0 || len(elementsOf(weights)) != m.targets() {
		return o
	}
	return o.compact("weights", weights)
}

func (x *excerpt) primitive(p *sourcePrimitive) jsonObject {
	x.surface.tangents, x.surface.uvSets = p.attribute("NORMAL") != nil && p.attribute("TANGENT") != nil, 0
	o := x.annotate(newObject().whole("material", x.material(wholeOf(p.fields["material"]))), p.fields)
	o = o.tree("attributes", x.columns(withoutGaps(p.attributes, x.surface.uvSets)))
	if p.fields["indices"] != nil || !counts(p.corners) {
		o = o.whole("indices", x.e.indices(p.corners, p.attributes[0].count))
	}
	if p.mode != triangleList {
		o = o.whole("mode", p.mode)
	}
	var targets jsonList
	for _, target := range p.targets {
		target = slices.DeleteFunc(slices.Clone(target), func(c column) bool { return p.attribute(c.name) == nil })
		if len(target) == 0 {
			target = []column{zeros("POSITION", 3, p.attributes[0].count)}
		}
		targets.addTree(x.columns(target))
	}
	return o.list("targets", &targets)
}

func counts(corners []uint32) bool {
	for i, corner := range corners {
		if corner != uint32(i) {
			return false
		}
	}
	return true
}

func (x *excerpt) columns(columns []column) tree {
	accessors := tree{}
	for _, c := range inWritingOrder(columns) {
		index := x.e.column(c, vertexTarget, c.name == "POSITION")
		accessors[c.name] = index
		if c.name == "NORMAL" && c.component == float {
			x.e.normals[c.count] = append(x.e.normals[c.count], storedNormals{index, c.at})
		}
	}
	return accessors
}

// inWritingOrder is that of a [geom.Surface], so that a mesh has one shared file whether it is carried or in a proxy.
func inWritingOrder(columns []column) []column {
	rank := func(c column) uint {
		return uint(slices.Index([]string{"POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR"}, semantic(c.name)))
	}
	return slices.SortedStableFunc(slices.Values(columns), func(a, b column) int { return cmp.Compare(rank(a), rank(b)) })
}

func zeros(name string, width, count int) column {
	return column{name, format{component: float, width: width}, count, func(int) [4]float32 { return [4]float32{} }}
}

// withoutGaps adds the UV sets that a material reads, or that come before another. A renderer reads zeros for them.
func withoutGaps(attributes []column, uvSets int) []column {
	has := map[string]bool{}
	for _, c := range attributes {
		has[c.name] = true
		if semantic(c.name) == "TEXCOORD" {
			set, _ := strconv.Atoi(c.name[len("TEXCOORD_"):]) // It has matched a pattern.
			uvSets = max(uvSets, set+1)
		}
	}
	attributes = slices.Clip(attributes)
	for set := range uvSets {
		if name := fmt.Sprint("TEXCOORD_", set); !has[name] {
			attributes = append(attributes, zeros(name, 2, attributes[0].count))
		}
	}
	return attributes
}
