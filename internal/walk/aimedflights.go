package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

const (
	// aimTries is the most times that the body tries to get from one region to another.
	aimTries = 3
	// aimDepth is how far down, in heights of the body, a jump is aimed.
	// The flights from the ledges find what is deeper.
	aimDepth = 2
)

// aim is a flight to try, from a border to a point of another region.
type aim struct {
	border *border
	target geom.Vec3
	cost   float64
	jumps  bool
	pair   regionPair
}

// airtime is the seconds until a jump comes down to a height above its start. It is NaN if the jump is not that high.
func (g *Graph) airtime(rise float64) float64 {
	// The round foot catches a ledge that is a little higher.
	if spare := g.JumpHeight - rise; spare < 0 && spare > -g.Radius/3 {
		rise = g.JumpHeight
	}
	return (g.JumpSpeed + math.Sqrt(2*g.Gravity*(g.JumpHeight-rise))) / g.Gravity
}

// findAims lists, for each border where the floor ends, the floor below it and the nearest such border
// of each other region within a jump.
func (b *builder) findAims() []aim {
	borders := slices.DeleteFunc(slices.Clone(b.borders), func(r border) bool { return !r.floorEnds })
	depth := float64(aimDepth * b.Height)
	reach := float64(b.WalkSpeed*b.airtime(-depth)) + b.Grain + b.Radius
	boxOf := func(p geom.Vec3) [3]int32 {
		return [3]int32{geom.FloorToInt(p.X / reach), geom.FloorToInt(p.Y / reach), geom.FloorToInt(p.Z / depth)}
	}
	type target struct {
		feet          geom.Vec3
		place, region int32
	}
	targets := map[[3]int32][]target{}
	for i, r := range borders {
		if p := &b.Places[r.place]; i == 0 || r.place != borders[i-1].place {
			targets[boxOf(p.Feet)] = append(targets[boxOf(p.Feet)], target{p.Feet, r.place, p.Region})
		}
	}
	return gather(b, len(borders), func(w *worker, i int, aims []aim) []aim {
		r := &borders[i]
		p := &w.Places[r.place]
		first := len(aims)
		offer := func(to int32, target geom.Vec3, cost float64, jumps bool) {
			next := aim{r, target, rounded(cost), jumps, regionPair{p.Region, w.Places[to].Region}}
			isSameRegion := func(a aim) bool { return a.pair == next.pair }
			if n := slices.IndexFunc(aims[first:], isSameRegion); n < 0 {
				aims = append(aims, next)
			} else if next.cost < aims[first+n].cost {
				aims[first+n] = next
			}
		}
		if r.hasFloorBelow && r.floorBelow.Z < p.Feet.Z {
			if to, found := w.Locate(r.floorBelow); found && w.Places[to].Region != p.Region {
				offer(to, r.floorBelow, 0, false)
			}
		}
		low := boxOf(p.Feet.Sub(geom.Vec3{X: reach, Y: reach, Z: depth}))
		high := boxOf(p.Feet.Add(geom.Vec3{X: reach, Y: reach, Z: w.JumpHeight + w.Radius}))
		for z := low[2]; z <= high[2]; z++ {
			for n := range int32(9) {
				for _, t := range targets[[3]int32{low[0] + n%3, low[1] + n/3, z}] {
					way := t.feet.Sub(p.Feet)
					if t.region == p.Region || way.Z < -depth || !r.faces(way.XY()) {
						continue
					}
					if across := way.XY().Length(); across-w.Grain-w.Radius <= w.WalkSpeed*w.airtime(way.Z) {
						offer(t.place, t.feet, across+float64(max(way.Z, 0)/2), w.JumpSpeed > 0)
					}
				}
			}
		}
		return aims
	})
}

// mayFly looks for a wall in the way, which is far quicker than to fly into it.
func (w *worker) mayFly(a *aim) bool {
	from := w.Places[a.border.place].Feet
	for _, z := range [...]float64{max(from.Z, a.target.Z), from.Z + w.JumpHeight} {
		if _, wall := w.ground.Cast(nil, from.XY().WithZ(z+w.waist), a.target.XY().WithZ(z+w.waist)); wall == nil {
			return true
		}
	}
	return false
}

// flyAt heads for a target, no faster than it can stop over it.
func (w *worker) flyAt(a *aim) (placedFlight, bool) {
	p := &w.Places[a.border.place]
	heading := a.target.Sub(p.Feet).XY().WithZ(0).Unit().XY()
	metres := min(w.Grain+w.Radius, a.target.Sub(p.Feet).XY().Length())
	start, drops := w.mover.WalkToEdge(p.body(), heading, metres)
	way := a.target.Sub(start)
	speed := max(w.AirControl, 0.2) * w.WalkSpeed
	if a.jumps {
		speed = min(max(speed, (way.XY().Length()+w.Radius)/w.airtime(min(way.Z, w.JumpHeight))), w.WalkSpeed)
	}
	f := Flight{From: start, Velocity: heading.Scale(speed), Jumps: a.jumps || !drops && w.JumpSpeed > 0}
	isOverTarget := func(body *mover.State, _ int32) bool { return a.target.Sub(body.Feet).XY().Dot(heading) <= 0 }
	rules := flightRules{steers: isOverTarget}
	if w.Partial {
		rules.mostDrop = max(-way.Z, 0) + w.Height // The rest of a miss would take longer than all before it.
	}
	return w.fly(a.border.place, f, rules)
}
