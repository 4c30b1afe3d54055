package gltf

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/codec/draco"
)

// dracoPrimitive is a primitive's KHR_draco_mesh_compression.
type dracoPrimitive struct {
	view int
	ids  map[string]int // Of the stream's attributes, by their names in the primitive.
}

func readDraco(s *scanner) *dracoPrimitive {
	d := &dracoPrimitive{view: none, ids: map[string]int{"POSITION": none}}
	s.object(func(key []byte) {
		switch string(key) {
		case "bufferView":
			d.view = s.whole()
		case "attributes":
			s.object(func(key []byte) { d.ids[string(key)] = s.whole() })
		}
	})
	return d
}

// dracoSource is where an accessor's elements are, if they are in a Draco stream.
type dracoSource struct {
	stream, id int
	data       []byte // Once decoded.
}

const dracoIndices = -2 // In place of an attribute's id.

// bindDraco points accessors at the streams of their primitives, so that they read like any other.
// A primitive that also has plain data is read from that.
func (f *file) bindDraco() {
	required := slices.Contains(f.required, dracoExtension)
	for _, m := range f.meshes {
		for i := range m.primitives {
			p := &m.primitives[i]
			if p.draco != nil && p.position != none && p.position < len(f.accessors) && (required || f.accessors[p.position].view == none) {
				f.bindPrimitive(p)
			}
		}
	}
}

func (f *file) bindPrimitive(p *primitive) {
	s := &scanner{data: p.attributes}
	bound := []byte("{")
	s.object(func(name []byte) {
		index := s.whole()
		if id, ok := p.draco.ids[string(name)]; ok {
			index = f.bindAccessor(index, p.draco.view, id)
		}
		bound = appendAttribute(bound, name, index)
	})
	p.readAttributes(&scanner{data: append(bound, '}')})
	if p.mode < triangleList || p.mode > triangleFan {
		return
	}
	p.mode = triangleList
	if p.indices == none { // A stream holds a list, whatever it was made from.
		p.indices, f.accessors = len(f.accessors), append(f.accessors, accessor{})
	}
	p.indices = f.bindAccessor(p.indices, p.draco.view, dracoIndices)
}

func appendAttribute(object, name []byte, index int) []byte {
	if len(object) > 1 {
		object = append(object, ',')
	}
	quoted, _ := json.Marshal(string(name))
	return fmt.Appendf(object, "%s:%d", quoted, index)
}

// bindAccessor returns a copy's index if the accessor is taken: exporters
// share one between primitives whose data were equal before compression.
func (f *file) bindAccessor(index, stream, id int) int {
	if index >= len(f.accessors) {
		return index // It is refused where it is used.
	}
	if taken := f.accessors[index].draco; taken != nil && (taken.stream != stream || taken.id != id) {
		index, f.accessors = len(f.accessors), append(f.accessors, f.accessors[index])
	}
	a := &f.accessors[index]
	a.draco, a.region, a.sparse = &dracoSource{stream: stream, id: id}, region{view: none}, nil
	return index
}

// unpackDraco gives an accessor its data. The count is the stream's, as it is in
// engines, because some exporters write the count from before compression.
func (r *reader) unpackDraco(a *accessor) error {
	source := a.draco
	if source == nil || source.data != nil {
		return nil
	}
	mesh, err := r.dracoMesh(source.stream)
	if err != nil {
		return fmt.Errorf("%s: %w", dracoExtension, err)
	}
	if source.id == dracoIndices {
		a.format, a.count = format{component: unsignedInt, width: 1}, len(mesh.Indices)
		if err := r.budget.claim(4 * int64(a.count)); err != nil {
			return err
		}
		source.data, err = binary.Append([]byte{}, littleEndian, mesh.Indices)
		return err
	}
	i := slices.IndexFunc(mesh.Attributes, func(in draco.Attribute) bool { return in.ID == source.id })
	if i < 0 {
		return broken("%s: the stream in bufferViews[%d] has no such attribute", dracoExtension, source.stream)
	}
	in := &mesh.Attributes[i]
	stored := format{dracoComponents[in.Type], in.Width, in.Normalized || a.normalized && in.Type != draco.Float32}
	if stored.width != a.width || stored.size() == 0 || a.size() == 0 {
		return broken("%s: its type does not fit attribute %d of the stream in bufferViews[%d]", dracoExtension, in.ID, source.stream)
	}
	a.count = mesh.Points
	if stored.component == a.component {
		source.data = in.Data
	} else {
		err = r.budget.claim(int64(a.count) * int64(a.size()))
		if err == nil {
			source.data = convert(in.Data, stored, a.format)
		}
	}
	return err
}

var dracoComponents = map[draco.Type]int{
	draco.Int8: signedByte, draco.Uint8: unsignedByte, draco.Int16: signedShort,
	draco.Uint16: unsignedShort, draco.Uint32: unsignedInt, draco.Float32: float,
}

// dracoMesh decodes the stream in a view, once.
func (r *reader) dracoMesh(index int) (*draco.Mesh, error) {
	length, err := r.weighView(index)
	if err != nil {
		return nil, err
	}
	v := &r.views[index]
	if v.draco != nil {
		return v.draco, nil
	}
	r.budget.draco += int64(length)
	if err := r.budget.check(); err != nil {
		return nil, err
	}
	data, err := r.view(index)
	if err != nil {
		return nil, err
	}
	v.draco, err = draco.Decode(data, r.budget.claim)
	if err != nil && !errors.As(err, &flaw{}) {
		err = broken("the Draco stream cannot be read: %v", err)
	}
	return v.draco, inside("bufferViews", index, err)
}

// convert restates components in the type that their accessor declares, as near as it can hold them.
func convert(data []byte, from, to format) []byte {
	size := sizeOf(to.component)
	low, high := 0.0, float64(uint64(1)<<(8*size)-1)
	if to.component == signedByte || to.component == signedShort {
		low, high = -(high+1)/2, (high-1)/2
	}
	in := elements{format: format{from.component, 1, from.normalized}, data: data, stride: sizeOf(from.component)}
	out := make([]byte, 0, len(data)/in.stride*size+4)
	for i := range len(data) / in.stride {
		v, _ := in.at(i)
		bits := math.Float32bits(v[0])
		if value := float64(v[0]); to.component != float {
			if to.normalized {
				value = float64(value * high)
			}
			bits = uint32(int64(math.Round(min(max(value, low), high))))
		}
		out = littleEndian.AppendUint32(out, bits)[:len(out)+size]
	}
	return out
}
