package export

import "github.com/staffa-sim/staffa/geom"

// A pose restates a position and a rotation in an engine's axes and units. A
// change of handedness also turns rotations the other way, so it negates their axis.
type pose func(geom.Vec3, geom.Quat) (geom.Vec3, geom.Quat)

func ourPose(p geom.Vec3, q geom.Quat) (geom.Vec3, geom.Quat) { return p, q }

func godotPose(p geom.Vec3, q geom.Quat) (geom.Vec3, geom.Quat) {
	return geom.Vec3{X: p.X, Y: p.Z, Z: -p.Y}, geom.Quat{X: q.X, Y: q.Z, Z: -q.Y, W: q.W}
}

func unityPose(p geom.Vec3, q geom.Quat) (geom.Vec3, geom.Quat) {
	return geom.Vec3{X: -p.X, Y: p.Z, Z: -p.Y}, geom.Quat{X: q.X, Y: -q.Z, Z: q.Y, W: q.W}
}

func unrealPose(p geom.Vec3, q geom.Quat) (geom.Vec3, geom.Quat) {
	return geom.Vec3{X: p.X, Y: -p.Y, Z: p.Z}.Scale(100), geom.Quat{X: -q.X, Y: q.Y, Z: -q.Z, W: q.W}
}
