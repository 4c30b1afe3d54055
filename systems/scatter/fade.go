package scatter

import (
	"math"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// opacitySteps rounds opacities, so that a walk does not send an event for every batch in every tick.
const opacitySteps = 64

// Fade is the system that dims the batches of a layer between the start and the end of its cull range.
type Fade struct{ layers *Layers }

// NewFade finds its resources in a store.
func NewFade(store *ecs.World) *Fade { return &Fade{ecs.GetResource[Layers](store)} }

// Step runs it.
func (s *Fade) Step() {
	for _, g := range s.layers.groups {
		s.fade(g)
	}
}

func (s *Fade) fade(g *group) {
	if !g.fades {
		return
	}
	placer := &s.layers.placer
	for c := range g.all {
		for _, p := range c.patches {
			opacity := opacityOf(c.bounds, p.layer, s.layers.pawns)
			if opacity == p.opacity {
				continue
			}
			p.opacity = opacity
			for b := range placer.batchesOf(p) {
				b.Opacity = opacity
				placer.emit(b.fadedEvent())
			}
		}
	}
}

// opacityOf fades a layer's tiles in a chunk by the distance over the ground from the chunk's
// nearest edge to the nearest pawn. It is 0 only if every tile is past the end of the fade.
func opacityOf(chunkBounds hexa.Rect, l *layer, pawns []geom.Vec2) float32 {
	if l.Cull == nil || len(pawns) == 0 {
		return 1
	}
	area := chunkBounds.Grow(l.Reach())
	distance := math.Inf(1)
	for _, pawn := range pawns {
		distance = min(distance, area.Distance(pawn))
	}
	start, end := l.Cull[0], l.Cull[1]
	switch {
	case !(distance > start): // Or NaN.
		return 1
	case distance >= end:
		return 0
	}
	return float32(math.Ceil((end-distance)/(end-start)*opacitySteps) / opacitySteps)
}
