package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// isOpen reports whether a floor covers a box and a radius round it, within half a step of a plane,
// with nothing in the way above.
func (w *worker) isOpen(box geom.Box, surface plane) bool {
	slack := float64(w.StepHeight / 2)
	low := box.Min.Z
	box = box.Grow(w.Radius)
	size := box.Size()
	rise := float64((math.Abs(surface.tilt.X) + math.Abs(surface.tilt.Y)) * size.X / 2)
	if low < surface.point.Z-rise-w.Height {
		return false // Another floor lies below.
	}
	box.Min.Z, box.Max.Z = surface.point.Z-rise-slack, surface.point.Z+rise+w.Height+slack
	w.covers, w.covering = w.covers[:0], w.covering[:0]
	var all float64
	for f := range w.around.Faces(&box) {
		var shape polygon
		shape.clip(f, &box)
		least, most := shape.heightsOver(surface)
		if most > slack && least < w.Height+slack {
			return false
		}
		if least >= -slack && most <= slack && w.up(f) > 0 {
			area := shape.area()
			w.addCover(f, area)
			all += area
			if w.up(f) > floor.Sheer {
				w.covering = append(w.covering, f)
			}
		}
	}
	// Overlaps could hide a hole, so the cover must be exact: that of all the faces, or of one actor's.
	// Failing that, it is probed.
	return w.fills(all, box) || w.oneActorFills(box) || all > size.X*size.Y && w.hasNoHole(box)
}

// isRoofed reports whether another floor covers all those in a box, too low to stand under, as a slab does the ground.
func (w *worker) isRoofed(box geom.Box) bool {
	box.Min.Z, box.Max.Z = box.Max.Z+w.StepHeight+gridOffset.X, box.Min.Z+w.Height-gridOffset.X
	if box.Empty() {
		return false
	}
	w.covers = w.covers[:0]
	inner := box.Grow(-w.Radius)
	isWideEnough := func(placement int32) bool {
		if !floor.IsActors(placement) {
			return false
		}
		actor := &w.actorBounds[w.ground.Owner(placement).Actor]
		return actor.Min.X <= inner.Min.X && actor.Min.Y <= inner.Min.Y && actor.Max.X >= inner.Max.X && actor.Max.Y >= inner.Max.Y
	}
	for f := range w.around.FacesOf(&box, isWideEnough) {
		if w.up(f) > floor.Sheer {
			if piece := cut(f, &box); piece.low >= box.Min.Z && piece.high <= box.Max.Z {
				w.addCover(f, piece.area)
			}
		}
	}
	return w.oneActorFills(box)
}

func (w *worker) addCover(f *floor.Face, area float64) {
	actor := w.ground.Owner(f.Placement).Actor
	if n := slices.IndexFunc(w.covers, func(c cover) bool { return c.actor == actor }); n >= 0 {
		w.covers[n].area += area
	} else {
		w.covers = append(w.covers, cover{actor, area})
	}
}

func (w *worker) fills(area float64, box geom.Box) bool {
	return math.Abs(area-float64(box.Size().X*box.Size().Y)) < w.Radius*w.Radius/4
}

func (w *worker) oneActorFills(box geom.Box) bool {
	return slices.ContainsFunc(w.covers, func(c cover) bool { return w.fills(c.area, box) })
}

// hasNoHole tries points a radius apart in a small box, as the body falls through nothing narrower.
func (w *worker) hasNoHole(box geom.Box) bool {
	const most = 16
	across := 1 + geom.FloorToInt(box.Size().X/w.Radius)
	for i := int32(0); across <= most && i < across*across; i++ {
		step := geom.Vec2{X: float64(i%across) + 0.5, Y: float64(i/across) + 0.5}
		at := box.Min.XY().Add(step.Scale(box.Size().X / float64(across)))
		if !slices.ContainsFunc(w.covering, func(f *floor.Face) bool { return f.Over(at) }) {
			return false
		}
	}
	return across <= most
}

// cover is how much floor an actor has in a square.
type cover struct {
	actor int32
	area  float64
}
