package geom

import "encoding/json"

// Quat is a rotation as a unit quaternion. In JSON it is [x, y, z, w].
type Quat struct{ X, Y, Z, W float64 }

// Yaw returns the rotation about +Z by an angle in radians, anticlockwise from above.
func Yaw(radians float64) Quat {
	sin, cos := SinCos(float64(radians * 0.5))
	return Quat{Z: sin, W: cos}
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	a, b := Vec3{q.X, q.Y, q.Z}, Vec3{r.X, r.Y, r.Z}
	axis := b.Scale(q.W).Add(a.Scale(r.W)).Add(a.Cross(b))
	return Quat{axis.X, axis.Y, axis.Z, float64(q.W*r.W) - a.Dot(b)}
}

// Rotate turns v.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// MarshalJSON writes [x, y, z, w].
func (q Quat) MarshalJSON() ([]byte, error) { return json.Marshal([4]float64{q.X, q.Y, q.Z, q.W}) }

// UnmarshalJSON reads [x, y, z, w].
func (q *Quat) UnmarshalJSON(data []byte) error {
	return unmarshalNumbers(data, &q.X, &q.Y, &q.Z, &q.W)
}

// Quat32 is a Quat at half the size, for tables of millions.
type Quat32 [4]float32

// Narrow rounds q to float32.
func (q Quat) Narrow() Quat32 { return Quat32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)} }

// Widen converts q exactly.
func (q Quat32) Widen() Quat { return Quat{float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])} }

// Affine is a transform, given as where it takes the three axes and the origin.
type Affine struct {
	X      Vec3 `json:"x"`
	Y      Vec3 `json:"y"`
	Z      Vec3 `json:"z"`
	Origin Vec3 `json:"origin"`
}

// Translation returns the transform that only moves; with a zero offset it is the identity.
func Translation(offset Vec3) Affine {
	return Affine{Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: 1}, offset}
}

// Compose returns the transform that scales, then rotates, then moves.
func Compose(position Vec3, rotation Quat, scale Vec3) Affine {
	return Affine{
		rotation.Rotate(Vec3{X: scale.X}),
		rotation.Rotate(Vec3{Y: scale.Y}),
		rotation.Rotate(Vec3{Z: scale.Z}),
		position,
	}
}

// Direction transforms a direction, which the origin does not move.
func (a *Affine) Direction(v Vec3) Vec3 {
	return Vec3{
		float64(a.X.X*v.X) + float64(a.Y.X*v.Y) + float64(a.Z.X*v.Z),
		float64(a.X.Y*v.X) + float64(a.Y.Y*v.Y) + float64(a.Z.Y*v.Z),
		float64(a.X.Z*v.X) + float64(a.Y.Z*v.Y) + float64(a.Z.Z*v.Z),
	}
}

// Point transforms a point.
func (a *Affine) Point(p Vec3) Vec3 { return a.Direction(p).Add(a.Origin) }

// Mul returns the transform that applies b and then a.
func (a *Affine) Mul(b Affine) Affine {
	return Affine{a.Direction(b.X), a.Direction(b.Y), a.Direction(b.Z), a.Point(b.Origin)}
}

// Determinant is the factor by which volumes grow. It is negative for a mirror.
func (a *Affine) Determinant() float64 { return a.X.Dot(a.Y.Cross(a.Z)) }

// Inverse returns the transform that undoes a. There is none if a flattens space.
func (a *Affine) Inverse() (inverse Affine, ok bool) {
	scale := 1 / a.Determinant()
	x, y, z := a.Y.Cross(a.Z).Scale(scale), a.Z.Cross(a.X).Scale(scale), a.X.Cross(a.Y).Scale(scale)
	inverse = Affine{X: Vec3{x.X, y.X, z.X}, Y: Vec3{x.Y, y.Y, z.Y}, Z: Vec3{x.Z, y.Z, z.Z}}
	inverse.Origin = inverse.Direction(a.Origin).Scale(-1)
	return inverse, inverse.Origin.Finite()
}

// Box returns a box round the transformed b.
func (a *Affine) Box(b Box) Box {
	if b.Empty() {
		return b
	}
	low, high := a.Origin, a.Origin
	low, high = addSpan(low, high, a.X.Scale(b.Min.X), a.X.Scale(b.Max.X))
	low, high = addSpan(low, high, a.Y.Scale(b.Min.Y), a.Y.Scale(b.Max.Y))
	low, high = addSpan(low, high, a.Z.Scale(b.Min.Z), a.Z.Scale(b.Max.Z))
	return Box{low, high}
}

// addSpan adds the box between two points to the box from low to high.
func addSpan(low, high, p, q Vec3) (Vec3, Vec3) {
	return Vec3{low.X + min(p.X, q.X), low.Y + min(p.Y, q.Y), low.Z + min(p.Z, q.Z)},
		Vec3{high.X + max(p.X, q.X), high.Y + max(p.Y, q.Y), high.Z + max(p.Z, q.Z)}
}
