package geom

import (
	"encoding/json"
	"fmt"
	"math"
)

// Vec2 is a point or direction on the ground plane. In JSON it is [x, y].
type Vec2 struct{ X, Y float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// Dot returns the dot product.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Length returns the Euclidean length.
func (v Vec2) Length() float64 { return math.Sqrt(v.Dot(v)) }

// WithZ returns the point at height z above v.
func (v Vec2) WithZ(z float64) Vec3 { return Vec3{v.X, v.Y, z} }

// MarshalJSON writes [x, y].
func (v Vec2) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{v.X, v.Y}) }

// UnmarshalJSON reads [x, y].
func (v *Vec2) UnmarshalJSON(data []byte) error { return unmarshalNumbers(data, &v.X, &v.Y) }

// Vec3 is a point or direction. In JSON it is [x, y, z].
type Vec3 struct{ X, Y, Z float64 }

// Widen converts a mesh vertex.
func Widen(p [3]float32) Vec3 { return Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// Narrow converts v to a mesh vertex. Make v relative to something near first.
func (v Vec3) Narrow() [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Length returns the Euclidean length.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or zero if v is zero.
func (v Vec3) Unit() Vec3 {
	length := v.Length()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp returns the point a share t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// XY drops the height.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }

// Axis returns X, Y or Z for 0, 1 or 2.
func (v Vec3) Axis(axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

// Finite reports whether no coordinate is NaN or infinite.
func (v Vec3) Finite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64 && math.Abs(v.Z) <= math.MaxFloat64
}

// MarshalJSON writes [x, y, z].
func (v Vec3) MarshalJSON() ([]byte, error) { return json.Marshal([3]float64{v.X, v.Y, v.Z}) }

// UnmarshalJSON reads [x, y, z].
func (v *Vec3) UnmarshalJSON(data []byte) error { return unmarshalNumbers(data, &v.X, &v.Y, &v.Z) }

func unmarshalNumbers(data []byte, into ...*float64) error {
	var numbers []float64
	if err := json.Unmarshal(data, &numbers); err != nil {
		return err
	}
	if len(numbers) != len(into) {
		return fmt.Errorf("got %d numbers, want %d", len(numbers), len(into))
	}
	for i, number := range numbers {
		*into[i] = number
	}
	return nil
}
