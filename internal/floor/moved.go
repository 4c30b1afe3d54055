package floor

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

const (
	bucketSize = 16 // Metres.
	// maxBuckets is the most that one actor is listed in. A larger one is tried on every cast.
	maxBuckets = 64
	movedSkin  = 1e-3 // Metres round a moved actor, for rounding.
)

// movedActor is an actor whose triangles are no longer where the scene has them.
type movedActor struct {
	actor     int32
	by, back  geom.Affine
	home, box geom.Box // Round its triangles as authored, and now.
	// listedIn decides its buckets. It is box, or the travel of an animated actor, whose pose is that of the tick posedAt.
	listedIn geom.Box
	animated bool
	posedAt  int64
}

// movedActors finds the moved actors near a place, so that a cast costs the same however many there are.
type movedActors struct {
	byActor  map[int32]*movedActor
	byBucket map[bucket][]*movedActor
	// first and next chain each actor's placements, counted from 1. They are made when the first actor moves.
	first map[int32]int32
	next  []int32
}

type bucket [3]int32

var everywhere = bucket{1 << 30}

// bucketsOf visits the buckets that a box overlaps, unless there are too many.
func bucketsOf(box geom.Box, visit func(bucket)) (few bool) {
	at := func(p geom.Vec3) bucket {
		return bucket{
			geom.FloorToInt(p.X / bucketSize),
			geom.FloorToInt(p.Y / bucketSize),
			geom.FloorToInt(p.Z / bucketSize),
		}
	}
	low, high := at(box.Min), at(box.Max)
	span := func(axis int) float64 { return float64(high[axis]) - float64(low[axis]) + 1 }
	if span(0)*span(1)*span(2) > maxBuckets {
		return false
	}
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				visit(bucket{x, y, z})
			}
		}
	}
	return true
}

func (s *movedActor) eachBucket(visit func(bucket)) {
	if !bucketsOf(s.listedIn, visit) {
		visit(everywhere)
	}
}

// PutBack returns an actor's triangles to where they were authored.
func (g *Ground) PutBack(actor int32) {
	old := g.byActor[actor]
	if old == nil {
		return
	}
	delete(g.byActor, actor)
	old.eachBucket(func(b bucket) {
		g.byBucket[b] = slices.DeleteFunc(g.byBucket[b], func(s *movedActor) bool { return s == old })
		if len(g.byBucket[b]) == 0 {
			delete(g.byBucket, b)
		}
	})
}

// Shift moves an actor's triangles from where they were authored, by a turn and a step.
func (g *Ground) Shift(actor int32, by geom.Affine) {
	if g.floors == nil {
		return
	}
	s := g.byActor[actor]
	g.PutBack(actor)
	if s == nil {
		s = &movedActor{actor: actor, home: g.boundsOf(actor)}
	}
	if s.home.Empty() {
		return
	}
	s.moveBy(by)
	s.listedIn = s.box
	s.animated = false
	g.list(s)
}

func (s *movedActor) moveBy(by geom.Affine) {
	s.by = by
	s.box = by.Box(s.home).Grow(movedSkin)
	s.back, _ = by.Inverse()
}

func (g *Ground) list(s *movedActor) {
	g.byActor[s.actor] = s
	s.eachBucket(func(b bucket) { g.byBucket[b] = append(g.byBucket[b], s) })
}

func (g *Ground) boundsOf(actor int32) geom.Box {
	if g.next == nil {
		g.movedActors = movedActors{
			byActor:  map[int32]*movedActor{},
			byBucket: map[bucket][]*movedActor{},
			first:    map[int32]int32{},
			next:     make([]int32, len(g.floors.Owners)),
		}
		for i, owner := range g.floors.Owners {
			g.next[i] = g.first[owner.Actor]
			g.first[owner.Actor] = int32(i + 1)
		}
	}
	box := geom.EmptyBox()
	for i := g.first[actor]; i > 0; i = g.next[i-1] {
		placement := &g.floors.Scene.Placements()[i-1]
		box = box.Union(placement.Mesh.Bounds(placement.Transform))
	}
	return box
}

// eachMoved visits, perhaps more than once and in any order, the moved actors that are present and overlap a box.
func (g *Ground) eachMoved(box geom.Box, visit func(*movedActor)) {
	g.eachListed(box, func(s *movedActor) {
		if s.animated {
			g.pose(s)
		}
		if s.box.Overlaps(box) {
			visit(s)
		}
	})
}

// eachListed is eachMoved by where they may be.
func (g *Ground) eachListed(box geom.Box, visit func(*movedActor)) {
	try := func(s *movedActor) {
		if s.listedIn.Overlaps(box) && g.present(s.actor) {
			visit(s)
		}
	}
	within := func(b bucket) {
		for _, s := range g.byBucket[b] {
			try(s)
		}
	}
	if bucketsOf(box, within) {
		within(everywhere)
		return
	}
	for _, s := range g.byActor {
		try(s)
	}
}

// castMoved improves on a hit among the actors that are in place. Of two equally near, the earlier placement wins.
func (g *Ground) castMoved(from, to geom.Vec3, best geom.Hit, found bool) (geom.Hit, bool) {
	g.eachMoved(geom.Box{Min: from, Max: from}.Extend(to), func(s *movedActor) {
		isOwn := func(placement int) bool { return g.floors.Owners[placement].Actor == s.actor }
		hit, ok := g.floors.Scene.Cast(s.back.Point(from), s.back.Point(to), isOwn)
		if !ok {
			return
		}
		if !found || hit.Share < best.Share || hit.Share == best.Share && hit.Placement < best.Placement {
			hit.Point = from.Lerp(to, hit.Share)
			hit.Normal = s.by.Direction(hit.Normal).Unit()
			best, found = hit, true
		}
	})
	return best, found
}
