package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// farthestEscape is how many metres away a free place is looked for.
const farthestEscape = 128

// Rescuer finds a way out for a body that is shut inside a solid.
type Rescuer struct {
	*Mover
	Level   geom.Box // Round all solids.
	flipped []bool   // By actor. It is nil until it is needed, as it takes a look at the whole level.
}

// IsShut reports whether a body is inside a solid, or has a surface so deep in it that it cannot be pushed clear.
func (r *Rescuer) IsShut(feet geom.Vec3) bool {
	r.checkUnderground(feet)
	r.ahead = geom.Vec3{}
	middle := feet.Add(geom.Vec3{Z: float64(r.Height / 2)})
	if r.ground.IsInside(middle, r.Level, func(int32) bool { return false }) {
		if r.flipped == nil {
			r.flipped = r.ground.Flipped()
		}
		if r.ground.IsInside(middle, r.Level, func(actor int32) bool { return r.flipped[actor] }) {
			return true
		}
	}
	if r.deepest(feet).depth <= r.Radius/2 {
		return false
	}
	_, fits := r.fit(feet, feet.XY(), feet.Z, max(r.StepHeight, r.Radius))
	return !fits
}

// NearestFree returns the nearest place where the body can stand. It searches rings of columns, outward.
func (r *Rescuer) NearestFree(feet geom.Vec3) (free geom.Vec3, found bool) {
	const headings = 16
	best := float64(farthestEscape)
	for ring := 0.0; ring < best; ring += max(float64(r.Radius/4), float64(ring/16)) {
		for i := 0; i < headings && (i == 0 || ring > 0); i++ {
			sin, cos := geom.SinCos(float64(2 * math.Pi / headings * float64(i)))
			column := feet.XY().Add(geom.Vec2{X: cos, Y: sin}.Scale(ring))
			r.eachStand(column, feet.Z+best, feet.Z-best, func(at geom.Vec3) {
				if distance := at.Sub(feet).Length(); distance < best && !r.IsShut(at) {
					free, best, found = at, distance, true
				}
			})
		}
	}
	return free, found
}

// eachStand visits the places in a column where the body fits on a floor, from the top down.
func (r *Rescuer) eachStand(column geom.Vec2, top, bottom float64, visit func(geom.Vec3)) {
	for top > bottom {
		point, _, found := r.ground.Top(column, top, bottom)
		if !found {
			return
		}
		if footing, stands := r.Stand(point); stands {
			visit(footing.Feet)
		}
		top = point.Z - 0.01
	}
}
