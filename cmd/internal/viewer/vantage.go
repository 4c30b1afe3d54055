package viewer

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

const (
	// farthestVantage is as far back as the page ever follows from, in metres, and roomEnough as far as it needs to.
	farthestVantage, roomEnough = 200, 25
	// A camera moves only for a view that is this many times as deep.
	worthMoving = 1.5
)

// bearings are the ways in which a camera may stand back, the usual one first.
var bearings = func() (all []geom.Vec3) {
	for _, rise := range []float64{0.25, 0.7, 0.05, 1.3} {
		for turn := range 16 {
			sin, cos := math.Sincos(2.1 + math.Pi + float64(turn)*math.Pi/8)
			all = append(all, geom.Vec3{X: cos * math.Cos(rise), Y: sin * math.Cos(rise), Z: math.Sin(rise)})
		}
	}
	return all
}()

// aim keeps a replay's camera where no wall hides the pawn.
func (h *host) aim() {
	world := h.session.World()
	if pawn, exists := h.session.Kernel().Pawn(h.session.Pawn()); exists && world.Floors != nil {
		h.playback.Vantage = vantage(
			world.Floors.Scene, pawn.Position.Add(geom.Vec3{Z: world.Body.Height}), h.playback.Vantage,
		)
	}
}

func vantage(walls *geom.Scene, head, last geom.Vec3) geom.Vec3 {
	clearance := func(bearing geom.Vec3) float64 {
		if hit, found := walls.Cast(head, head.Add(bearing.Scale(farthestVantage)), nil); found {
			return 0.85 * hit.Share * farthestVantage
		}
		return farthestVantage
	}
	best := bearings[0]
	if last != (geom.Vec3{}) {
		best = last.Unit()
	}
	room := clearance(best)
	needed := worthMoving * room
	for _, bearing := range bearings {
		if needed >= roomEnough {
			break
		}
		if other := clearance(bearing); other > needed {
			best = bearing
			room = other
			needed = other
		}
	}
	return best.Scale(max(room, 1))
}
