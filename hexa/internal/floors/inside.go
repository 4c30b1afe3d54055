package floors

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// solidActor is all of one actor's collision. Cells may have cut it into pieces, none of which is closed.
type solidActor struct{ bounds geom.Box }

func (l *Level) groupByActor() {
	byName := map[string]*solidActor{}
	l.actors = make([]*solidActor, len(l.Pieces))
	l.top = math.Inf(-1)
	for i := range l.Pieces {
		piece := &l.Pieces[i]
		actor := byName[piece.Actor]
		if actor == nil {
			actor = &solidActor{geom.EmptyBox()}
			byName[piece.Actor] = actor
		}
		l.actors[i] = actor
		if !piece.Bounds.Empty() {
			actor.bounds = actor.bounds.Union(piece.Bounds.Grow(skin))
			l.top = max(l.top, actor.bounds.Max.Z)
		}
	}
}

// buried reports whether the space over a surface is inside a solid, as it is over the underside of a slab, and under a wall.
func (l *Level) buried(surface *geom.Hit) bool {
	from := surface.Point.Add(geom.Vec3{Z: skin})
	if surface.Normal.Z < 0 {
		ceiling := from.Z + TallestSolid
		above, covered := l.firstFace(from, from.XY().WithZ(ceiling), l.solid)
		underATop := covered && above.Normal.Z > 0 && !above.bothWays
		if underATop || l.isUnderTopOf(l.actors[surface.Placement], from, ceiling) {
			return true
		}
	}
	return l.inside(from)
}

// inside reports whether a point is in a solid. From there one sees the backs of that actor's faces, both above and below.
func (l *Level) inside(point geom.Vec3) bool {
	var tried []*solidActor
	mayHold := func(placement int) bool {
		actor := l.actors[placement]
		return actor.bounds.Contains(point) && l.solid(placement) && !slices.Contains(tried, actor)
	}
	for point.Z < l.top {
		above, found := l.look(point, l.top-point.Z, mayHold)
		if !found {
			break
		}
		actor := l.actors[above.Placement]
		if l.isUnderTopOf(actor, point, actor.bounds.Max.Z) && l.isOverBottomOf(actor, point) {
			return true
		}
		tried = append(tried, actor)
	}
	return false
}

// isUnderTopOf reports whether an actor's first face over a point, up to a ceiling, looks up.
// One that looks both ways neither starts nor ends a solid, and is passed over.
func (l *Level) isUnderTopOf(actor *solidActor, from geom.Vec3, ceiling float64) bool {
	for from.Z < ceiling {
		above, found := l.firstFaceOf(actor, from, ceiling)
		if !found || !above.bothWays {
			return found && above.Normal.Z > 0
		}
		from.Z = above.Point.Z + skin
	}
	return false
}

// isOverBottomOf reports whether an actor's first face under a point looks down.
func (l *Level) isOverBottomOf(actor *solidActor, from geom.Vec3) bool {
	below, found := l.firstFaceOf(actor, from, actor.bounds.Min.Z)
	return found && (below.Normal.Z < 0 || below.bothWays)
}

func (l *Level) firstFaceOf(actor *solidActor, from geom.Vec3, height float64) (face, bool) {
	return l.firstFace(from, from.XY().WithZ(height), func(placement int) bool { return l.actors[placement] == actor })
}
