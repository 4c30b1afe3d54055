package gltf

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// roundInstances clears the low bits of a batch, which then packs well. No vertex of the mesh moves by more than a tolerance.
func roundInstances(batch []Instance, mesh *geom.Mesh, tolerance float64) {
	reach := reachOf(mesh)
	// Each of the three moves a vertex by under a third of the tolerance. A quaternion stays near enough to length 1.
	const coarsestTurn, coarsestScale = 0x1p-10, 0x1p-6
	for i := range batch {
		instance := &batch[i]
		scale := geom.Widen(instance.Scale)
		largest := max(math.Abs(scale.X), math.Abs(scale.Y), math.Abs(scale.Z))
		flatten.Round(instance.Position[:], tolerance/3)
		flatten.Round(instance.Rotation[:], min(tolerance/(12*reach*largest), coarsestTurn))
		for axis, size := range instance.Scale {
			flatten.Round(instance.Scale[axis:][:1], min(tolerance/(2*reach), coarsestScale*math.Abs(float64(size))))
		}
	}
}

// reachOf is at least the distance of a mesh's furthest vertex from its origin.
func reachOf(mesh *geom.Mesh) float64 {
	bounds := mesh.Bounds(geom.Translation(geom.Vec3{}))
	furthest := func(low, high float64) float64 { return max(-low, high) }
	return geom.Vec3{
		X: furthest(bounds.Min.X, bounds.Max.X),
		Y: furthest(bounds.Min.Y, bounds.Max.Y),
		Z: furthest(bounds.Min.Z, bounds.Max.Z),
	}.Length()
}

// rounded has as few digits as keep every vertex of a mesh within a tolerance.
func (p *pose) rounded(mesh *geom.Mesh, tolerance float64) pose {
	const coarsestTurn, coarsestScale = 1e-4, 1e-2
	reach := reachOf(mesh)
	sizes := geom.Vec3{X: math.Abs(p.scale.X), Y: math.Abs(p.scale.Y), Z: math.Abs(p.scale.Z)}
	roundEach := func(v geom.Vec3, step float64) geom.Vec3 {
		return geom.Vec3{X: toDecimal(v.X, step), Y: toDecimal(v.Y, step), Z: toDecimal(v.Z, step)}
	}
	turn := min(tolerance/(12*reach*max(sizes.X, sizes.Y, sizes.Z)), coarsestTurn)
	axis := roundEach(geom.Vec3{X: p.rotation.X, Y: p.rotation.Y, Z: p.rotation.Z}, turn)
	return pose{
		position: roundEach(p.position, tolerance/3),
		rotation: geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: toDecimal(p.rotation.W, turn)},
		scale:    roundEach(p.scale, min(tolerance/(3*reach), coarsestScale*min(sizes.X, sizes.Y, sizes.Z))),
	}
}

// toDecimal rounds to the fewest decimal places whose last is within a step.
func toDecimal(number, step float64) float64 {
	const mostPlaces = 1e12
	for factor := 1.0; factor <= mostPlaces; factor *= 10 {
		if 1/factor <= step {
			return math.Round(number*factor) / factor
		}
	}
	return number
}
