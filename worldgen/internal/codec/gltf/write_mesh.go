package gltf

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/geom"
)

// What a view is for, by its number in OpenGL.
const (
	vertexTarget = 34962
	indexTarget  = 34963
)

// mesh returns none for one without triangles.
func (e *encoder) mesh(m *geom.Mesh) int {
	if m == nil {
		return none
	}
	index, ok := e.meshIndex[m]
	if ok {
		return index
	}
	if e.shared[m] && e.apart == nil {
		return e.writeApart(func() int { return e.mesh(m) })
	}
	firstArray := len(e.arrays)
	var primitives jsonList
	for i := range m.Surfaces {
		if len(m.Surfaces[i].Indices) >= 3 {
			primitives.add(e.primitive(&m.Surfaces[i]))
		}
	}
	if transform, isPiece := e.pieces[m]; isPiece {
		noteMoved(e.arrays[firstArray:], transform)
	}
	index = none
	if primitives.count > 0 {
		index = e.meshes.add(e.meshes.open().text("name", m.Name).list("primitives", &primitives).extras(m.Extras))
	}
	e.meshIndex[m] = index
	return index
}

func (e *encoder) primitive(s *geom.Surface) jsonObject {
	indices, used := e.compactor.compact(s.Indices[:len(s.Indices)/3*3], len(s.Positions))
	column := func(width int, bounded bool, value func(vertex uint32) [4]float32) int {
		return e.floats(len(used), width, vertexTarget, bounded, func(i int) [4]float32 { return value(used[i]) })
	}
	attributes := newObject().whole("POSITION", column(3, true, func(v uint32) [4]float32 { return turnBack(s.Positions[v], 0) }))
	if len(s.Normals) > 0 {
		normals := soundNormals(s, used)
		normal := func(i int) [4]float32 { return turnBack(unit(normals[used[i]], [3]float32{2: 1}), 0) }
		attributes = attributes.whole("NORMAL", e.normalsAccessor(len(used), normal))
		if len(s.Tangents) > 0 {
			attributes = attributes.whole("TANGENT", column(4, false, func(v uint32) [4]float32 { return turnBack(soundTangent(s.Tangents[v], normals[v])) }))
		}
	}
	material := e.material(materialUse{s.Material, len(s.Normals) > 0 && len(s.Tangents) > 0})
	for set := range max(len(s.UVs), material.uvSets) {
		attributes = attributes.whole("TEXCOORD_"+strconv.Itoa(set), column(2, false, func(v uint32) [4]float32 {
			if set >= len(s.UVs) || len(s.UVs[set]) == 0 {
				return [4]float32{} // What a renderer reads where a set is missing.
			}
			return [4]float32{clamp(s.UVs[set][v][0], -math.MaxFloat32, math.MaxFloat32), clamp(s.UVs[set][v][1], -math.MaxFloat32, math.MaxFloat32)}
		}))
	}
	if len(s.Colors) > 0 {
		attributes = attributes.whole("COLOR_0", e.colors(s.Colors, used))
	}
	return newObject().raw("attributes", attributes.close()).whole("indices", e.indices(indices, len(used))).whole("material", material.index)
}

// storedNormals are those of a mesh that was carried from a file.
type storedNormals struct {
	accessor int
	at       func(row int) [4]float32
}

// normalsAccessor uses a carried mesh's normals again if these differ only by rounding.
// A split actor's piece is written for its node and for the table, and the two are scaled to length 1 apart.
func (e *encoder) normalsAccessor(count int, at func(row int) [4]float32) int {
	const rounding = 1e-4
	agrees := func(stored storedNormals) bool {
		for row := range count {
			a, b := at(row), stored.at(row)
			x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
			if !(max(x, -x, y, -y, z, -z) <= rounding) {
				return false
			}
		}
		return true
	}
	if i := slices.IndexFunc(e.normals[count], agrees); i >= 0 && e.apart == nil {
		return e.normals[count][i].accessor
	}
	return e.floats(count, 3, vertexTarget, false, at)
}

type accessorKey struct {
	format
	target  int
	bounded bool
	content xxh3.Uint128
}

// accessor stores the scratch buffer, whose elements may be padded. Low and high are nil unless it needs bounds.
func (e *encoder) accessor(f format, count, target int, low, high []float64) int {
	if e.stored != nil {
		key := accessorKey{f, target, low != nil, xxh3.Hash128(e.scratch)}
		if index, known := e.stored[key]; known {
			return index
		}
		e.stored[key] = e.accessors.count
	}
	o := e.accessors.open().whole("bufferView", e.numbers(e.scratch, f, count, target)).
		whole("componentType", f.component).whole("count", count).text("type", typeNames[f.width])
	if f.normalized {
		o = o.raw("normalized", []byte("true"))
	}
	if low != nil {
		o = o.numbers("min", low...).numbers("max", high...)
	}
	return e.accessors.add(o)
}

func (e *encoder) floats(count, width, target int, bounded bool, value func(i int) [4]float32) int {
	data := slices.Grow(e.scratch[:0], 4*width*count)
	low, high := value(0), value(0)
	for i := range count {
		v := value(i)
		for c, part := range v[:width] {
			data = littleEndian.AppendUint32(data, math.Float32bits(part))
			if part < low[c] {
				low[c] = part
			} else if part > high[c] {
				high[c] = part
			}
			if part-part != 0 {
				e.fail(fmt.Errorf("element %d of accessors[%d] is NaN or infinite", i, e.accessors.count))
			}
		}
	}
	e.scratch = data
	var least, most []float64
	for c := 0; bounded && c < width; c++ {
		least, most = append(least, e.bound(low[c])), append(most, e.bound(high[c]))
	}
	return e.accessor(format{component: float, width: width}, count, target, least, most)
}

// bound is the number to write for an accessor's min or max. Readers round those to 32 bits,
// so a package, which may have hundreds, takes the shortest that rounds right.
func (e *encoder) bound(number float32) float64 {
	if e.stored == nil {
		return float64(number)
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(number), 'g', -1, 32), 64) // It has just been written.
	if float32(short) != number {
		return float64(number)
	}
	return short
}

// colors are stored in 8 or 16 bits where that loses nothing.
func (e *encoder) colors(colors [][4]float32, used []uint32) int {
	color := func(i int) (c [4]float32) {
		for part := range c {
			c[part] = clamp(colors[used[i]][part], 0, 1)
		}
		return c
	}
	fits := func(one float32) bool {
		for i := range used {
			for _, part := range color(i) {
				if float32(uint16(float32(part*one)+0.5))/one != part {
					return false
				}
			}
		}
		return true
	}
	f := format{component: float, width: 4}
	if fits(math.MaxUint8) {
		f = format{unsignedByte, 4, true}
	} else if fits(math.MaxUint16) {
		f = format{unsignedShort, 4, true}
	}
	return e.column(column{"COLOR_0", f, len(used), color}, vertexTarget, false)
}

func (e *encoder) indices(indices []uint32, vertices int) int {
	f := format{component: unsignedInt, width: 1}
	if vertices <= math.MaxUint16 { // The highest value of all is reserved.
		f.component = unsignedShort
	}
	data := slices.Grow(e.scratch[:0], f.size()*len(indices))
	for _, index := range indices {
		if f.component == unsignedShort {
			data = littleEndian.AppendUint16(data, uint16(index))
		} else {
			data = littleEndian.AppendUint32(data, index)
		}
	}
	e.scratch = data
	return e.accessor(f, len(indices), indexTarget, nil, nil)
}
