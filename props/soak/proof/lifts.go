package proof

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

// lift is a platform that rises, or that can push a pawn uphill.
// A pawn can go up faster than by itself only while it is over the lift's reach.
type lift struct {
	// reach is its travel, and as far to the side as a pawn that leaps from it gets before it has slowed to its own speed.
	// Its heights do not count.
	reach geom.Box
	up    float64 // The top speed of a pawn that rides it.
}

// mostLifts keeps the proof's cost in step with the cells. The slowest of any more are taken for one.
const mostLifts = 32

// addLifts takes the solid actors' travels, and raises Up to the fastest.
// Unaided is how fast the body rises on a floor that stands still.
func (e *Envelope) addLifts(travels []components.Travel, unaided float64, body *mover.Shape) {
	for _, travel := range travels {
		// What moves sideways can push a pawn up the steepest floor at its own speed.
		up := max(unaided, float64(travel.Speeds.Around*body.Steepest)) + travel.Speeds.Up
		if up <= e.OwnUp {
			continue
		}
		e.Up = max(e.Up, up)
		// An overhang can turn a rise sideways, as a steep face does a fall.
		seconds := (up - e.OwnUp) / e.Gravity
		side := float64(e.deflectedAround(float64((up+e.OwnUp)/2)) * seconds)
		e.lifts = append(e.lifts, lift{travel.Bounds.Grow(side + body.Radius), up})
	}
	slices.SortStableFunc(e.lifts, func(a, b lift) int { return cmp.Compare(b.up, a.up) })
	for last := len(e.lifts) - 1; last >= mostLifts; last-- {
		e.lifts[last-1].reach = e.lifts[last-1].reach.Union(e.lifts[last].reach)
		e.lifts = e.lifts[:last]
	}
}

// gapTo is how far a box is from the lift's reach, seen from above.
func (l *lift) gapTo(box geom.Box) float64 {
	return geom.Vec2{
		X: max(box.Min.X-l.reach.Max.X, l.reach.Min.X-box.Max.X, 0),
		Y: max(box.Min.Y-l.reach.Max.Y, l.reach.Min.Y-box.Max.Y, 0),
	}.Length()
}

// upWithin is the fastest that a pawn can rise anywhere in a box.
func (e *Envelope) upWithin(box geom.Box) float64 {
	for i := range e.lifts {
		if e.lifts[i].gapTo(box) == 0 {
			return e.lifts[i].up
		}
	}
	return e.ownUp()
}

// ownUp is Up where no lift helps.
func (e *Envelope) ownUp() float64 {
	if len(e.lifts) == 0 {
		return e.Up
	}
	return e.OwnUp
}
