package gltf

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
)

// Binary is a file, and where it has numbers.
type Binary struct {
	Data   []byte
	Arrays []packing.Array
}

// sharedMesh is a mesh of a file, by its index there.
type sharedMesh struct {
	from  *Original
	index int
}

// Share has a mesh's vertices and indices stored in a file of their own, which [Document.BufferURI] names.
// That file depends on the mesh alone, so all GLBs with the mesh name the same one. Share comes before
// anything is added, and from may be nil.
func (c *Composer) Share(from *Original, m *geom.Mesh) {
	c.e.shared[m] = true
	if from == nil {
		return
	}
	if index, own := from.Scene.trace.meshes[m]; own {
		c.shared[sharedMesh{from, index}] = true
	}
}

// arrays says where the GLB that Finish wrote has numbers, given its size.
func (c *Composer) arrays(glbBytes int) (arrays []packing.Array) {
	for _, a := range c.e.arrays {
		a.Offset += glbBytes - int(c.e.size)
		arrays = append(arrays, a)
	}
	return arrays
}

// writeApart sends the vertices and indices of the mesh that write adds to a buffer of their own.
func (e *encoder) writeApart(write func() int) int {
	// Only the first buffer can be the GLB's own, and none may be empty.
	if e.size == 0 {
		e.appendBinary(make([]byte, 4))
	}
	stored := e.stored
	e.stored = map[accessorKey]int{}
	e.apart = &Binary{}
	index := write()
	if data := e.apart.Data; len(data) > 0 {
		e.buffers.add(e.buffers.open().whole("byteLength", len(data)).text("uri", e.doc.BufferURI(*e.apart)))
	}
	e.stored = stored
	e.apart = nil
	return index
}

// numbers stores an accessor's data, and returns its view.
func (e *encoder) numbers(data []byte, f format, count, target int) int {
	size, stride := sizeOf(f.component), len(data)/count
	array := packing.Array{Offset: int(e.size), Length: len(data), Columns: stride / size, Size: size}
	if stride == f.size() {
		stride = 0
	}
	if e.apart == nil || target == 0 {
		if e.stored != nil {
			e.noteArray(array, target)
		}
		return e.view(data, target, stride)
	}
	array.Offset = len(e.apart.Data)
	e.apart.Arrays = append(e.apart.Arrays, array)
	e.apart.Data = append(e.apart.Data, data...)
	e.apart.Data = append(e.apart.Data, make([]byte, -len(data)&3)...)
	return e.addView(1+e.buffers.count, array.Offset, len(data), target, stride)
}

// noteArray joins the columns of instances into one run of numbers, as each alone may be too short to pack well.
func (e *encoder) noteArray(array packing.Array, target int) {
	const short = 4 << 10
	if target == 0 && array.Size == 4 && array.Length < short {
		array.Columns, array.Unordered = 1, true
		if len(e.arrays) > 0 {
			last := &e.arrays[len(e.arrays)-1]
			if last.Unordered && last.Offset+last.Length == array.Offset {
				last.Length += array.Length
				return
			}
		}
	}
	e.arrays = append(e.arrays, array)
}

// noteMoved gives a transform to the arrays of vectors.
func noteMoved(arrays []packing.Array, transform geom.Affine) {
	for i := range arrays {
		if arrays[i].Columns == 3 && arrays[i].Size == 4 {
			arrays[i].MovedBy = &transform
		}
	}
}

// bufferList has the GLB's own buffer, and then those of shared meshes.
func (e *encoder) bufferList() []byte {
	own := fmt.Appendf(nil, `[{"byteLength":%d}`, e.size)
	if e.buffers.count == 0 {
		return append(own, ']')
	}
	return fmt.Appendf(own, ",%s]", e.buffers.items)
}
