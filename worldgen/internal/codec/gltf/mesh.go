package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// The modes of a primitive that make triangles. Points and lines come before them.
const (
	triangleList = 4 + iota
	triangleStrip
	triangleFan
)

type mesh struct {
	name       string
	primitives []primitive
	extras     json.RawMessage
	morphs     bool
	weights    []float64

	weighed   bool
	triangles int64
	decoded   *geom.Mesh
	poses     map[string]*geom.Mesh // By their weights.
}

type primitive struct {
	mode, indices, material          int
	position, normal, tangent, color int
	uvs                              []int
	attributes                       []byte // As JSON, with those that we do not decode.
	draco                            *dracoPrimitive
	morphs                           bool
	targets                          []target
}

func (m *mesh) read(s *scanner) {
	s.object(func(key []byte) {
		switch string(key) {
		case "name":
			readString(&m.name, s)
		case "primitives":
			m.primitives = list(s, (*primitive).read)
		case "extras":
			m.extras = s.raw()
		case "weights":
			m.weights = readWeights(s)
		}
	})
}

func (p *primitive) read(s *scanner) {
	*p = primitive{mode: triangleList, indices: none, material: none, position: none, normal: none, tangent: none, color: none}
	s.object(func(key []byte) {
		switch string(key) {
		case "attributes":
			p.readAttributes(s)
		case "indices":
			p.indices = s.whole()
		case "material":
			p.material = s.whole()
		case "mode":
			p.mode = s.whole()
		case "targets":
			p.targets = list(s, (*target).read)
			p.morphs = len(p.targets) > 0
		case "extensions":
			s.field(dracoExtension, func() { p.draco = readDraco(s) })
		}
	})
}

func (p *primitive) readAttributes(s *scanner) {
	start := s.at
	s.object(func(key []byte) { p.readAttribute(s, key) })
	if !s.failed() {
		p.attributes = s.data[start:s.at]
	}
}

func (p *primitive) readAttribute(s *scanner, key []byte) {
	switch string(key) {
	case "POSITION":
		p.position = s.whole()
	case "NORMAL":
		p.normal = s.whole()
	case "TANGENT":
		p.tangent = s.whole()
	case "COLOR_0":
		p.color = s.whole()
	default:
		if set, ok := bytes.CutPrefix(key, []byte("TEXCOORD_")); ok && len(set) == 1 && set[0]-'0' < maxUVSets {
			for len(p.uvs) <= int(set[0]-'0') {
				p.uvs = append(p.uvs, none)
			}
			p.uvs[set[0]-'0'] = s.whole()
		}
	}
}

func (p *primitive) topology() use { return asTriangles + use(p.mode-triangleList) }

func (r *reader) weighMesh(index int) (*mesh, error) {
	m, err := at(r.meshes, "meshes", index)
	if err != nil || m.weighed {
		return m, err
	}
	m.weighed = true
	for i := range m.primitives {
		p := &m.primitives[i]
		triangles, err := r.weighPrimitive(p)
		if err != nil {
			return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
		}
		if triangles == 0 {
			p.position = none
		}
		m.triangles += int64(triangles)
		if p.morphs {
			m.morphs = true
		}
	}
	return m, nil
}

// weighPrimitive counts the triangles.
func (r *reader) weighPrimitive(p *primitive) (int, error) {
	if p.mode > triangleFan {
		return 0, broken("mode %d is unknown", p.mode)
	}
	if p.mode < triangleList || p.position == none {
		return 0, nil
	}
	positions, err := r.weighAccessor(p.position, asVectors)
	if err != nil {
		return 0, fmt.Errorf("POSITION: %w", err)
	}
	positions.users++
	if err := r.weighAttributes(p, positions.count); err != nil {
		return 0, err
	}
	corners := positions.count
	if p.indices != none {
		indices, err := r.weighAccessor(p.indices, p.topology())
		if err != nil {
			return 0, fmt.Errorf("indices: %w", err)
		}
		corners = indices.count
	} else if p.mode != triangleList {
		r.budget.claimed += int64(corners) * int64(uses[asStrip].bytes)
	}
	if p.mode == triangleList {
		return corners / 3, nil
	}
	return max(0, corners-2), nil
}

func (r *reader) weighAttributes(p *primitive, vertices int) error {
	var failure error
	weigh := func(name string, index int, as use) {
		if index == none || failure != nil {
			return
		}
		if a, err := r.weighAccessor(index, as); err != nil {
			failure = fmt.Errorf("%s: %w", name, err)
		} else if a.count != vertices {
			failure = broken("%s: accessors[%d] has %d elements, but POSITION has %d", name, index, a.count, vertices)
		}
	}
	weigh("NORMAL", p.normal, asVectors)
	weigh("TANGENT", p.tangent, asTangents)
	weigh("COLOR_0", p.color, asColors)
	for _, index := range p.uvs {
		weigh("TEXCOORD", index, asUVs)
	}
	return failure
}

// mesh decodes a mesh that has been weighed.
func (r *reader) mesh(index int) (*geom.Mesh, error) {
	m := &r.meshes[index]
	if m.decoded != nil {
		return m.decoded, nil
	}
	m.decoded = &geom.Mesh{Name: m.name, Extras: m.extras, Surfaces: make([]geom.Surface, 0, len(m.primitives))}
	for i := range m.primitives {
		if m.primitives[i].position == none {
			continue
		}
		surface, err := r.surface(&m.primitives[i])
		if err != nil {
			return nil, fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
		}
		m.decoded.Surfaces = append(m.decoded.Surfaces, surface)
	}
	return m.decoded, nil
}

func (r *reader) surface(p *primitive) (geom.Surface, error) {
	d := decoder{reader: r}
	s := geom.Surface{Positions: d.positions(p.position), Normals: d.vectors(p.normal), Tangents: d.tangents(p.tangent), Colors: d.colors(p.color)}
	for _, index := range p.uvs {
		if index == none {
			index = slices.Max(p.uvs) // A set that is skipped must not renumber the others.
		}
		s.UVs = append(s.UVs, d.uvs(index))
	}
	s.Indices = d.triangles(p, len(s.Positions))
	if d.err == nil && p.indices != none && r.accessors[p.position].users > 1 {
		d.err = r.trim(&s)
	}
	if d.err == nil && p.material != none {
		s.Material, d.err = r.material(p.material)
	}
	return s, d.err
}
