package candidate

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/random"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Tile returns a row's tile.
func (t *Table) Tile(row int) hexa.Tile { return t.First.Plus(t.Spot[row]) }

// Position returns where a row's pivot is, from above.
func (t *Table) Position(row int) geom.Vec2 { return geom.Vec2{X: t.X[row], Y: t.Y[row]} }

// Gradient returns that of the ground under a row.
func (t *Table) Gradient(row int) geom.Vec2 { return geom.Vec2{X: t.East[row], Y: t.North[row]} }

// Foot returns where a row stands.
func (t *Table) Foot(row int) geom.Vec3 {
	if t.Layer.OnFloors() {
		return t.Position(row).WithZ(t.Storey.Floors[t.Spot[row]].Z)
	}
	return t.Position(row).WithZ(t.CenterZ[row])
}

// Footing returns that of a row's mesh.
func (t *Table) Footing(row int) *Footing { return &t.Layer.Footings[t.Mesh[row]] }

// Seed is what the draws of the tile at a spot start from. Each floor has its own, but for the jitter that found it.
func (t *Table) Seed(spot hexa.Spot) uint64 {
	seed := random.TileSeed(t.Layer.Seed, t.First.Plus(spot))
	if t.Layer.OnFloors() {
		return draw.Key(seed, uint64(floors.Centimetres(t.Storey.Floors[spot].Z)))
	}
	return seed
}

// Scale returns a row's scale: the layer's, times its mesh's own.
func (t *Table) Scale(row int) float64 {
	scale := t.Layer.ScaleSpread.At(t.Draws[row].Scale())
	if t.Layer.HasMeshScales {
		return float64(scale * t.MeshScale[t.Spot[row]])
	}
	return scale
}

// Turn scales and yaws a point of a row's mesh.
func (t *Table) Turn(row int, point geom.Vec2) geom.Vec2 {
	yaw := t.Layer.Compass[2*(t.Draws[row].HalfYaw()&t.Layer.YawBits)]
	cos, sin := float64(yaw.Cos), float64(yaw.Sin)
	point = point.Scale(t.Scale(row))
	return geom.Vec2{X: float64(cos*point.X) - float64(sin*point.Y), Y: float64(sin*point.X) + float64(cos*point.Y)}
}

// Tilt returns the gradient of a row's base.
func (t *Table) Tilt(row int) geom.Vec2 {
	gradient, share := t.Gradient(row), t.Layer.TiltShare
	if share == 1 {
		return gradient
	}
	steepness := math.Sqrt(gradient.Dot(gradient))
	if share == 0 || steepness == 0 {
		return geom.Vec2{}
	}
	sin, cos := geom.SinCos(float64(share * ArcTangent(steepness)))
	return gradient.Scale(sin / cos / steepness)
}

// ArcTangent is math.Atan of x ≥ 0, with the same bits on every platform. It is good to 1e-12.
func ArcTangent(x float64) float64 {
	x = min(x, 1e15)
	for range 3 { // Each halves the angle, until the series is short.
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	sum, square := 0.0, float64(x*x)
	for _, term := range [...]float64{-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1} {
		sum = float64(sum*square) + term
	}
	return float64(8 * float64(x*sum))
}

// Finite reports whether a value is neither infinite nor NaN, which is what a height is where there is no ground.
func Finite(x float64) bool { return x >= -math.MaxFloat64 && x <= math.MaxFloat64 }
