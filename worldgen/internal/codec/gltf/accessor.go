package gltf

import (
	"fmt"
	"math"
)

// The component types, by their numbers in OpenGL.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

// sizeOf returns 0 for an unknown component type.
func sizeOf(component int) int {
	switch component {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

var typeNames = [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

// format is the shape of an accessor's elements.
type format struct {
	component  int
	width      int // Components in an element; 0 for the small matrices, which we never read.
	normalized bool
}

func (f format) size() int { return f.width * sizeOf(f.component) }

func (f format) isIndex() bool { return f.width == 1 && f.component != float && f.size() > 0 }

type accessor struct {
	format
	region
	count   int
	sparse  *sparse
	draco   *dracoSource
	weighed uint32 // A bit for each use that has been charged for.
	users   int32  // Primitives whose positions it holds.
	decoded *decoded
}

// region is where in a view some elements start.
type region struct{ view, offset int }

type sparse struct {
	count, indexComponent int
	indices, values       region
}

func (g *region) readField(s *scanner, key []byte) {
	switch string(key) {
	case "bufferView":
		g.view = s.whole()
	case "byteOffset":
		g.offset = s.whole()
	}
}

func (a *accessor) read(s *scanner) {
	a.view = none
	s.object(func(key []byte) {
		switch string(key) {
		case "componentType":
			a.component = s.whole()
		case "normalized":
			a.normalized = s.boolean()
		case "count":
			a.count = s.whole()
		case "type":
			name := s.text()
			for width := range typeNames {
				if typeNames[width] == string(name) {
					a.width = width
				}
			}
		case "sparse":
			a.sparse = readSparse(s)
		default:
			a.readField(s, key)
		}
	})
}

func readSparse(s *scanner) *sparse {
	p := &sparse{indices: region{view: none}, values: region{view: none}}
	s.object(func(key []byte) {
		switch string(key) {
		case "count":
			p.count = s.whole()
		case "indices":
			s.object(func(key []byte) {
				p.indices.readField(s, key)
				if string(key) == "componentType" {
					p.indexComponent = s.whole()
				}
			})
		case "values":
			s.object(func(key []byte) { p.values.readField(s, key) })
		}
	})
	return p
}

// use is what an accessor is decoded into.
type use int

const (
	asAnything use = iota
	asVectors
	asQuaternions
	asTangents
	asUVs
	asColors
	asTriangles
	asStrip
	asFan
)

var uses = [...]struct{ narrowest, widest, bytes int }{
	asAnything: {1, 16, 0}, asVectors: {3, 3, 12}, asQuaternions: {4, 4, 16}, asTangents: {3, 4, 16}, asUVs: {2, 3, 8},
	asColors: {3, 4, 16}, asTriangles: {1, 1, 4}, asStrip: {1, 1, 16}, asFan: {1, 1, 16},
}

// weighAccessor checks an accessor for a use, and charges for decoding it.
func (r *reader) weighAccessor(index int, as use) (*accessor, error) {
	a, err := at(r.accessors, "accessors", index)
	if err == nil {
		err = inside("accessors", index, r.unpackDraco(a))
	}
	if err != nil || as == asAnything || a.weighed&(1<<as) != 0 {
		return a, err
	}
	a.weighed |= 1 << as
	r.budget.claimed += int64(a.count) * int64(uses[as].bytes)
	return a, inside("accessors", index, r.checkAccessor(a, as))
}

func (r *reader) checkAccessor(a *accessor, as use) error {
	switch want := uses[as]; {
	case a.width < want.narrowest || a.width > want.widest:
		return broken("its type must be %s here", typeNames[want.narrowest])
	case a.size() == 0, as >= asTriangles && !a.isIndex():
		return broken("its componentType cannot be %d here", a.component)
	}
	if a.view != none {
		if err := r.checkRegion(a.region, a.count, a.size()); err != nil {
			return err
		}
	}
	p := a.sparse
	if p == nil {
		return nil
	}
	if p.count > a.count || !(format{component: p.indexComponent, width: 1}).isIndex() {
		return broken("sparse has a count of %d and a componentType of %d, which do not fit", p.count, p.indexComponent)
	}
	if err := r.checkRegion(p.indices, p.count, sizeOf(p.indexComponent)); err != nil {
		return fmt.Errorf("sparse.indices: %w", err)
	}
	if err := r.checkRegion(p.values, p.count, a.size()); err != nil {
		return fmt.Errorf("sparse.values: %w", err)
	}
	return nil
}

func (r *reader) checkRegion(g region, count, size int) error {
	length, err := r.weighView(g.view)
	if err != nil {
		return err
	}
	stride := r.strideOf(g, size)
	if stride < size || stride > 1<<16 {
		return broken("bufferViews[%d] has a byteStride of %d, for elements of %d bytes", g.view, stride, size)
	}
	if end := g.offset + max(0, (count-1)*stride+size); end > length {
		return broken("its %d elements end at byte %d, but bufferViews[%d] has %d", count, end, g.view, length)
	}
	return nil
}

func (r *reader) strideOf(g region, size int) int {
	if stride := r.views[g.view].stride; stride != 0 {
		return stride
	}
	return size
}

// elements is an accessor's data, still in the file's format.
type elements struct {
	format
	data          []byte
	count, stride int
}

func (r *reader) elementsAt(g region, f format, count int) (elements, error) {
	if g.view == none {
		return elements{f, make([]byte, f.size()), count, 0}, nil
	}
	data, err := r.view(g.view)
	if err != nil {
		return elements{}, err
	}
	return elements{f, data[g.offset:], count, r.strideOf(g, f.size())}, nil
}

// elements returns the data of an accessor that has been weighed.
func (r *reader) elements(index int) (elements, error) {
	a := &r.accessors[index]
	if a.draco != nil {
		return elements{a.format, a.draco.data, a.count, a.size()}, nil
	}
	e, err := r.elementsAt(a.region, a.format, a.count)
	if err == nil && a.sparse != nil {
		e, err = r.patch(e, a.sparse)
	}
	return e, inside("accessors", index, err)
}

// patch returns a copy of base with the sparse values in place.
func (r *reader) patch(base elements, p *sparse) (elements, error) {
	indices, err := r.elementsAt(p.indices, format{component: p.indexComponent, width: 1}, p.count)
	if err != nil {
		return base, err
	}
	values, err := r.elementsAt(p.values, base.format, p.count)
	if err != nil {
		return base, err
	}
	out := elements{base.format, make([]byte, base.count*base.size()), base.count, base.size()}
	for i := range base.count {
		copy(out.bytes(i), base.bytes(i))
	}
	for i := range p.count {
		target := int(indices.index(i))
		if target >= base.count {
			return base, broken("sparse index %d is out of range: there are %d elements", target, base.count)
		}
		copy(out.bytes(target), values.bytes(i))
	}
	return out, nil
}

func (e *elements) bytes(i int) []byte { return e.data[i*e.stride:][:e.size()] }

func (e *elements) index(i int) uint32 {
	switch data := e.data[i*e.stride:]; e.component {
	case unsignedInt:
		return littleEndian.Uint32(data)
	case unsignedShort, signedShort:
		return uint32(littleEndian.Uint16(data))
	default:
		return uint32(data[0])
	}
}

// at returns an element, with 1 for a missing fourth component. One that is
// NaN or infinite comes back as 0, and not ok.
func (e *elements) at(i int) (v [4]float32, ok bool) {
	const exponent = 0x7f800000
	data := e.data[i*e.stride:]
	v[3], ok = 1, true
	for c := range e.width {
		if e.component != float {
			v[c] = e.integer(data, c)
		} else if bits := littleEndian.Uint32(data[4*c:]); bits&exponent != exponent {
			v[c] = math.Float32frombits(bits)
		} else {
			v[c], ok = 0, false
		}
	}
	return v, ok
}

func (f format) integer(data []byte, c int) float32 {
	var value, one float32
	switch f.component {
	case signedByte:
		value, one = float32(int8(data[c])), math.MaxInt8
	case unsignedByte:
		value, one = float32(data[c]), math.MaxUint8
	case signedShort:
		value, one = float32(int16(littleEndian.Uint16(data[2*c:]))), math.MaxInt16
	case unsignedShort:
		value, one = float32(littleEndian.Uint16(data[2*c:])), math.MaxUint16
	default:
		value, one = float32(littleEndian.Uint32(data[4*c:])), math.MaxUint32
	}
	if f.normalized {
		return max(value/one, -1)
	}
	return value
}
