package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// LaunchVelocity throws the body along an arc that comes down at the end of a way.
// The arc peaks one body's height above the higher end, so that it clears a ledge there.
func (s *Shape) LaunchVelocity(way geom.Vec3) geom.Vec3 {
	peak := max(way.Z, 0) + s.Height
	up := math.Sqrt(2 * s.Gravity * peak)
	seconds := up/s.Gravity + math.Sqrt(2*(peak-way.Z)/s.Gravity)
	return way.XY().Scale(1 / seconds).WithZ(up)
}
