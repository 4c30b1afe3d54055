package floor

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Face is a solid triangle where it now is.
type Face struct {
	Bounds    geom.Box
	Normal    geom.Vec3 // Of its front.
	Triangle  geom.Triangle
	Placement int32
	// Note is for a user of the face to keep what it has worked out. It starts as 0.
	Note atomic.Int32
}

// Near reports whether the face's bounds overlap a box.
func (f *Face) Near(box *geom.Box) bool { return Touch(&f.Bounds, box) }

// Enters reports whether a face that is near a box has a point in it, by separating axes (Akenine-Möller, 2001).
func (f *Face) Enters(box *geom.Box) bool {
	centre, half := box.Center(), box.Size().Scale(0.5)
	t := geom.Triangle{f.Triangle[0].Sub(centre), f.Triangle[1].Sub(centre), f.Triangle[2].Sub(centre)}
	separates := func(axis geom.Vec3) bool {
		reach := half.Dot(geom.Vec3{X: math.Abs(axis.X), Y: math.Abs(axis.Y), Z: math.Abs(axis.Z)})
		a, b, c := axis.Dot(t[0]), axis.Dot(t[1]), axis.Dot(t[2])
		return a > reach && b > reach && c > reach || a < -reach && b < -reach && c < -reach
	}
	if separates(f.Normal) {
		return false
	}
	for i := range t {
		edge := t[(i+1)%3].Sub(t[i])
		if separates(geom.Vec3{Y: -edge.Z, Z: edge.Y}) ||
			separates(geom.Vec3{X: edge.Z, Z: -edge.X}) ||
			separates(geom.Vec3{X: -edge.Y, Y: edge.X}) {
			return false
		}
	}
	return true
}

// Touch is Overlaps without its copies.
func Touch(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X &&
		a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}

// Over reports whether a point is above or below the face, which must not be vertical.
func (f *Face) Over(p geom.Vec2) bool {
	t := &f.Triangle
	a, b, c := t[0].XY().Sub(p), t[1].XY().Sub(p), t[2].XY().Sub(p)
	ab, bc, ca := cross(a, b), cross(b, c), cross(c, a)
	return ab >= 0 && bc >= 0 && ca >= 0 || ab <= 0 && bc <= 0 && ca <= 0
}

func cross(a, b geom.Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// HeightAt is that of the face's plane, which must not be vertical.
func (f *Face) HeightAt(p geom.Vec2) float64 {
	return f.Triangle[0].Z - f.Normal.XY().Dot(p.Sub(f.Triangle[0].XY()))/f.Normal.Z
}

// set makes it the face of a triangle, unless that has no area.
func (f *Face) set(t *geom.Triangle, placement int32) (hasArea bool) {
	a, b, c := t[0], t[1], t[2]
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	f.Bounds.Min = geom.Vec3{X: min(a.X, b.X, c.X), Y: min(a.Y, b.Y, c.Y), Z: min(a.Z, b.Z, c.Z)}
	f.Bounds.Max = geom.Vec3{X: max(a.X, b.X, c.X), Y: max(a.Y, b.Y, c.Y), Z: max(a.Z, b.Z, c.Z)}
	f.Normal = normal
	f.Triangle[0], f.Triangle[1], f.Triangle[2] = a, b, c
	f.Placement = placement
	f.Note = atomic.Int32{}
	return normal != geom.Vec3{}
}

// extend is Union without its care for NaN.
func extend(box *geom.Box, low, high *geom.Vec3) {
	widen(&box.Min.X, &box.Max.X, low.X, high.X)
	widen(&box.Min.Y, &box.Max.Y, low.Y, high.Y)
	widen(&box.Min.Z, &box.Max.Z, low.Z, high.Z)
}

func widen(least, most *float64, low, high float64) {
	if low < *least {
		*least = low
	}
	if high > *most {
		*most = high
	}
}

// Clusters visits at least those with a triangle whose bounds overlap a box.
// Any two come in the same order, whatever the box.
func (g *Ground) Clusters(box geom.Box, visit func(geom.Cluster)) {
	if g.floors == nil {
		return
	}
	g.floors.Scene.Overlapping(box, g.accept, visit)
	var few [16]*movedActor
	for _, s := range g.appendMoved(few[:0], &box) {
		isOwn := func(placement int) bool { return g.floors.Owners[placement].Actor == s.actor }
		g.floors.Scene.Overlapping(s.back.Box(box), isOwn, visit)
	}
}

// appendMoved appends, in order, the moved actors that overlap a box.
func (g *Ground) appendMoved(near []*movedActor, box *geom.Box) []*movedActor {
	if len(g.byActor) == 0 {
		return near
	}
	g.eachMoved(*box, func(s *movedActor) { near = append(near, s) })
	slices.SortFunc(near, func(a, b *movedActor) int { return cmp.Compare(a.actor, b.actor) })
	return slices.Compact(near)
}

// movedOf returns nil for a placement that is where it was authored.
func (g *Ground) movedOf(placement int32) *movedActor {
	return g.byActor[g.floors.Owners[placement].Actor]
}

// Placements yields those that are solid, where they now are.
func (g *Ground) Placements(yield func(placement int, p geom.Placement) bool) {
	if g.floors == nil {
		return
	}
	for i, p := range g.floors.Scene.Placements() {
		actor := g.floors.Owners[i].Actor
		if s := g.byActor[actor]; s != nil {
			p.Transform = s.by.Mul(p.Transform)
		}
		if (g.present == nil || g.present(actor)) && !yield(i, p) {
			return
		}
	}
}

// Terrain stands for the terrain where a placement is asked for.
const Terrain = -1

// TerrainOwner is that of the terrain and of props, which never stream.
var TerrainOwner = components.Owner{Actor: components.NoActor, Cell: components.Persistent}

// Owner says whose a placement is.
func (g *Ground) Owner(placement int32) *components.Owner {
	if !IsActors(placement) {
		return &TerrainOwner
	}
	return &g.floors.Owners[placement]
}

// Bounds returns a box round a cluster, where its actor now is.
func (g *Ground) Bounds(c geom.Cluster) geom.Box {
	box := g.floors.Scene.Bounds(c)
	if moved := g.movedOf(c.Placement); moved != nil {
		return moved.by.Box(box)
	}
	return box
}
