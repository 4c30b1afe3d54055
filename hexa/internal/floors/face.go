package floors

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// sameHeight is how near two faces are, in metres, when they lie in one place.
const sameHeight = 1e-4

// face is a surface on a vertical line.
type face struct {
	geom.Hit
	// bothWays says that its actor has another face there, which looks the other way:
	// it is a surface with two sides, or a seam between two blocks.
	bothWays bool
}

// firstFace returns the first face on a vertical segment. Of several in one place, a cast takes
// whichever its order and rounding favour, and cutting a level into cells changes both.
// This takes the first actor by name, and of its faces the one that looks up.
func (l *Level) firstFace(from, to geom.Vec3, accept func(int) bool) (face, bool) {
	hit, found := l.Scene.Cast(from, to, accept)
	if !found {
		return face{}, false
	}
	best, scene := face{Hit: hit}, l.Scene
	scene.Overlapping(geom.Box{Min: hit.Point, Max: hit.Point}.Grow(sameHeight), accept, func(cluster geom.Cluster) {
		scene.Triangles(cluster, func(triangle geom.Triangle) {
			if !passesThrough(&triangle, hit.Point) {
				return
			}
			placement, normal := int(cluster.Placement), triangle.Normal()
			other := geom.Hit{Placement: placement, Share: hit.Share, Point: hit.Point, Normal: normal}
			name, bestName := l.Pieces[placement].Actor, l.Pieces[best.Placement].Actor
			switch {
			case name < bestName:
				best = face{Hit: other}
			case name == bestName && normal.Z*best.Normal.Z < 0:
				best.bothWays = true
				if normal.Z > 0 {
					best.Hit = other
				}
			}
		})
	})
	return best, true
}

// passesThrough reports whether a triangle is straight over or under a point, and at its height.
func passesThrough(t *geom.Triangle, point geom.Vec3) bool {
	a, b, c := t[0].Sub(point), t[1].Sub(point), t[2].Sub(point)
	weight := func(p, q geom.Vec3) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }
	wa, wb, wc := weight(b, c), weight(c, a), weight(a, b)
	if min(wa, wb, wc) < 0 && max(wa, wb, wc) > 0 {
		return false
	}
	height := float64(wa*a.Z) + float64(wb*b.Z) + float64(wc*c.Z)
	return math.Abs(height) < sameHeight*math.Abs(wa+wb+wc)
}
