// Package instance gives the tiles that survived the filters their transforms.
package instance

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Origin returns the middle of a table's chunk, at a round height near its ground.
func Origin(t *candidate.Table) geom.Vec3 {
	grid := t.Layer.Grid()
	half := hexa.Spot(grid.ChunkSide() / 2)
	middle := grid.Center(t.First.Plus(half*hexa.RowSpots + half))
	if t.Layer.OnFloors() {
		return middle.WithZ(roundHeight(t.Layer.Level.MiddleHeight))
	}
	z := t.HeightAt(middle)
	if !candidate.Finite(z) {
		z = firstHeight(t)
	}
	return middle.WithZ(roundHeight(z))
}

func roundHeight(z float64) float64 {
	const step = 1024
	return float64(math.Floor(float64(z/step)+0.5) * step)
}

// firstHeight returns the height of the chunk's first tile that has ground, or 0.
func firstHeight(t *candidate.Table) float64 {
	grid := t.Layer.Grid()
	all := grid.AllSpots()
	for spot := range all.All() {
		z := t.HeightAt(grid.Center(t.First.Plus(spot)))
		if candidate.Finite(z) {
			return z
		}
	}
	return 0
}

// Fill writes an instance for each row, with its offset from an origin.
func Fill(t *candidate.Table, origin geom.Vec3, instances []hexa.Instance) {
	layer := t.Layer
	standUpright(t, origin, instances)
	if layer.TiltShare > 0 || layer.HasMeshScales || layer.Stretched() {
		for row := range instances {
			align(t, row, origin, &instances[row])
		}
	}
	if layer.Lean > 0 {
		for row := range instances {
			lean(t, row, &instances[row])
		}
	}
}

func standUpright(t *candidate.Table, origin geom.Vec3, instances []hexa.Instance) {
	footings, compass := t.Layer.Footings, t.Layer.Compass
	scales, yawBits := t.Layer.ScaleSpread, t.Layer.YawBits
	for row := range min(len(instances), hexa.ChunkSpots) {
		draws, footing, out := t.Draws[row], &footings[t.Mesh[row]], &instances[row]
		scale := scales.At(draws.Scale())
		yaw := compass[draws.HalfYaw()&yawBits%random.Directions]
		z := t.GroundZ[row] + float64(scale*(footing.Lift-footing.Sink))
		out.Offset[0] = float32(t.X[row] - origin.X)
		out.Offset[1] = float32(t.Y[row] - origin.Y)
		out.Offset[2] = float32(z - origin.Z)
		out.Rotation[0], out.Rotation[1] = 0, 0
		out.Rotation[2], out.Rotation[3] = yaw.Sin, yaw.Cos
		out.Scale = float32(scale)
	}
}

// align tilts an upright instance, so that its base lies in the plane of its tilt, and gives it its own size.
func align(t *candidate.Table, row int, origin geom.Vec3, out *hexa.Instance) {
	footing, scale, gradient := t.Footing(row), t.Scale(row), t.Tilt(row)
	secant := math.Sqrt(1 + gradient.Dot(gradient))
	// Halfway between straight up and the normal, which is (-gradient, 1) / secant.
	half := geom.Vec3{X: -gradient.X, Y: -gradient.Y, Z: 1 + secant}.Unit()
	out.Rotation = narrow(geom.Quat{X: -half.Y, Y: half.X, W: half.Z}.Mul(out.Quat()))

	base := t.GroundZ[row]
	if t.Layer.HasCorners {
		base = t.BaseZ[row]
	}
	underPivot := base - gradient.Dot(t.Turn(row, footing.Center))
	height := float64(scale * t.Layer.StretchOf(t.Draws[row]))
	z := underPivot + float64(height*(float64(footing.Lift*secant)-footing.Sink))
	out.Offset[2] = float32(z - origin.Z)
	out.Scale = float32(scale)
}

// lean tips an instance about its pivot. One that is grounded at its corners is lowered until none has risen.
func lean(t *candidate.Table, row int, out *hexa.Instance) {
	layer, draws, footing := t.Layer, t.Draws[row], t.Footing(row)
	axis := layer.Compass[draws.Hash(random.ForLean)%random.Directions]
	halfAngle := random.NewSpread(0, float64(layer.Lean/2)).At(draws.Share(random.ForLean))
	sin, cos := geom.SinCos(geom.Radians(halfAngle))
	before := out.Quat()
	after := geom.Quat{X: float64(sin * float64(axis.Cos)), Y: float64(sin * float64(axis.Sin)), W: cos}.Mul(before)
	var risen float64
	for _, point := range footing.Points {
		corner := point.WithZ(float64(-footing.Lift * layer.StretchOf(draws))).Scale(t.Scale(row))
		risen = max(risen, after.Rotate(corner).Z-before.Rotate(corner).Z)
	}
	out.Rotation = narrow(after)
	out.Offset[2] -= float32(risen)
}

func narrow(q geom.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

// Variation returns a row's stretch and tint.
func Variation(t *candidate.Table, row int) hexa.Variation {
	draws := t.Draws[row]
	v := hexa.Variation{Stretch: float32(t.Layer.StretchOf(draws)), Tint: [3]float32{1, 1, 1}}
	tint := t.Layer.Tint
	if tint == nil {
		return v
	}
	share := draws.Share(random.ForTint)
	for i := range v.Tint {
		v.Tint[i] = float32(random.NewSpread(tint[0][i], tint[1][i]).At(share))
	}
	return v
}
