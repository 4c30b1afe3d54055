package gltf

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

var identity = geom.Translation(geom.Vec3{})

func vec(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// compose builds a transform from glTF's three properties. A rotation of any
// length is taken for its direction, and one of none for no rotation.
func compose(translation, rotation, scale [4]float64) geom.Affine {
	axis := vec(rotation[:])
	q := geom.Quat{W: 1}
	if length := math.Sqrt(axis.Dot(axis) + float64(rotation[3]*rotation[3])); length > 0 {
		q = geom.Quat{X: axis.X / length, Y: axis.Y / length, Z: axis.Z / length, W: rotation[3] / length}
	}
	return geom.Compose(vec(translation[:]), q, vec(scale[:]))
}

// The turns between glTF's axes and ours subtract from zero, as negating would make -0.

func toZUp(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Y: 0 - v.Z, Z: v.Y} }
func toYUp(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Y: v.Z, Z: 0 - v.Y} }

func opposite(v geom.Vec3) geom.Vec3 { return geom.Vec3{}.Sub(v) }

// affineToZUp restates a transform between Y-up spaces as one between Z-up spaces.
func affineToZUp(a *geom.Affine) geom.Affine {
	return geom.Affine{X: toZUp(a.X), Y: opposite(toZUp(a.Z)), Z: toZUp(a.Y), Origin: toZUp(a.Origin)}
}

// affineToYUp undoes affineToZUp.
func affineToYUp(a *geom.Affine) geom.Affine {
	return geom.Affine{X: toYUp(a.X), Y: toYUp(a.Z), Z: opposite(toYUp(a.Y)), Origin: toYUp(a.Origin)}
}

func finite(a *geom.Affine) bool {
	return a.X.Finite() && a.Y.Finite() && a.Z.Finite() && a.Origin.Finite()
}
