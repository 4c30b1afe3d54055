package gltf

import (
	"fmt"
	"math"
	"slices"
)

// The bytes that an instance takes in each column of a Packed.
const (
	vectorBytes   = 12
	rotationBytes = 16
	poseBytes     = 2*vectorBytes + rotationBytes
)

// Packed is GPU instances as the file stores them: their positions, rotations, scales and perhaps colours, a
// column after another. An export may hold a hundred million, so it packs them on its workers.
type Packed struct {
	Count int
	Data  []byte
}

// PackedSize returns the length of the Data of some instances.
func PackedSize(count int, colored bool) int {
	if colored {
		return (poseBytes + vectorBytes) * count
	}
	return poseBytes * count
}

// Set stores an instance in glTF's axes, and reports whether it is finite.
func (p Packed) Set(i int, in *Instance) (finite bool) {
	at, q, s := &in.Position, &in.Rotation, &in.Scale
	rotation := p.Data[vectorBytes*p.Count+rotationBytes*i:][:rotationBytes]
	littleEndian.PutUint32(rotation[12:], math.Float32bits(q[3]))
	flaw := putVector(p.Data[vectorBytes*i:], at[0], at[2], 0-at[1]) +
		putVector(rotation, q[0], q[2], 0-q[1]) + (q[3] - q[3]) +
		putVector(p.Data[(vectorBytes+rotationBytes)*p.Count+vectorBytes*i:], s[0], s[2], s[1])
	return flaw == 0
}

// SetColor stores an instance's linear colour.
func (p Packed) SetColor(i int, c [3]float32) {
	putVector(p.Data[poseBytes*p.Count+vectorBytes*i:], c[0], c[1], c[2])
}

func (o *Object) isBatch() bool { return len(o.Batch) > 0 || o.Packed.Count > 0 }

// instancing stores an object's batch, and returns its attributes.
func (e *encoder) instancing(o *Object) []byte {
	packed := o.Packed
	if packed.Count == 0 {
		packed = e.pack(o.Batch)
	}
	scratch, rest := e.scratch, packed.Data
	column := func(width int) int {
		size := 4 * width * packed.Count
		e.scratch, rest = rest[:size], rest[size:]
		return e.accessor(format{component: float, width: width}, packed.Count, 0, nil, nil)
	}
	attributes := newObject().whole("TRANSLATION", column(3)).whole("ROTATION", column(4)).whole("SCALE", column(3))
	if len(rest) > 0 {
		attributes = attributes.whole("_COLOR_0", column(3)) // The name that three.js reads.
	}
	e.scratch = scratch
	return attributes.close()
}

func (e *encoder) pack(batch []Instance) Packed {
	size := PackedSize(len(batch), false)
	e.scratch = slices.Grow(e.scratch[:0], size)[:size]
	packed := Packed{len(batch), e.scratch}
	for i := range batch {
		if !packed.Set(i, &batch[i]) {
			e.fail(fmt.Errorf("instance %d of nodes[%d] is NaN or infinite", i, e.nodes.count))
		}
	}
	return packed
}

// putVector returns 0, or NaN if a part is not finite.
func putVector(to []byte, x, y, z float32) float32 {
	littleEndian.PutUint64(to, uint64(math.Float32bits(x))|uint64(math.Float32bits(y))<<32)
	littleEndian.PutUint32(to[8:], math.Float32bits(z))
	return (x - x) + (y - y) + (z - z)
}
