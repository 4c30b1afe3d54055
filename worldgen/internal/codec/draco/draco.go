// Package draco decodes triangle meshes in version 2.2 of the Draco bitstream, which is the
// version that KHR_draco_mesh_compression names. Points come in the order that Draco's own
// decoder gives them, which morph targets rely on, and floats have the same bits.
package draco

import "bytes"

// Mesh is a decoded stream.
type Mesh struct {
	Points     int
	Indices    []uint32 // Three for each triangle, all below Points.
	Attributes []Attribute
}

// Attribute has one element for each point.
type Attribute struct {
	ID         int // What a glTF file calls it.
	Type       Type
	Width      int // Components in an element.
	Normalized bool
	Data       []byte // Little-endian, with no padding.
}

// Type is that of an attribute's components.
type Type uint8

// The types, by their numbers in the stream.
const (
	Int8 Type = iota + 1
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
	Bool
)

// Size returns the bytes in a component, or 0 for an unknown type.
func (t Type) Size() int {
	switch t {
	case Int8, Uint8, Bool:
		return 1
	case Int16, Uint16:
		return 2
	case Int32, Uint32, Float32:
		return 4
	case Int64, Uint64, Float64:
		return 8
	}
	return 0
}

// Decode reads a stream. A few bytes can stand for a mesh of any size, so it asks claim before it
// allocates for any count in the stream, and returns claim's error as it is. Time and memory grow
// no faster than the stream and the sum of the claims. The mesh keeps no part of data.
func Decode(data []byte, claim func(bytes int64) error) (*Mesh, error) {
	d := decoder{stream: stream{data: data, claim: claim}}
	for _, step := range []func(){d.readHeader, d.readConnectivity, d.readAttributes} {
		step()
		if d.err != nil {
			return nil, d.err
		}
	}
	mesh := d.mesh
	return &mesh, nil
}

// The ways to store connectivity.
const (
	sequentialMethod = iota
	edgebreakerMethod
)

type decoder struct {
	stream
	mesh   Mesh
	method byte

	// Only edgebreaker makes these.
	surface *table
	layers  []*table // The surface as the seams of each attribute cut it.

	positions *attribute // Once they are decoded, if they are integers.
}

func (d *decoder) readHeader() {
	const triangleMesh, hasMetadata = 1, 0x8000
	if !bytes.Equal(d.take(5), []byte("DRACO")) {
		d.fail("it does not start with DRACO")
	}
	major, minor, geometry := d.byte(), d.byte(), d.byte()
	d.method = d.byte()
	flags := d.little(2)
	switch {
	case geometry != triangleMesh:
		d.fail("it holds a point cloud, not triangles")
	case major != 2 || minor != 2:
		d.fail("its bitstream is version %d.%d, and glTF uses 2.2", major, minor)
	case flags&hasMetadata != 0:
		for n := d.count(); n > 0 && d.err == nil; n-- {
			d.varint() // The attribute that it is about.
			d.skipMetadata()
		}
		d.skipMetadata()
	}
}

// skipMetadata passes a tree of named values, which mean nothing in glTF.
func (d *decoder) skipMetadata() {
	for pending := int64(1); pending > 0 && d.err == nil; {
		for n := d.count(); n > 0 && d.err == nil; n-- {
			d.take(int(d.byte()))
			d.take(d.count()) // The specification has one byte for this length, but it is a varint.
		}
		pending += int64(d.count()) - 1
		if pending > 0 {
			d.take(int(d.byte())) // The name of the next branch.
		}
	}
}

func (d *decoder) readConnectivity() {
	switch d.method {
	case sequentialMethod:
		d.readSequential()
	case edgebreakerMethod:
		d.readEdgebreaker()
	default:
		d.fail("connectivity method %d is unknown", d.method)
	}
}

// readSequential reads a plain list of indices, or of the steps between them.
func (d *decoder) readSequential() {
	faces, points := d.count(), d.count()
	stepped := d.byte() == 0
	indices := allocate[uint32](&d.stream, 3*faces)
	switch {
	case stepped:
		steps := allocate[int32](&d.stream, len(indices))
		d.symbols(steps, 1)
		var last uint32
		for i, step := range steps {
			if size := uint32(step) >> 1; step&1 == 0 {
				last += size
			} else {
				last -= size
			}
			indices[i] = last
		}
	case points >= 1<<16 && points < 1<<21:
		for i := range indices {
			indices[i] = d.varint()
		}
	default:
		size := 4
		if points < 1<<8 {
			size = 1
		} else if points < 1<<16 {
			size = 2
		}
		for i := range indices {
			indices[i] = d.little(size)
		}
	}
	for _, index := range indices {
		if index >= uint32(points) {
			d.fail("index %d is out of range: there are %d points", index, points)
			return
		}
	}
	d.mesh.Points, d.mesh.Indices = points, indices
}
