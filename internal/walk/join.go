package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

// sides are the ways out of a square. Each is two from its opposite.
var sides = [4]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// connection is two places between which the body walks. Side is the first's, or -1 if their squares share none.
type connection struct {
	a, b  int32
	side  int8
	steps bool
}

// join finds the walks and the steps.
func (b *builder) join() {
	var runs []span // Of places that are close enough to share their triangles.
	for i := range b.Places {
		p := &b.Places[i]
		if n := len(runs) - 1; n >= 0 && p.isJustAfter(&b.Places[runs[n].from]) {
			runs[n].to++
		} else {
			runs = append(runs, span{int32(i), int32(i) + 1})
		}
	}
	connections := gather(b, len(runs), func(w *worker, i int, made []connection) []connection {
		return w.joinRun(made, runs[i])
	})
	b.edges = make([]edge, 0, 2*len(connections))
	b.addConnections(connections)
}

// isJustAfter reports whether a place is in the bucket of an earlier one, and at most a metre higher.
func (p *Place) isJustAfter(first *Place) bool {
	return first.square.within(bucketScale) == p.square.within(bucketScale) && p.metre <= first.metre+1
}

func (b *builder) addConnections(connections []connection) {
	for _, j := range connections {
		move := Walk
		if j.steps {
			move = Step
		}
		b.edges = append(b.edges, edge{j.a, Way{To: j.b, Move: move}}, edge{j.b, Way{To: j.a, Move: move}})
		if j.side >= 0 {
			b.Places[j.a].joined |= 1 << j.side
			b.Places[j.b].joined |= 1 << (j.side ^ 2)
		}
	}
}

// joinRun joins each place of a run to its neighbours that are larger, or as large and later.
func (w *worker) joinRun(connections []connection, run span) []connection {
	box := geom.EmptyBox()
	rise := w.StepHeight + float64(2*w.Grain*w.Steepest)
	for i := run.from; i < run.to; i++ {
		box = box.Union(w.Square(&w.Places[i]))
	}
	around := box.Grow(float64(w.minWidth / 2))
	focused := false
	rise += float64((box.Max.X - box.Min.X) * w.Steepest * 0.75)
	around.Min.Z, around.Max.Z = box.Min.Z-rise, box.Max.Z+rise
	w.near(around, func(j int32, q *Place) {
		for i := run.from; i < run.to; i++ {
			p := &w.Places[i]
			if q.square.scale < p.square.scale || q.square.scale == p.square.scale && j <= i {
				continue
			}
			side, touches := p.square.sideOn(q.square)
			if !touches {
				continue
			}
			from := w.Nearest(p, w.Nearest(q, p.Feet.XY()).XY())
			to := w.Nearest(q, from.XY())
			across, up := to.Sub(from).XY().Length(), math.Abs(to.Z-from.Z)
			floorStep := math.Abs(q.floorHeightAt(to) - p.floorHeightAt(from))
			switch {
			case up > w.StepHeight+float64(across*w.Steepest)+epsilon:
				continue
			case (p.Open || q.Open) && across <= w.Radius && max(up, floorStep) <= w.StepHeight:
				// An open place has a radius to spare, so the body need not try.
			case across > 4*w.minWidth:
				if !w.inSight(from, to) {
					continue
				}
			default:
				if !focused && p.square.scale <= bucketScale {
					w.mover.Focus(box.Grow(w.minWidth))
					focused = true
				}
				if !w.walks(p, q, from, to) {
					continue
				}
			}
			steps := up > w.StepHeight/2 && across < 2*w.minWidth
			connections = append(connections, connection{a: i, b: j, side: side, steps: steps})
		}
	})
	return connections
}

// sideOn returns the side at which a square meets one that is no smaller, or -1 if it is inside that.
func (s square) sideOn(t square) (side int8, touches bool) {
	by := t.scale - s.scale
	x, y := s.x>>by == t.x, s.y>>by == t.y
	switch {
	case x && y:
		return -1, true
	case y && (s.x+1)>>by == t.x:
		return 0, true
	case x && (s.y+1)>>by == t.y:
		return 1, true
	case y && (s.x-1)>>by == t.x:
		return 2, true
	}
	return 3, x && (s.y-1)>>by == t.y
}

// walks tries the way up, which is the harder.
func (w *worker) walks(p, q *Place, from, to geom.Vec3) bool {
	if from.Z > to.Z+float64(w.Radius/64) {
		p, q = q, p
		from, to = to, from
	}
	body := mover.State{Feet: from, Movement: mover.Movement{Planted: true, FloorHeight: p.floorHeightAt(from)}}
	// Beside a kerb that it cannot climb, the body comes very near to a place on its edge.
	return w.mover.WalksTo(&body, to) && q.floorHeightAt(to)-body.FloorHeight <= w.StepHeight+epsilon
}

// floorHeightAt is the height of what holds a body with its feet at a point of the place.
// On the edge of a kerb that is above its feet.
func (p *Place) floorHeightAt(feet geom.Vec3) float64 { return p.floorHeight + (feet.Z - p.Feet.Z) }

// inSight stands in for the mover between the places of a coarse graph: there must be no wall, and floor all the way.
func (w *worker) inSight(from, to geom.Vec3) bool {
	waist := geom.Vec3{Z: w.waist}
	if _, wall := w.ground.Cast(nil, from.Add(waist), to.Add(waist)); wall != nil {
		return false
	}
	for _, share := range [...]float64{0.5, 0.25, 0.75} {
		at := from.Lerp(to, share)
		if _, _, found := w.ground.Top(at.XY(), at.Z+waist.Z, at.Z-waist.Z); !found {
			return false
		}
	}
	return true
}

// region is places between which the body walks.
type region struct {
	area    float64
	largest int32 // Its largest place.
	leadsTo []int32
}

// findRegions numbers the regions, and drops those that are inside a solid, as the ground under a block is.
func (b *builder) findRegions() {
	walked := newUnionFind(len(b.Places))
	for _, e := range b.edges {
		walked.unite(e.from, e.To)
	}
	var regions []region
	for i := range b.Places {
		p := &b.Places[i]
		if first := walked.find(int32(i)); int(first) == i {
			p.Region = int32(len(regions))
			regions = append(regions, region{largest: first})
		} else {
			p.Region = b.Places[first].Region
		}
		r := &regions[p.Region]
		r.area += float64(p.Area)
		if p.square.scale > b.Places[r.largest].square.scale || p.Open && !b.Places[r.largest].Open {
			r.largest = int32(i)
		}
	}
	inside := gather(b, len(regions), func(w *worker, i int, inside []bool) []bool {
		eye := w.Places[regions[i].largest].Feet.Add(geom.Vec3{Z: w.waist})
		return append(inside, w.ground.IsInside(eye, w.World.Level.Bounds, w.isFlipped))
	})
	if b.err != nil {
		b.Places, b.edges = nil, nil
		b.fillBuckets()
		return
	}
	b.regions = regions
	if slices.Contains(inside, true) {
		b.dropRegions(inside)
		b.findRegions()
	}
}

// dropRegions keeps the other places in their order.
func (b *builder) dropRegions(dropped []bool) {
	renumbered := make([]int32, len(b.Places))
	kept := b.Places[:0]
	for i, p := range b.Places {
		renumbered[i] = -1
		if !dropped[p.Region] {
			renumbered[i] = int32(len(kept))
			kept = append(kept, p)
		}
	}
	b.Places = kept
	b.edges = slices.DeleteFunc(b.edges, func(e edge) bool { return renumbered[e.from] < 0 })
	for i := range b.edges {
		e := &b.edges[i]
		e.from, e.To = renumbered[e.from], renumbered[e.To]
	}
	b.fillBuckets()
}
