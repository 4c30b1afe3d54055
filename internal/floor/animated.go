package floor

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// animation poses an animated actor only when a question comes near its travel. So a far one costs nothing,
// and one that has not loaded is still where it should be.
type animation struct {
	// Clock is the tick that it is. MotionAt takes an actor from where it was authored to where it is at a tick.
	Clock    *int64
	MotionAt func(actor int32, tick int64) geom.Affine
	// Rewind is how many ticks ago the questions are about.
	Rewind int64
}

// Animate has an actor's triangles go by MotionAt, within a travel. Call it again when MotionAt has changed.
func (g *Ground) Animate(actor int32, travel geom.Box) {
	if g.floors == nil {
		return
	}
	g.PutBack(actor)
	s := &movedActor{actor: actor, home: g.boundsOf(actor), animated: true, posedAt: math.MinInt64}
	if s.home.Empty() {
		return
	}
	s.listedIn = travel.Grow(movedSkin)
	g.void = min(g.void, travel.Min.Z-voidDepth)
	g.list(s)
}

// pose brings an animated actor up to date.
func (g *Ground) pose(s *movedActor) {
	if tick := *g.Clock - g.Rewind; tick != s.posedAt {
		s.posedAt = tick
		s.moveBy(g.MotionAt(s.actor, tick))
	}
}

// AnimatedNear reports whether the travel of a solid animated actor overlaps a box.
// If none does, time changes nothing there.
func (g *Ground) AnimatedNear(box geom.Box) (near bool) {
	if g.Clock == nil || len(g.byActor) == 0 {
		return false
	}
	g.eachListed(box, func(s *movedActor) { near = near || s.animated })
	return near
}

// IsAnimated reports whether clips are moving the actor of a placement.
func (g *Ground) IsAnimated(placement int32) bool {
	s := g.byActor[g.Owner(placement).Actor]
	return s != nil && s.animated
}
