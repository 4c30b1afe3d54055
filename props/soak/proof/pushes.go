package proof

import (
	"math"

	"github.com/staffa-sim/staffa/components"
)

// pushes bounds what a surface does to a pawn that slides along it.
//
// A slide takes away the part of the pawn's velocity that goes into the surface, relative to that surface.
// Whatever the slant, what is left lies in the ball that has the two velocities at the ends of a diameter.
type pushes struct {
	// platforms are the top speeds of any solid that moves.
	platforms components.Speeds
	// slide is the share of a vertical speed that a steep face can turn sideways.
	slide float64
}

// deflectedDown is the fastest that an overhang can send down a pawn that by itself descends at some speed.
// It is the lowest point of the ball.
func (e *Envelope) deflectedDown(own float64) float64 {
	across := e.Around + e.platforms.Around
	closing := own - e.platforms.Down
	diameter := math.Sqrt(float64(across*across) + float64(closing*closing))
	return float64((own + e.platforms.Down + diameter) / 2)
}

// deflectedAround is the fastest that a slanted face can send sideways a pawn that rises or falls at some speed.
// The ball reaches farthest when the face moves at right angles to the pawn.
func (e *Envelope) deflectedAround(vertical float64) float64 {
	shove := e.platforms.Around
	shoved := math.Sqrt(float64(e.Around*e.Around) + float64(shove*shove))
	closing := vertical + max(e.platforms.Up, e.platforms.Down)
	return shoved + float64(e.slide*closing)
}
