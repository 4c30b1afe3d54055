package packing

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// The bytes of a point, which is three 32-bit floats, and of a transform, which is twelve of 64 bits.
const pointBytes, transformBytes = 3 * 4, 12 * 8

// earlierPoints is an array that a later one may be a moved copy of.
type earlierPoints struct {
	data    []byte
	segment int // Its index among the outermost segments.
}

// moved stores points as the bits in which they differ from some earlier ones under a transform.
// It reports false if there is no transform, or none that they come from.
func moved(data []byte, transform *geom.Affine, earlier []earlierPoints) (s segment, ok bool) {
	if transform == nil {
		return s, false
	}
	i := slices.IndexFunc(earlier, func(e earlierPoints) bool { return comesFrom(data, e.data, transform) })
	if i < 0 {
		return s, false
	}
	numbers, _ := binary.Append(nil, binary.LittleEndian, transform) // It has a fixed size.
	differences := slices.Clone(data)
	maskPoints(differences, earlier[i].data, transform)
	children := []segment{bytesSegment(numbers), planes(differences, 3, 4)}
	return segment{kind: kindMoved, numbers: [3]int{earlier[i].segment}, children: children}, true
}

// comesFrom tries a few of the points.
func comesFrom(data, earlier []byte, transform *geom.Affine) bool {
	const probes, rounding = 16, 1e-3
	if len(data) != len(earlier) {
		return false
	}
	rows := len(data) / pointBytes
	for probe := range probes {
		row := probe * rows / probes
		if !(transform.Point(pointAt(earlier, row)).Sub(pointAt(data, row)).Length() <= rounding) {
			return false
		}
	}
	return true
}

func pointAt(data []byte, row int) geom.Vec3 {
	number := func(axis int) float64 { return float64(math.Float32frombits(numberAt(data, 3*row+axis, 4))) }
	return geom.Vec3{X: number(0), Y: number(1), Z: number(2)}
}

// maskPoints XORs points with as many earlier ones under a transform. Doing it again undoes it.
// The npm package's packed.js takes the same steps, to get the same bits.
func maskPoints(data, earlier []byte, t *geom.Affine) {
	for row := range len(data) / pointBytes {
		p := pointAt(earlier, row)
		guess := t.X.Scale(p.X).Add(t.Y.Scale(p.Y)).Add(t.Z.Scale(p.Z)).Add(t.Origin)
		for axis, number := range guess.Narrow() {
			at := 3*row + axis
			binary.LittleEndian.PutUint32(data[4*at:], numberAt(data, at, 4)^math.Float32bits(number))
		}
	}
}

// moved undoes [moved].
func (r *reader) moved(earlier []byte, depth int) ([]byte, error) {
	numbers, err := r.segment(depth + 1)
	if err != nil || len(numbers) != transformBytes {
		return nil, ErrMalformed
	}
	var transform geom.Affine
	_, _ = binary.Decode(numbers, binary.LittleEndian, &transform) // It has the right length.
	data, err := r.segment(depth + 1)
	if err != nil || len(data) != len(earlier) {
		return nil, ErrMalformed
	}
	data = slices.Clone(data) // It may be a repeat of another segment.
	maskPoints(data, earlier, &transform)
	return data, nil
}
