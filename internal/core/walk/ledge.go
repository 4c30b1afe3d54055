package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/draw"
	"github.com/staffa-sim/staffa/internal/core/mover"
)

const (
	// MaxLedges is the most points from which flights start, and maxFlights the most flights from all of them.
	MaxLedges  = 4000
	maxFlights = 12_000
	// maxFan is the most from one point.
	maxFan = 15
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
	fan := min(maxFlights/max(len(ledges), 1), maxFan)
	flown := gather(b, len(ledges), func(w *worker, i int, flown []trip) []trip { return w.fan(flown, &ledges[i], fan) })
	for i := range flown {
		if p := &b.Places[flown[i].from]; p.Ledge == 0 {
			p.Ledge = int32(len(b.Flights)) + 1
		}
		b.add(&flown[i])
	}
	b.hop(slices.DeleteFunc(rims, func(r rim) bool { return !r.edge }))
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
		b.edges = append(b.edges, edge{t.from, Way{t.to, int32(len(b.Flights)), move}})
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
		if i > 0 && (p.square.within(bucketLevel) != b.Places[i-1].square.within(bucketLevel) || p.band() != b.Places[i-1].band()) {
			taken = taken[:0]
		}
		for side := range uint8(4) {
			s, edge := stretch{p.square.within(rimLevel), p.band(), p.Region, side}, !p.Open && p.joined&(1<<side) == 0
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
	bottom := min(w.World.Level.Bounds.Min.Z, feet.Z) - w.Height
	if terrain := w.ground.TerrainAt(past); terrain < bottom {
		bottom = terrain
	}
	// A fall into the void tests little, but it may pass a floor that these casts miss.
	r.depth = w.Height
	if r.foot, _, r.hasFoot = w.ground.Top(past, eye, bottom); r.hasFoot {
		r.depth = feet.Z - r.foot.Z
	}
	for from, seconds := past.WithZ(eye), float64(w.JumpSpeed/w.Gravity)+0.5; from.Z > bottom; seconds *= 1.5 {
		fallen := float64(seconds * (float64(w.Gravity*seconds/2) - w.JumpSpeed))
		to := feet.XY().Add(out.Scale(w.WalkSpeed * seconds)).WithZ(feet.Z + w.waist - fallen)
		if hit, owner := w.ground.Cast(nil, from, to); owner != nil && w.ground.IsFloor(&hit) {
			r.depth = max(r.depth, feet.Z-hit.Point.Z)
			break
		} else if owner != nil {
			// It meets a wall, and goes on down that.
			at := hit.Point.XY().Sub(out.Scale(w.Radius))
			if under, _, found := w.ground.Top(at, hit.Point.Z, bottom); found {
				r.depth = max(r.depth, feet.Z-under.Z)
			}
			break
		} else if terrain := w.ground.TerrainAt(to.XY()); to.Z < terrain {
			r.depth = max(r.depth, feet.Z-terrain)
			break
		}
		from = to
	}
	r.depth = rounded(r.depth)
	return true
}

// The styles of flight.
const (
	stepOff = iota // It stops as soon as it is in the air.
	runOff
	leap
	slant  // A leap at an angle.
	swerve // It is steered another way in the air, perhaps back under the ledge.
	styles
)

// fan flies from a ledge in one style after another. Headings and speeds vary from one ledge to the next, so that a few metres of them try many.
func (w *worker) fan(flown []trip, r *rim, count int) []trip {
	p, out, random := &w.Places[r.place], sides[r.side], draw.Stream(r.key)
	start := mover.State{Feet: p.Feet, Gait: mover.Gait{Planted: true, Foothold: p.foothold}}
	brink, drops := w.mover.Brink(start, out, w.Grain+w.Radius)
	turned := func(most, speed float64) geom.Vec2 {
		sin, cos := geom.SinCos(random.Between(-most, most))
		return out.Scale(cos).Add(geom.Vec2{X: -out.Y, Y: out.X}.Scale(sin)).Scale(speed * w.WalkSpeed)
	}
	for i := range count {
		f, wait := Flight{From: brink, Jumps: !drops}, int32(0)
		straight, style := i < styles && random.Below(2) == 0, (int(r.key%styles)+i)%styles
		if style == stepOff && i >= styles {
			style = swerve
		}
		switch style {
		case stepOff:
			f.Velocity, wait = out.Scale(max(w.AirControl, 0.2)*w.WalkSpeed), 1
			if f.Jumps {
				wait = geom.FloorToInt(1.5 * w.JumpSpeed / w.Gravity * float64(w.World.TickRate))
			}
		case runOff:
			if f.Velocity = out.Scale(w.WalkSpeed); !straight {
				f.Velocity = turned(1.4, min(random.Between(0.3, 1.5), 1))
			}
		case leap, slant:
			if f.Velocity, f.Jumps = out.Scale(w.WalkSpeed), w.JumpSpeed > 0; !straight || style == slant {
				f.Velocity = turned(1.5, 1)
			}
		case swerve:
			f.Velocity, f.Steer = turned(1.2, min(random.Between(0.3, 1.5), 1)), turned(math.Pi, 1)
			f.Jumps = w.JumpSpeed > 0 && (f.Jumps || random.Below(2) == 0)
			wait = 1 + geom.FloorToInt(random.Between(0.3, 1.8)*float64(w.World.TickRate))
		}
		if f.Jumps && w.JumpSpeed == 0 {
			continue
		}
		if t, flew := w.take(r.place, f, func(_ *mover.State, aloft int32) bool { return aloft == wait && w.AirControl > 0 }, true); flew {
			flown = append(flown, t)
		}
	}
	return flown
}
