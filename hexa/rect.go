package hexa

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// Rect is the ground in [Min.X, Max.X) × [Min.Y, Max.Y).
type Rect struct{ Min, Max geom.Vec2 }

// Contains reports whether a point is in the rectangle.
func (r Rect) Contains(p geom.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Touches reports whether two rectangles overlap or share some edge.
func (r Rect) Touches(other Rect) bool {
	return r.Min.X <= other.Max.X && other.Min.X <= r.Max.X && r.Min.Y <= other.Max.Y && other.Min.Y <= r.Max.Y
}

// Grow moves every side outwards.
func (r Rect) Grow(metres float64) Rect {
	by := geom.Vec2{X: metres, Y: metres}
	return Rect{r.Min.Sub(by), r.Max.Add(by)}
}

// Distance returns how far a point is from the rectangle: 0 inside.
func (r Rect) Distance(p geom.Vec2) float64 {
	x, y := max(r.Min.X-p.X, p.X-r.Max.X, 0), max(r.Min.Y-p.Y, p.Y-r.Max.Y, 0)
	return math.Sqrt(float64(x*x) + float64(y*y))
}

// RectAround returns the rectangle through the outermost of some points. There must be one.
func RectAround(points ...geom.Vec2) Rect {
	r := Rect{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		r.Min = geom.Vec2{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = geom.Vec2{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}
