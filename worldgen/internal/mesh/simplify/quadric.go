package simplify

import "math"

type vector struct{ x, y, z float32 }

func (v vector) add(w vector) vector { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v vector) least(w vector) vector    { return vector{min(v.x, w.x), min(v.y, w.y), min(v.z, w.z)} }
func (v vector) greatest(w vector) vector { return vector{max(v.x, w.x), max(v.y, w.y), max(v.z, w.z)} }

func (v vector) scale(s float32) vector {
	return vector{float32(v.x * s), float32(v.y * s), float32(v.z * s)}
}

func (v vector) dot(w vector) float32 {
	return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z)
}

func (v vector) cross(w vector) vector {
	return vector{
		float32(v.y*w.z) - float32(v.z*w.y),
		float32(v.z*w.x) - float32(v.x*w.z),
		float32(v.x*w.y) - float32(v.y*w.x),
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// form is a symmetric matrix.
type form struct{ diagonal, mixed vector } // Mixed is yz, zx, xy.

// planeForm measures the weighted square of the distance along a normal.
func planeForm(normal vector, weight float32) form {
	w := normal.scale(weight)
	return form{
		vector{float32(w.x * normal.x), float32(w.y * normal.y), float32(w.z * normal.z)},
		vector{float32(w.y * normal.z), float32(w.z * normal.x), float32(w.x * normal.y)},
	}
}

func (f form) add(g form) form { return form{f.diagonal.add(g.diagonal), f.mixed.add(g.mixed)} }

func (f *form) times(v vector) vector {
	return vector{
		float32(f.diagonal.x*v.x) + float32(f.mixed.z*v.y) + float32(f.mixed.y*v.z),
		float32(f.mixed.z*v.x) + float32(f.diagonal.y*v.y) + float32(f.mixed.x*v.z),
		float32(f.mixed.y*v.x) + float32(f.mixed.x*v.y) + float32(f.diagonal.z*v.z),
	}
}

// quadric sums squared distances to planes, as a function of the step away from
// its vertex. Measured from there and not from the origin, float32 is precise
// enough for a pebble in a cell a kilometre wide.
type quadric struct {
	square   form
	linear   vector
	constant float32
	area     float32
}

func (q *quadric) at(step vector) float32 {
	return q.square.times(step).add(q.linear).dot(step) + q.constant
}

// absorb adds the quadric of a vertex that moved here by a step.
func (q *quadric) absorb(moved *quadric, step vector) {
	slope := moved.square.times(step)
	q.square = q.square.add(moved.square)
	q.linear = q.linear.add(moved.linear).add(slope.add(slope))
	q.constant += moved.at(step)
	q.area += moved.area
}
