package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

// sides are the ways out of a square. Each is two from its opposite.
var sides = [4]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// joint is two places between which the body walks. Side is the first's, or -1 if their squares share none.
type joint struct {
	a, b  int32
	side  int8
	steps bool
}

// join finds the walks and the steps.
func (b *builder) join() {
	var runs []span // Of places that are close enough to share their triangles.
	for i := range b.Places {
		p := &b.Places[i]
		if n := len(runs) - 1; n >= 0 && b.Places[runs[n].from].square.within(bucketLevel) == p.square.within(bucketLevel) && p.band <= b.Places[runs[n].from].band+1 {
			runs[n].to++
		} else {
			runs = append(runs, span{int32(i), int32(i) + 1})
		}
	}
	joints := gather(b, len(runs), func(w *worker, i int, joints []joint) []joint { return w.joinRun(joints, runs[i]) })
	b.edges = make([]edge, 0, 2*len(joints))
	b.addJoints(joints)
}

func (b *builder) addJoints(joints []joint) {
	for _, j := range joints {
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
func (w *worker) joinRun(joints []joint, run span) []joint {
	box, rise := geom.EmptyBox(), w.StepHeight+float64(2*w.Grain*w.Steepest)
	for i := run.from; i < run.to; i++ {
		box = box.Union(w.Square(&w.Places[i]))
	}
	around, focused := box.Grow(float64(w.pitch/2)), false
	rise += float64((box.Max.X - box.Min.X) * w.Steepest * 0.75)
	around.Min.Z, around.Max.Z = box.Min.Z-rise, box.Max.Z+rise
	w.near(around, func(j int32, q *Place) {
		for i := run.from; i < run.to; i++ {
			p := &w.Places[i]
			if q.square.level < p.square.level || q.square.level == p.square.level && j <= i {
				continue
			}
			side, touches := p.square.sideOn(q.square)
			if !touches {
				continue
			}
			from := w.Nearest(p, w.Nearest(q, p.Feet.XY()).XY())
			to := w.Nearest(q, from.XY())
			across, up := to.Sub(from).XY().Length(), math.Abs(to.Z-from.Z)
			switch {
			case up > w.StepHeight+float64(across*w.Steepest)+hair:
				continue
			case (p.Open || q.Open) && across <= w.Radius && max(up, math.Abs(q.footholdAt(to)-p.footholdAt(from))) <= w.StepHeight:
			case across > 4*w.pitch:
				if !w.inSight(from, to) {
					continue
				}
			default:
				if !focused && p.square.level <= bucketLevel {
					w.mover.Focus(box.Grow(w.pitch))
					focused = true
				}
				if !w.walks(p, q, from, to) {
					continue
				}
			}
			joints = append(joints, joint{i, j, side, up > w.StepHeight/2 && across < 2*w.pitch})
		}
	})
	return joints
}

// sideOn returns the side at which a square meets one that is no smaller, or -1 if it is inside that.
func (s square) sideOn(t square) (side int8, touches bool) {
	by := t.level - s.level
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
		p, q, from, to = q, p, to, from
	}
	body := mover.State{Feet: from, Gait: mover.Gait{Planted: true, Foothold: p.footholdAt(from)}}
	// Beside a kerb that it cannot climb, the body comes very near to a place on the rim.
	return w.mover.WalksTo(&body, to) && q.footholdAt(to)-body.Foothold <= w.StepHeight+hair
}

// footholdAt is the height of what bears a body with its feet at a point of the place. On the rim of a kerb that is above its feet.
func (p *Place) footholdAt(feet geom.Vec3) float64 { return p.foothold + (feet.Z - p.Feet.Z) }

// inSight stands in for the mover between the places of a coarse graph: there must be no wall, and floor all the way.
func (w *worker) inSight(from, to geom.Vec3) bool {
	knee := geom.Vec3{Z: w.waist}
	if _, wall := w.ground.Cast(nil, from.Add(knee), to.Add(knee)); wall != nil {
		return false
	}
	for _, share := range [...]float64{0.5, 0.25, 0.75} {
		at := from.Lerp(to, share)
		if _, _, found := w.ground.Top(at.XY(), at.Z+knee.Z, at.Z-knee.Z); !found {
			return false
		}
	}
	return true
}

// region is places between which the body walks.
type region struct {
	area    float64
	heart   int32 // Its largest place.
	leadsTo []int32
}

// findRegions numbers the regions, and drops those that are inside a solid, as the ground under a block is.
func (b *builder) findRegions() {
	walked := newSets(len(b.Places))
	for _, e := range b.edges {
		walked.unite(e.from, e.To)
	}
	var regions []region
	for i := range b.Places {
		p := &b.Places[i]
		if first := walked.find(int32(i)); int(first) == i {
			p.Region, regions = int32(len(regions)), append(regions, region{heart: first})
		} else {
			p.Region = b.Places[first].Region
		}
		r := &regions[p.Region]
		r.area += float64(p.Area)
		if p.square.level > b.Places[r.heart].square.level || p.Open && !b.Places[r.heart].Open {
			r.heart = int32(i)
		}
	}
	inside := gather(b, len(regions), func(w *worker, i int, inside []bool) []bool {
		eye := w.Places[regions[i].heart].Feet.Add(geom.Vec3{Z: w.waist})
		return append(inside, w.ground.IsInside(eye, w.World.Level.Bounds, w.isTurned))
	})
	if b.err != nil {
		b.Places, b.edges, b.buckets = nil, nil, nil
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
	renumbered, kept := make([]int32, len(b.Places)), b.Places[:0]
	for i, p := range b.Places {
		renumbered[i] = -1
		if !dropped[p.Region] {
			renumbered[i], kept = int32(len(kept)), append(kept, p)
		}
	}
	b.Places, b.edges = kept, slices.DeleteFunc(b.edges, func(e edge) bool { return renumbered[e.from] < 0 })
	for i := range b.edges {
		e := &b.edges[i]
		e.from, e.To = renumbered[e.from], renumbered[e.To]
	}
	b.fillBuckets()
}
