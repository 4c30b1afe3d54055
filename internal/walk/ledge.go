package walk

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
)

const (
	// MaxLedges is the most points from which flights start.
	MaxLedges = 4000
	// rimLevel is that of the squares of which each has one point of a rim for each side.
	rimLevel = 1
	// hillside is the descent for each metre from which a jump down a slope is a fall of some metres.
	hillside = 0.45
)

// rim is a side of a place over which the body cannot walk, though it may fall or jump; or, if it is no edge, one that leads steeply downhill.
type rim struct {
	place int32
	side  uint8
	edge  bool
	key   uint64 // It follows from where it is.
	// depth is that of the longest fall that a few casts find. Foot is the floor straight below, if hasFoot.
	depth   float64
	foot    geom.Vec3
	hasFoot bool
}

// fly finds the flights, and makes ways of those that land.
func (b *builder) fly() {
	rims := b.findRims()
	ledges := slices.DeleteFunc(slices.Clone(rims), func(r rim) bool { return r.depth <= b.StepHeight || !r.edge && r.depth < b.Height })
	b.AllLedges, b.Spacing = len(ledges), max(b.width(rimLevel), b.Grain)
	// The chance of being kept goes with the depth, so the longest falls all are.
	claim := func(r *rim) float64 { return r.depth / draw.Unit(r.key) }
	slices.SortFunc(ledges, func(a, b rim) int {
		return cmp.Or(cmp.Compare(claim(&b), claim(&a)), cmp.Compare(a.place, b.place), cmp.Compare(a.side, b.side))
	})
	ledges = ledges[:min(len(ledges), MaxLedges)]
	slices.SortFunc(ledges, func(a, b rim) int { return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.side, b.side)) })
	b.Ledges = len(ledges)
	var stretches [][]rim // Of ledge, each within one bucket and one band.
	for rest := ledges; len(rest) > 0; {
		first, n := &b.Places[rest[0].place], 1
		for n < len(rest) && first.liesWith(&b.Places[rest[n].place]) {
			n++
		}
		stretches, rest = append(stretches, rest[:n]), rest[n:]
	}
	each := effortFor(len(ledges))
	flown := gather(b, len(stretches), func(w *worker, i int, flown []trip) []trip { return w.flyFrom(flown, stretches[i], each) })
	for i := range flown {
		if p := &b.Places[flown[i].from]; p.Ledge == 0 {
			p.Ledge = int32(len(b.Flights)) + 1
		}
		b.add(&flown[i])
	}
	b.hop(slices.DeleteFunc(rims, func(r rim) bool { return !r.edge }))
}

func (p *Place) liesWith(q *Place) bool {
	return p.band == q.band && p.square.within(bucketLevel) == q.square.within(bucketLevel)
}

// trip is a flight between two places. To is -1 if it ends on none.
type trip struct {
	Flight
	from, to int32
}

func (b *builder) add(t *trip) {
	move := Drop
	if t.Jumps {
		move = Jump
	}
	if t.to >= 0 && t.to != t.from {
		b.edges = append(b.edges, edge{t.from, Way{To: t.to, Index: int32(len(b.Flights)), Move: move}})
	}
	b.Flights = append(b.Flights, t.Flight)
}

func (w *worker) take(from int32, f Flight, steers pilot, runsOn bool) (trip, bool) {
	t := trip{f, from, -1}
	flew := t.trace(w.mover, &w.ground, 1/float64(w.World.TickRate), steers, runsOn)
	if flew && t.Lands {
		if to, found := w.Locate(t.To); found {
			t.to = to
		}
	}
	return t, flew
}

func (b *builder) findRims() []rim {
	type stretch struct {
		square       square
		band, region int32
		side         uint8
	}
	var rims []rim
	var taken []stretch // In this bucket.
	for i := range b.Places {
		p := &b.Places[i]
		if i > 0 && !p.liesWith(&b.Places[i-1]) {
			taken = taken[:0]
		}
		for side := range uint8(4) {
			s, edge := stretch{p.square.within(rimLevel), p.band, p.Region, side}, !p.Open && p.joined&(1<<side) == 0
			if !edge {
				s.square = p.square.within(bucketLevel)
			}
			if (edge || p.tilt.Dot(sides[side]) < -hillside) && !slices.Contains(taken, s) {
				key := draw.Key(uint64(p.square.x), uint64(p.square.y), uint64(s.band), uint64(side))
				taken, rims = append(taken, s), append(rims, rim{place: int32(i), side: side, key: key, edge: edge})
			}
		}
	}
	return gather(b, len(rims), func(w *worker, i int, open []rim) []rim {
		if w.sound(&rims[i]) {
			open = append(open, rims[i])
		}
		return open
	})
}

// sound casts past a rim, straight down and along the arc of a running jump. It reports false for a wall that is too high to get over.
func (w *worker) sound(r *rim) bool {
	feet, out := w.Places[r.place].Feet, sides[r.side]
	past := feet.XY().Add(out.Scale(w.Grain + w.Radius + w.Radius))
	eye, passes := 0.0, false
	for _, height := range [...]float64{w.waist, w.JumpHeight + w.waist} {
		if !passes {
			_, wall := w.ground.Cast(nil, feet.Add(geom.Vec3{Z: height}), past.WithZ(feet.Z+height))
			eye, passes = feet.Z+height, wall == nil
		}
	}
	if !passes {
		return false
	}
	bottom := w.bottomUnder(past.WithZ(feet.Z))
	// A fall into the void tests little, but it may pass a floor that these casts miss.
	r.depth = w.Height
	r.foot, _, r.hasFoot = w.ground.Top(past, eye, bottom)
	if r.hasFoot {
		r.depth = feet.Z - r.foot.Z
	}
	for from, seconds := past.WithZ(eye), float64(w.JumpSpeed/w.Gravity)+0.5; from.Z > bottom; seconds *= 1.5 {
		fallen := float64(seconds * (float64(w.Gravity*seconds/2) - w.JumpSpeed))
		to := feet.XY().Add(out.Scale(w.WalkSpeed * seconds)).WithZ(feet.Z + w.waist - fallen)
		if height, lands, ends := w.meets(from, to, bottom); ends {
			if lands {
				r.depth = max(r.depth, feet.Z-height)
			}
			break
		}
		from = to
	}
	r.depth = rounded(r.depth)
	return true
}

// bottomUnder is a height below every floor that a fall from a point could meet.
func (w *worker) bottomUnder(p geom.Vec3) float64 {
	bottom := min(w.World.Level.Bounds.Min.Z, p.Z) - w.Height
	if terrain := w.ground.TerrainAt(p.XY()); terrain < bottom {
		return terrain
	}
	return bottom
}

// meets reports whether a chord of an arc ends it, and on what height. One that meets a wall goes on down that.
func (w *worker) meets(from, to geom.Vec3, bottom float64) (height float64, lands, ends bool) {
	hit, owner := w.ground.Cast(nil, from, to)
	switch {
	case owner == nil:
		terrain := w.ground.TerrainAt(to.XY())
		return terrain, to.Z < terrain, to.Z < terrain
	case w.ground.IsFloor(&hit):
		return hit.Point.Z, true, true
	}
	back := from.Sub(to).XY().WithZ(0).Unit().XY().Scale(w.Radius)
	under, _, found := w.ground.Top(hit.Point.XY().Add(back), hit.Point.Z, bottom)
	return under.Z, found, true
}
