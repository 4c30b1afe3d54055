package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

const (
	// hopDepth is the most metres that a hop leads down.
	hopDepth = 12
	// hopTries is the most hops that are kept from one region to another, and hopSpread the metres between them.
	hopTries, hopSpread = 4, 2
	// meetings is the most moments at which two platforms are compared.
	meetings = 1024
)

// Hop is a step or a jump onto a platform, off one, or from one to another, for which the body must wait.
// It is within a jump and clear of walls at some moment. Only play shows whether the body makes it.
type Hop struct {
	From, To Spot
	// FromNode and ToNode are the places or platforms of those.
	FromNode, ToNode int32
	// Seconds is the longest that the wait can be.
	Seconds float64

	effort float64
}

// stop is a spot, and where that is at some moment.
type stop struct {
	Spot
	node int32
	now  geom.Vec3
}

// hopKey is what two hops share if they are too alike to keep both.
type hopKey struct {
	from, to int32 // Regions.
	x, y     int32
}

// hopFinder keeps the easiest hops of one platform.
type hopFinder struct {
	*worker
	hops  []Hop
	index map[hopKey]int
}

func (b *builder) addHops() {
	neighbours := b.neighbouringPlatforms()
	b.Hops = gather(b, len(b.Platforms), func(w *worker, i int, hops []Hop) []Hop {
		f := hopFinder{worker: w, index: map[hopKey]int{}}
		f.withGround(int32(i))
		for _, other := range neighbours[i] {
			f.between(int32(i), other)
		}
		return append(hops, f.easiest()...)
	})
	for i, hop := range b.Hops {
		// On average the body waits for half a cycle, in which it could have walked.
		metres := rounded(flightCost + hop.effort + float64(b.WalkSpeed*hop.Seconds/2))
		b.rides = append(b.rides, edge{hop.FromNode, Way{hop.ToNode, int32(i), Transfer, float32(metres)}})
	}
}

// hopReach is the most metres across that a hop can cover.
func (g *Graph) hopReach() float64 {
	return float64(g.WalkSpeed*g.airtime(-hopDepth)) + g.Grain + g.Radius
}

// neighbouringPlatforms lists each pair whose travels come within a hop, under one of the two.
func (b *builder) neighbouringPlatforms() [][]int32 {
	travel := func(i int32) geom.Box { return b.Platforms[i].animated.Bounds }
	order := []int32(newUnionFind(len(b.Platforms)))
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(travel(i).Min.X, travel(j).Min.X) })
	neighbours := make([][]int32, len(order))
	for n, i := range order {
		reach := travel(i).Grow(max(b.hopReach(), hopDepth))
		for _, j := range order[n+1:] {
			if travel(j).Min.X > reach.Max.X {
				break
			}
			if reach.Overlaps(travel(j)) {
				neighbours[i] = append(neighbours[i], j)
			}
		}
	}
	return neighbours
}

// seatsAt lists a platform's seats in one of its phases, and returns the box round them.
func (g *Graph) seatsAt(seats []stop, platform int32, phase int) ([]stop, geom.Box) {
	p := &g.Platforms[platform]
	box := geom.EmptyBox()
	seats = seats[:0]
	for _, seat := range p.Seats {
		now := p.phases[phase].Point(seat)
		seats = append(seats, stop{Spot{platform, seat}, int32(len(g.Places)) + platform, now})
		box = box.Extend(now)
	}
	return seats, box
}

func nearestSeat(seats []stop, to geom.Vec3) (nearest *stop) {
	least := math.Inf(1)
	for i := range seats {
		way := seats[i].now.Sub(to)
		if squared := way.Dot(way); squared < least {
			nearest, least = &seats[i], squared
		}
	}
	return nearest
}

// withGround looks for hops to and from the places round a platform, in each of its phases.
func (f *hopFinder) withGround(platform int32) {
	p := &f.Platforms[platform]
	// A body that waits nearer than this is in the platform's way.
	clearance := p.spacing + f.Radius
	var seats []stop
	for phase := range p.phases {
		var box geom.Box
		seats, box = f.seatsAt(seats, platform, phase)
		try := func(place int32, at geom.Vec3) {
			across, drop := acrossTo(box, at), max(box.Min.Z-at.Z, at.Z-box.Max.Z, 0)
			if drop > hopDepth || !f.isInJump(across, -drop) {
				return
			}
			ground, seat := &stop{Spot{Ground, at}, place, at}, nearestSeat(seats, at)
			if seat.now.Sub(at).XY().Length() >= clearance {
				f.offer(ground, seat, p.Seconds)
				f.offer(seat, ground, p.Seconds)
			}
		}
		middle, wide := box.Center(), box.Grow(clearance+f.Radius)
		beside := [...]geom.Vec2{
			{X: wide.Min.X, Y: middle.Y}, {X: wide.Max.X, Y: middle.Y}, {X: middle.X, Y: wide.Min.Y}, {X: middle.X, Y: wide.Max.Y},
		}
		around := box.Grow(f.hopReach())
		around.Min.Z, around.Max.Z = box.Min.Z-hopDepth, box.Max.Z+hopDepth
		f.near(around, func(i int32, place *Place) {
			if !place.Open {
				try(i, place.Feet)
				return
			}
			for _, point := range beside {
				try(i, f.Nearest(place, point))
			}
		})
	}
}

// between looks for hops from each of two platforms to the other, until both are back where they began.
func (f *hopFinder) between(one, other int32) {
	a, b := &f.Platforms[one], &f.Platforms[other]
	seconds := SharedCycle(a.Seconds, b.Seconds)
	rate := max(float64(len(a.phases))/a.Seconds, float64(len(b.phases))/b.Seconds)
	moments := geom.FloorToInt(min(math.Round(seconds*rate), meetings))
	var ours, theirs []stop
	for moment := range moments {
		now := seconds * float64(moment) / float64(moments)
		var box geom.Box
		ours, _ = f.seatsAt(ours, one, a.phaseAt(now))
		theirs, box = f.seatsAt(theirs, other, b.phaseAt(now))
		from := nearestSeat(ours, box.Center())
		to := nearestSeat(theirs, from.now)
		from = nearestSeat(ours, to.now)
		f.offer(from, to, seconds)
		f.offer(to, from, seconds)
	}
}

func (p *Platform) phaseAt(seconds float64) int {
	return int(geom.FloorToInt(math.Round(seconds/p.Seconds*float64(len(p.phases))))) % len(p.phases)
}

// acrossTo is the distance from a point to a box, seen from above.
func acrossTo(box geom.Box, at geom.Vec3) float64 { return box.Distance(at.XY().WithZ(box.Min.Z)) }

// isInJump allows for the body's going to the very edge first, at both ends. One that cannot jump still steps up.
func (g *Graph) isInJump(across, rise float64) bool {
	if rise > g.JumpHeight && rise <= g.StepHeight {
		rise = g.JumpHeight
	}
	return across-float64(2*(g.Grain+g.Radius)) <= g.WalkSpeed*g.airtime(rise)
}

// offer keeps a hop if the body could make it, and it is the easiest of its kind so far.
func (f *hopFinder) offer(from, to *stop, seconds float64) {
	way := to.now.Sub(from.now)
	across := way.XY().Length()
	if way.Z < -hopDepth || !f.isInJump(across, way.Z) {
		return
	}
	if f.Volume != nil && (!f.Volume.Contains(from.now) || !f.Volume.Contains(to.now)) {
		return
	}
	fixed := from.At
	if to.Platform == Ground {
		fixed = to.At
	}
	key := hopKey{
		f.RegionOf(from.node), f.RegionOf(to.node),
		geom.FloorToInt(fixed.X / hopSpread), geom.FloorToInt(fixed.Y / hopSpread),
	}
	hop := Hop{from.Spot, to.Spot, from.node, to.node, seconds, rounded(across + math.Abs(way.Z))}
	i, known := f.index[key]
	switch {
	case known && f.hops[i].effort <= hop.effort, !f.isClearAbove(from.now, to.now):
	case known:
		f.hops[i] = hop
	default:
		f.index[key] = len(f.hops)
		f.hops = append(f.hops, hop)
	}
}

// isClearAbove reports whether nothing stands between two floors, nor over the lower one up to the higher.
func (w *worker) isClearAbove(from, to geom.Vec3) bool {
	if from.Z < to.Z {
		from, to = to, from
	}
	waist := geom.Vec3{Z: w.waist}
	over := to.XY().WithZ(from.Z).Add(waist)
	if _, wall := w.ground.Cast(nil, from.Add(waist), over); wall != nil {
		return false
	}
	_, roof := w.ground.Cast(nil, over, to.Add(waist))
	return roof == nil
}

// easiest returns up to hopTries hops for each pair of regions.
func (f *hopFinder) easiest() []Hop {
	slices.SortStableFunc(f.hops, func(a, b Hop) int { return cmp.Compare(a.effort, b.effort) })
	kept := map[regionPair]int{}
	return slices.DeleteFunc(f.hops, func(hop Hop) bool {
		pair := regionPair{f.RegionOf(hop.FromNode), f.RegionOf(hop.ToNode)}
		kept[pair]++
		return kept[pair] > hopTries
	})
}
