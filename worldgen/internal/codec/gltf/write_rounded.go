package gltf

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// roundInstances clears the low bits of a batch, which then packs well. No vertex of the mesh moves by more than a tolerance.
func roundInstances(batch []Instance, mesh *geom.Mesh, tolerance float64) {
	bounds := mesh.Bounds(geom.Translation(geom.Vec3{}))
	furthest := func(low, high float64) float64 { return max(-low, high) }
	reach := geom.Vec3{
		X: furthest(bounds.Min.X, bounds.Max.X),
		Y: furthest(bounds.Min.Y, bounds.Max.Y),
		Z: furthest(bounds.Min.Z, bounds.Max.Z),
	}.Length()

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
