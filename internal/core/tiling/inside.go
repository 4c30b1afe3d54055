package tiling

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// solidActor is all of one actor's collision. Cells may have cut it into pieces, none of which is closed.
type solidActor struct{ bounds geom.Box }

func (f *floors) groupByActor() {
	byName := map[string]*solidActor{}
	f.actors, f.top = make([]*solidActor, len(f.level.Pieces)), math.Inf(-1)
	for i := range f.level.Pieces {
		piece := &f.level.Pieces[i]
		actor := byName[piece.Actor]
		if actor == nil {
			actor = &solidActor{geom.EmptyBox()}
			byName[piece.Actor] = actor
		}
		f.actors[i] = actor
		if !piece.Bounds.Empty() {
			actor.bounds = actor.bounds.Union(piece.Bounds.Grow(skin))
			f.top = max(f.top, actor.bounds.Max.Z)
		}
	}
}

// buried reports whether the space over a surface is inside a solid, as it is over the underside of a slab, and under a wall.
func (f *floors) buried(surface *geom.Hit) bool {
	from := surface.Point.Add(geom.Vec3{Z: skin})
	if surface.Normal.Z < 0 {
		above, covered := f.look(from, tallestSolid, f.solid)
		own := f.actors[surface.Placement]
		if covered && above.Normal.Z > 0 || f.seesBack(from, own, from.Z+tallestSolid) {
			return true
		}
	}
	return f.inside(from)
}

// inside reports whether a point is in a solid. From there one sees the backs of that actor's faces, both above and below.
func (f *floors) inside(point geom.Vec3) bool {
	var tried []*solidActor
	mayHold := func(placement int) bool {
		actor := f.actors[placement]
		return actor.bounds.Contains(point) && f.solid(placement) && !slices.Contains(tried, actor)
	}
	for point.Z < f.top {
		above, found := f.look(point, f.top-point.Z, mayHold)
		if !found {
			break
		}
		actor := f.actors[above.Placement]
		if above.Normal.Z > 0 && f.seesBack(point, actor, actor.bounds.Min.Z) {
			return true
		}
		tried = append(tried, actor)
	}
	return false
}

// seesBack reports whether the first of an actor's faces on the way from a point to a height is seen from behind.
func (f *floors) seesBack(from geom.Vec3, actor *solidActor, height float64) bool {
	metres := height - from.Z
	hit, found := f.look(from, metres, func(placement int) bool { return f.actors[placement] == actor })
	return found && hit.Normal.Z*metres > 0
}
