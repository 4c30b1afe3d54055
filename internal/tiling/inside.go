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
		ceiling := from.Z + tallestSolid
		above, covered := f.firstFace(from, from.XY().WithZ(ceiling), f.solid)
		if covered && above.Normal.Z > 0 && !above.bothWays || f.isUnderTopOf(f.actors[surface.Placement], from, ceiling) {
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
		if f.isUnderTopOf(actor, point, actor.bounds.Max.Z) && f.isOverBottomOf(actor, point) {
			return true
		}
		tried = append(tried, actor)
	}
	return false
}

// isUnderTopOf reports whether an actor's first face over a point, up to a ceiling, looks up.
// One that looks both ways neither starts nor ends a solid, and is passed over.
func (f *floors) isUnderTopOf(actor *solidActor, from geom.Vec3, ceiling float64) bool {
	for from.Z < ceiling {
		above, found := f.firstFaceOf(actor, from, ceiling)
		if !found || !above.bothWays {
			return found && above.Normal.Z > 0
		}
		from.Z = above.Point.Z + skin
	}
	return false
}

// isOverBottomOf reports whether an actor's first face under a point looks down.
func (f *floors) isOverBottomOf(actor *solidActor, from geom.Vec3) bool {
	below, found := f.firstFaceOf(actor, from, actor.bounds.Min.Z)
	return found && (below.Normal.Z < 0 || below.bothWays)
}

func (f *floors) firstFaceOf(actor *solidActor, from geom.Vec3, height float64) (face, bool) {
	return f.firstFace(from, from.XY().WithZ(height), func(placement int) bool { return f.actors[placement] == actor })
}
