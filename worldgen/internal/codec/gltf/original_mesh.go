package gltf

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/staffa-sim/staffa/geom"
)

// sourceMesh is a mesh as its file has it, with every attribute, mended to pass the validator.
type sourceMesh struct {
	fields     map[string][]byte
	primitives []sourcePrimitive
	notKept    []string
	packed     func() *packedMesh
}

// sourcePrimitive has only the vertices that it uses.
type sourcePrimitive struct {
	fields     map[string][]byte
	mode       int
	corners    []uint32
	attributes []column // Sorted by name.
	targets    [][]column
}

func (p *sourcePrimitive) attribute(name string) *column {
	if i := slices.IndexFunc(p.attributes, func(c column) bool { return c.name == name }); i >= 0 {
		return &p.attributes[i]
	}
	return nil
}

// mesh takes an index that is in range.
func (o *Original) mesh(index int) *sourceMesh {
	return o.meshes.Get(index, func(int) *sourceMesh {
		m := &sourceMesh{fields: fieldsOf(o.lists["/meshes"][index])}
		m.packed = sync.OnceValue(func() *packedMesh { return m.pack(o.Scene.trace.options.ZUp) })
		for i, definition := range elementsOf(m.fields["primitives"]) {
			lose := func(what string, err error) {
				m.notKept = append(m.notKept, o.loss(fmt.Sprintf("%smeshes[%d].primitives[%d]", what, index, i), err.Error()))
			}
			parsed := &o.reader.meshes[index].primitives[i]
			p := sourcePrimitive{fields: fieldsOf(definition), mode: parsed.mode}
			if err := o.readPrimitive(&p, parsed, lose); err != nil {
				lose("", err)
			} else if len(p.corners) > 0 {
				m.primitives = append(m.primitives, p)
			}
		}
		if slices.ContainsFunc(m.primitives, func(p sourcePrimitive) bool { return len(p.targets) != len(m.primitives[0].targets) }) {
			m.notKept = append(m.notKept, o.loss(fmt.Sprintf("the morph targets of meshes[%d]", index), "its primitives have different numbers of them; "+exportAgain))
			for i := range m.primitives {
				m.primitives[i].targets = nil
			}
		}
		return m
	})
}

func (m *sourceMesh) targets() int {
	if len(m.primitives) == 0 {
		return 0
	}
	return len(m.primitives[0].targets)
}

func (o *Original) readPrimitive(p *sourcePrimitive, parsed *primitive, lose func(what string, err error)) error {
	attributes := fieldsOf(parsed.attributes)
	positions, err := o.column("POSITION", wholeOf(attributes["POSITION"]))
	if err != nil {
		return fmt.Errorf("POSITION: %w", err)
	}
	corners, err := o.corners(parsed, positions.count)
	if err != nil || len(corners) == 0 {
		return err
	}
	o.mutex.Lock()
	corners, used := o.reader.compactor.compact(corners, positions.count)
	p.corners, used = slices.Clone(corners), slices.Clone(used)
	o.mutex.Unlock()
	read := func(fields map[string][]byte, mend func(elements, string) column) (columns []column) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			e, err := o.elements(wholeOf(fields[name]))
			if err == nil && (e.count != positions.count || e.width > 4) {
				err = broken("it is not a number or vector for each vertex")
			}
			if err != nil {
				lose(name+" of ", err)
			} else {
				columns = append(columns, mend(e, name).rows(used))
			}
		}
		return columns
	}
	p.attributes = read(attributes, mendAttribute)
	for _, target := range elementsOf(p.fields["targets"]) {
		p.targets = append(p.targets, read(fieldsOf(target), mendDisplacement))
	}
	p.mendDirections()
	p.mendWeights()
	return nil
}

// corners leaves out those that complete no point, line or triangle.
func (o *Original) corners(p *primitive, vertices int) ([]uint32, error) {
	if p.mode > triangleFan {
		return nil, broken("mode %d is unknown", p.mode)
	}
	count, corner := vertices, func(i int) uint32 { return uint32(i) }
	if p.indices != none {
		e, err := o.elements(p.indices)
		if err == nil && !e.isIndex() {
			err = broken("they are not whole numbers")
		}
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		count, corner = e.count, e.index
	}
	step, fewest := [...]int{1, 2, 1, 1, 3, 1, 1}[p.mode], [...]int{1, 2, 2, 2, 3, 3, 3}[p.mode]
	if count < fewest {
		return nil, nil
	}
	corners := make([]uint32, count/step*step)
	for i := range corners {
		corners[i] = corner(i)
		if int(corners[i]) >= vertices {
			return nil, broken("index %d is out of range: there are %d vertices", corners[i], vertices)
		}
	}
	return corners, nil
}

var attributeName = regexp.MustCompile(`^(POSITION|NORMAL|TANGENT|(TEXCOORD|COLOR|JOINTS|WEIGHTS)_(0|[1-9]\d?))$`)

// semantic returns what an attribute is, such as "COLOR", or "" for one of the author's own.
func semantic(name string) string {
	if !attributeName.MatchString(name) {
		return ""
	}
	kind, _, _ := strings.Cut(name, "_")
	return kind
}

// mendAttribute gives an attribute a name and a format that need no extension.
func mendAttribute(e elements, name string) column {
	kind := semantic(name)
	e.normalized = e.component != float && kind != "JOINTS" && (e.normalized || kind == "COLOR" || kind == "WEIGHTS")
	c := e.column(name)
	switch kind {
	case "POSITION", "NORMAL":
		return c.asFloats(3)
	case "TANGENT", "WEIGHTS":
		return c.asFloats(4)
	case "TEXCOORD":
		return c.asFloats(2)
	case "JOINTS":
		c.format = format{component: unsignedShort, width: 4}
	case "COLOR":
		if c.width < 3 || c.component != unsignedByte && c.component != unsignedShort {
			c = c.asFloats(max(3, c.width))
		}
		return c.mended(func(_ int, v [4]float32) [4]float32 {
			return [4]float32{clamp(v[0], 0, 1), clamp(v[1], 0, 1), clamp(v[2], 0, 1), clamp(v[3], 0, 1)}
		})
	default:
		if !strings.HasPrefix(name, "_") {
			c.name = "_" + name
		}
	}
	return c
}

func mendDisplacement(e elements, name string) column {
	c := mendAttribute(e, name)
	if name == "TANGENT" {
		c.width = 3
	}
	return e.column(c.name).asFloats(c.width)
}

func (p *sourcePrimitive) mendDirections() {
	normals, tangents := p.attribute("NORMAL"), p.attribute("TANGENT")
	s := geom.Surface{Normals: make([][3]float32, p.attributes[0].count)}
	if normals != nil {
		for i := range s.Normals {
			s.Normals[i] = first3(normals.at(i))
		}
		if p.mode >= triangleList && slices.ContainsFunc(s.Normals, func(n [3]float32) bool { return !hasDirection(n) }) {
			s.Indices, s.Positions = triangulate(p.corners, p.mode), p.positions()
			s.Normals = soundNormals(&s, s.Indices)
		}
		normals.at = func(row int) [4]float32 {
			n := unit(s.Normals[row], [3]float32{1: 1})
			return [4]float32{n[0], n[1], n[2]}
		}
	}
	if tangents != nil {
		*tangents = tangents.mended(func(row int, v [4]float32) [4]float32 {
			t, handedness := soundTangent(v, s.Normals[row])
			return [4]float32{t[0], t[1], t[2], handedness}
		})
	}
}

func first3(v [4]float32) [3]float32 { return [3]float32(v[:3]) }

func (p *sourcePrimitive) positions() [][3]float32 {
	c := p.attribute("POSITION")
	positions := make([][3]float32, c.count)
	for i := range positions {
		positions[i] = first3(c.at(i))
	}
	return positions
}

// mendWeights makes each vertex's weights add up to 1.
func (p *sourcePrimitive) mendWeights() {
	sets := slices.DeleteFunc(slices.Clone(p.attributes), func(c column) bool { return semantic(c.name) != "WEIGHTS" })
	for _, set := range sets {
		*p.attribute(set.name) = set.mended(func(row int, v [4]float32) [4]float32 {
			var sum float64
			for i := range sets {
				for _, weight := range sets[i].at(row) {
					sum += float64(max(weight, 0))
				}
			}
			if sum == 0 && set.name == sets[0].name {
				return [4]float32{1}
			}
			for i := 0; sum > 0 && i < len(v); i++ {
				v[i] = float32(float64(max(v[i], 0)) / sum)
			}
			return v
		})
	}
}
