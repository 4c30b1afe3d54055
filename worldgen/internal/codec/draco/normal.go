package draco

import (
	"math"
	"math/bits"
)

// octahedron maps directions onto a square of integers (Cigolle and others, 2014). Seen from
// the centre, the diamond |s|+|t| <= radius is the half with x >= 0, and the corners are the rest.
type octahedron struct{ radius int32 }

func (d *decoder) octahedron(quantization int) octahedron {
	if quantization < 2 || quantization > 30 {
		d.fail("normals cannot be quantized to %d bits", quantization)
		return octahedron{1}
	}
	return octahedron{1<<(quantization-1) - 1}
}

func (d *decoder) readOctahedronTransform() octahedron {
	highest := d.little(4)
	d.little(4) // The centre, which follows from it.
	return d.octahedron(bits.Len32(highest))
}

func abs[T int32 | int64](n T) T { return max(n, -n) }

// fold mirrors a point in the nearest side of the diamond.
func (o octahedron) fold(s, t int32) (int32, int32) {
	switch r := o.radius; {
	case s >= 0 && t >= 0:
		return r - t, r - s
	case s <= 0 && t <= 0:
		return -r - t, -r - s
	case s > 0:
		return t + r, s - r
	default:
		return t - r, s + r
	}
}

func turn(s, t int32, quarters int) (int32, int32) {
	switch quarters & 3 {
	case 1:
		return t, -s
	case 2:
		return -s, -t
	case 3:
		return -t, s
	}
	return s, t
}

func (o octahedron) wrap(n int32) int32 {
	if n > o.radius {
		return n - (2*o.radius + 1)
	}
	if n < -o.radius {
		return n + (2*o.radius + 1)
	}
	return n
}

// correct applies a correction, which was measured with the prediction
// folded into the diamond and turned into its lower left quarter.
func (o octahedron) correct(correction []int32, s, t int32) {
	s, t = s-o.radius, t-o.radius
	outside := abs(s)+abs(t) > o.radius
	if outside {
		s, t = o.fold(s, t)
	}
	quarters := 0
	switch {
	case s >= 0 && t < 0:
		quarters = 1
	case s > 0:
		quarters = 2
	case t > 0:
		quarters = 3
	}
	s, t = turn(s, t, quarters)
	s, t = turn(o.wrap(s+correction[0]), o.wrap(t+correction[1]), -quarters)
	if outside {
		s, t = o.fold(s, t)
	}
	correction[0], correction[1] = s+o.radius, t+o.radius
}

func (d *decoder) normalsFromPrevious(a *attribute) {
	o := d.readOctahedronTransform()
	var s, t int32
	for at := 0; at < len(a.values); at += 2 {
		o.correct(a.values[at:], s, t)
		s, t = a.values[at], a.values[at+1]
	}
}

// normalsFromFaces predicts the mean, by area, of the normals of the triangles round a vertex.
func (d *decoder) normalsFromFaces(a *attribute) {
	o, flipped, positions := d.readOctahedronTransform(), d.flags(), d.placesOf(a)
	sums := allocate[vector](&d.stream, a.entries)
	if d.err != nil {
		return
	}
	w := a.walk
	for c := int32(0); int(c) < len(w.vertex); c += 3 {
		entries := [3]int32{w.entry(c), w.entry(c + 1), w.entry(c + 2)}
		first := positions.at(entries[0])
		normal := positions.at(entries[1]).sub(first).cross(positions.at(entries[2]).sub(first))
		for _, entry := range entries {
			sums[entry] = sums[entry].add(normal)
		}
	}
	for entry, sum := range sums {
		v := o.project(sum)
		if flipped.next() {
			v = v.times(-1)
		}
		s, t := o.unfold(int32(v.x), int32(v.y), int32(v.z))
		o.correct(a.values[2*entry:], s, t)
	}
}

// taxicab returns |x|+|y|+|z|, or the largest int64.
func (a vector) taxicab() int64 {
	sum := min(uint64(abs(a.x))+uint64(abs(a.y)), math.MaxInt64)
	return int64(min(sum+uint64(abs(a.z)), math.MaxInt64))
}

// project scales a vector onto the octahedron.
func (o octahedron) project(v vector) vector {
	const longest = 1 << 29
	if length := v.taxicab(); length > longest {
		v = v.over(length / longest)
	}
	length, radius := v.taxicab(), int64(o.radius)
	if length == 0 {
		return vector{x: radius}
	}
	x, y := v.x*radius/length, v.y*radius/length
	z := radius - abs(x) - abs(y)
	if v.z < 0 {
		z = -z
	}
	return vector{x, y, z}
}

// unfold returns where a point of the octahedron is in the square. The square's
// border has each direction more than once, and this picks the encoder's.
func (o octahedron) unfold(x, y, z int32) (s, t int32) {
	r := o.radius
	s, t = y, z
	if x < 0 {
		s, t = r-abs(z), r-abs(y)
		if y < 0 {
			s = -s
		}
		if z < 0 {
			t = -t
		}
	}
	switch {
	case abs(s) == r && abs(t) == r:
		s, t = r, r
	case s == -r && t > 0, s == r && t < 0:
		t = -t
	case t == r && s < 0, t == -r && s > 0:
		s = -s
	}
	return s + r, t + r
}

// unitVectors writes three floats for each pair. Every product is rounded on its own, so none is fused.
func (o octahedron) unitVectors(out []byte, pairs []int32) {
	scale := 2 / float32(2*o.radius)
	for i := range len(pairs) / 2 {
		y, z := float32(float32(pairs[2*i])*scale)-1, float32(float32(pairs[2*i+1])*scale)-1
		x := 1 - max(y, -y) - max(z, -z)
		if x < 0 {
			y, z = towardsZero(y, -x), towardsZero(z, -x)
		}
		inverse := 1 / float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))
		element := out[12*i:][:12]
		littleEndian.PutUint32(element, math.Float32bits(x*inverse))
		littleEndian.PutUint32(element[4:], math.Float32bits(y*inverse))
		littleEndian.PutUint32(element[8:], math.Float32bits(z*inverse))
	}
}

func towardsZero(value, by float32) float32 {
	if value < 0 {
		return value + by
	}
	return value - by
}
