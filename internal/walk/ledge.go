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
	// borderScale is that of the squares of which each has one point of a border for each side.
	borderScale = 1
	// hillside is the descent for each metre from which a jump down a slope is a fall of some metres.
	hillside = 0.45
)

// border is a side of a place over which the body cannot walk, though it may fall or jump,
// or one that leads steeply downhill.
type border struct {
	place     int32
	side      uint8
	floorEnds bool   // Otherwise it leads downhill.
	key       uint64 // It follows from where it is.
	// depth is that of the fall straight down, until measureJump finds a longer one.
	depth         float64
	floorBelow    geom.Vec3
	hasFloorBelow bool
	eye           float64 // The height at which there is a clear way out.
}

// faces reports whether a way leads out over the border, and not along it.
func (r *border) faces(way geom.Vec2) bool {
	ahead := way.Dot(sides[r.side])
	return ahead > 0 && way.Dot(way) <= 2.5*ahead*ahead
}

// addFlights finds all the flights, and makes ways of those that land.
func (b *builder) addFlights() {
	b.Partial = false
	borders := slices.Clone(b.borders)
	b.each(len(borders), func(w *worker, i int) { w.measureJump(&borders[i]) })
	b.addLedgeFlights(borders, effortFor)
	b.aimFlights(1, b.aims)
}

// addLedgeFlights flies from a sample of some borders, whose slice it uses up.
func (b *builder) addLedgeFlights(borders []border, effortFor func(points int) effort) {
	ledges := slices.DeleteFunc(borders, func(r border) bool {
		return r.depth <= b.StepHeight || !r.floorEnds && r.depth < b.Height
	})
	b.AllLedges = len(ledges)
	ledges = sampleLedges(ledges)
	b.Ledges = len(ledges)
	b.Spacing = max(b.width(borderScale), b.Grain)
	stretches := b.stretchesOf(ledges)
	each := effortFor(len(ledges))
	b.meter.headFor(shareLedges)
	flown := gather(b, len(stretches), func(w *worker, i int, flown []placedFlight) []placedFlight {
		return w.flyFrom(flown, stretches[i], each)
	})
	for i := range flown {
		if p := &b.Places[flown[i].from]; p.Ledge == 0 {
			p.Ledge = int32(len(b.Flights)) + 1
		}
		b.addFlight(&flown[i])
	}
}

// sampleLedges keeps up to MaxLedges, in the order of their places.
// The chance of being kept goes with the depth, so the longest falls all are.
func sampleLedges(ledges []border) []border {
	priority := func(r *border) float64 { return r.depth / draw.Unit(r.key) }
	byPlace := func(a, b border) int { return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.side, b.side)) }
	slices.SortFunc(ledges, func(a, b border) int {
		return cmp.Or(cmp.Compare(priority(&b), priority(&a)), byPlace(a, b))
	})
	ledges = ledges[:min(len(ledges), MaxLedges)]
	slices.SortFunc(ledges, byPlace)
	return ledges
}

// stretchesOf cuts sorted ledges into runs that each lie within one bucket and one metre of height.
func (b *builder) stretchesOf(ledges []border) (stretches [][]border) {
	for len(ledges) > 0 {
		first := &b.Places[ledges[0].place]
		n := 1
		for n < len(ledges) && first.sharesBucketAndMetre(&b.Places[ledges[n].place]) {
			n++
		}
		stretches = append(stretches, ledges[:n])
		ledges = ledges[n:]
	}
	return stretches
}

func (p *Place) sharesBucketAndMetre(q *Place) bool {
	return p.metre == q.metre && p.square.within(bucketScale) == q.square.within(bucketScale)
}

// placedFlight is a flight between two places. To is -1 if it ends on none.
type placedFlight struct {
	Flight
	from, to int32
}

func (b *builder) addFlight(t *placedFlight) {
	move := Drop
	if t.Jumps {
		move = Jump
	}
	if t.to >= 0 && t.to != t.from {
		b.edges = append(b.edges, edge{t.from, Way{To: t.to, Index: int32(len(b.Flights)), Move: move}})
	}
	b.Flights = append(b.Flights, t.Flight)
}

func (w *worker) fly(from int32, f Flight, rules flightRules) (placedFlight, bool) {
	t := placedFlight{f, from, -1}
	flew := t.trace(w.mover, &w.ground, 1/float64(w.World.TickRate), rules)
	if flew && t.Lands {
		if to, found := w.Locate(t.To); found {
			t.to = to
		}
	}
	return t, flew
}

func (b *builder) findBorders() []border {
	type spot struct {
		square        square
		metre, region int32
		side          uint8
	}
	var borders []border
	var taken []spot // In this bucket.
	for i := range b.Places {
		p := &b.Places[i]
		if i > 0 && !p.sharesBucketAndMetre(&b.Places[i-1]) {
			taken = taken[:0]
		}
		for side := range uint8(4) {
			s := spot{p.square.within(borderScale), p.metre, p.Region, side}
			floorEnds := !p.Open && p.joined&(1<<side) == 0
			if !floorEnds {
				s.square = p.square.within(bucketScale)
			}
			if (floorEnds || p.tilt.Dot(sides[side]) < -hillside) && !slices.Contains(taken, s) {
				key := draw.Key(uint64(p.square.x), uint64(p.square.y), uint64(s.metre), uint64(side))
				taken = append(taken, s)
				borders = append(borders, border{place: int32(i), side: side, key: key, floorEnds: floorEnds})
			}
		}
	}
	return gather(b, len(borders), func(w *worker, i int, open []border) []border {
		if w.measureDepth(&borders[i]) {
			open = append(open, borders[i])
		}
		return open
	})
}

// past is a point just beyond a border.
func (w *worker) past(r *border) geom.Vec2 {
	return w.Places[r.place].Feet.XY().Add(sides[r.side].Scale(w.Grain + w.Radius + w.Radius))
}

// measureDepth casts past a border, and straight down. It reports false for a wall that is too high to get over.
func (w *worker) measureDepth(r *border) bool {
	feet := w.Places[r.place].Feet
	past := w.past(r)
	passes := false
	for _, height := range [...]float64{w.waist, w.JumpHeight + w.waist} {
		if !passes {
			_, wall := w.ground.Cast(nil, feet.Add(geom.Vec3{Z: height}), past.WithZ(feet.Z+height))
			r.eye = feet.Z + height
			passes = wall == nil
		}
	}
	if !passes {
		return false
	}
	bottom := w.bottomUnder(past.WithZ(feet.Z))
	// A fall into the void tests little, but it may pass a floor that these casts miss.
	r.depth = w.Height
	r.floorBelow, _, r.hasFloorBelow = w.ground.Top(past, r.eye, bottom)
	if r.hasFloorBelow {
		r.depth = feet.Z - r.floorBelow.Z
	}
	r.depth = rounded(r.depth)
	return true
}

// measureJump casts along the arc of a running jump from a border.
func (w *worker) measureJump(r *border) {
	feet := w.Places[r.place].Feet
	out := sides[r.side]
	from := w.past(r).WithZ(r.eye)
	bottom := w.bottomUnder(from.XY().WithZ(feet.Z))
	for seconds := float64(w.JumpSpeed/w.Gravity) + 0.5; from.Z > bottom; seconds *= 1.5 {
		fallen := float64(seconds * (float64(w.Gravity*seconds/2) - w.JumpSpeed))
		to := feet.XY().Add(out.Scale(w.WalkSpeed * seconds)).WithZ(feet.Z + w.waist - fallen)
		if height, lands, ends := w.castArc(from, to, bottom); ends {
			if lands {
				r.depth = max(r.depth, rounded(feet.Z-height))
			}
			break
		}
		from = to
	}
}

// bottomUnder is a height below every floor that a fall from a point could meet.
func (w *worker) bottomUnder(p geom.Vec3) float64 {
	bottom := min(w.World.Level.Bounds.Min.Z, p.Z) - w.Height
	if terrain := w.ground.TerrainAt(p.XY()); terrain < bottom {
		return terrain
	}
	return bottom
}

// castArc reports whether a chord of an arc ends it, and on what height. One that meets a wall goes on down that.
func (w *worker) castArc(from, to geom.Vec3, bottom float64) (height float64, lands, ends bool) {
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
