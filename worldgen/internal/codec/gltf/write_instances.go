package gltf

import (
	"fmt"
	"math"
	"slices"
)

// instancing stores a batch in glTF's axes. An export may hold a hundred
// million instances, so it fills all three columns in one plain loop.
func (e *encoder) instancing(batch []Instance, colors [][3]float32) []byte {
	n := len(batch)
	e.scratch = slices.Grow(e.scratch[:0], 40*n)[:40*n]
	positions, rotations, scales := e.scratch[:12*n], e.scratch[12*n:28*n], e.scratch[28*n:]
	for i := range batch {
		p, q, s := &batch[i].Position, &batch[i].Rotation, &batch[i].Scale
		flaw := putVector(positions[12*i:], p[0], p[2], 0-p[1]) +
			putVector(rotations[16*i:], q[0], q[2], 0-q[1]) + (q[3] - q[3]) +
			putVector(scales[12*i:], s[0], s[2], s[1])
		littleEndian.PutUint32(rotations[16*i+12:], math.Float32bits(q[3]))
		if flaw != 0 {
			e.fail(fmt.Errorf("instance %d of nodes[%d] is NaN or infinite", i, e.nodes.count))
		}
	}
	column := func(data []byte, width int) int {
		e.scratch = data
		return e.accessor(format{component: float, width: width}, n, 0, nil, nil)
	}
	attributes := newObject().whole("TRANSLATION", column(positions, 3)).whole("ROTATION", column(rotations, 4)).whole("SCALE", column(scales, 3))
	if len(colors) > 0 {
		for i, c := range colors {
			putVector(positions[12*i:], c[0], c[1], c[2])
		}
		attributes = attributes.whole("_COLOR_0", column(positions, 3)) // The name that three.js reads.
	}
	e.scratch = positions // It has the whole buffer's capacity.
	return attributes.close()
}

// putVector returns 0, or NaN if a part is not finite.
func putVector(to []byte, x, y, z float32) float32 {
	littleEndian.PutUint64(to, uint64(math.Float32bits(x))|uint64(math.Float32bits(y))<<32)
	littleEndian.PutUint32(to[8:], math.Float32bits(z))
	return (x - x) + (y - y) + (z - z)
}
