package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/mover"
)

// sameFloor is the metres within which two landings are at one height.
const sameFloor = 0.9

// effort is what each point of a ledge gets: flights, and arcs whose landings are only estimated.
type effort struct{ flights, estimates int }

// effortFor shares a level's flights and estimates among its points.
func effortFor(points int) effort {
	share := func(all, least, most int) int { return min(max(all/max(points, 1), least), most) }
	return effort{share(6000, 2, 15), share(120_000, 24, 96)}
}

// The styles of flight.
const (
	stepOff = iota // It stops as soon as it is in the air.
	runOff
	jumpOff
	slantJump // A jump at an angle.
	swerve    // It is steered another way in the air, perhaps back under the ledge.
	styles
)

// takeoff is the last place to stand before a border.
type takeoff struct {
	*border
	feet   geom.Vec3
	drops  bool // Otherwise the body must jump to get on.
	random draw.Stream
}

// plan is a flight that is yet to be flown, and the ticks in the air after which it is steered, unless they are 0.
type plan struct {
	Flight
	wait int32
}

// flyFrom flies from each point of a stretch of ledge in one style after another. Headings and speeds vary from one
// point to the next, so that a few metres try many. Then it flies whatever seems to end at a height that none has yet.
func (w *worker) flyFrom(flown []placedFlight, stretch []border, each effort) []placedFlight {
	var heights []float64
	try := func(from int32, p plan) {
		if p.Jumps && w.JumpSpeed == 0 {
			return
		}
		steers := func(_ *mover.State, airTicks int32) bool { return airTicks == p.wait && w.AirControl > 0 }
		t, flew := w.fly(from, p.Flight, flightRules{steers: steers, runsOn: true})
		if !flew {
			return
		}
		flown = append(flown, t)
		if t.Lands {
			heights = append(heights, t.To.Z)
		}
	}
	var deep []takeoff
	for i := range stretch {
		b := takeoff{border: &stretch[i], random: draw.Stream(stretch[i].key)}
		b.feet, b.drops = w.mover.WalkToEdge(w.Places[b.place].body(), sides[b.side], w.Grain+w.Radius)
		for n := range each.flights {
			style := (int(b.key%styles) + n) % styles
			if style == stepOff && n >= styles {
				style = swerve
			}
			try(b.place, w.planFrom(&b, style, n < styles && b.random.Below(2) == 0))
		}
		if b.depth >= w.Height {
			deep = append(deep, b)
		}
	}
	for i := range deep {
		for n := range each.estimates {
			p := w.planFrom(&deep[i], [...]int{runOff, swerve, slantJump, swerve}[n%4], false)
			z, lands := w.estimateLanding(&p)
			isSameFloor := func(height float64) bool { return math.Abs(height-z) < sameFloor }
			if lands && z < p.From.Z-w.Height && !slices.ContainsFunc(heights, isSameFloor) {
				heights = append(heights, z)
				try(deep[i].place, p)
			}
		}
	}
	if len(deep) > 0 {
		if from, p, ok := w.earlyJump(&deep[0]); ok {
			try(from, p)
		}
	}
	return flown
}

// body is one that stands on a place.
func (p *Place) body() mover.State {
	return mover.State{Feet: p.Feet, Movement: mover.Movement{Planted: true, FloorHeight: p.floorHeight}}
}

// planFrom draws a flight of one style. A straight one leaves at full speed, square to the ledge.
func (w *worker) planFrom(b *takeoff, style int, straight bool) plan {
	p := plan{Flight: Flight{From: b.feet, Jumps: !b.drops}}
	out := sides[b.side]
	turned := func(most, speed float64) geom.Vec2 {
		sin, cos := geom.SinCos(b.random.Between(-most, most))
		return out.Scale(cos).Add(geom.Vec2{X: -out.Y, Y: out.X}.Scale(sin)).Scale(speed * w.WalkSpeed)
	}
	switch style {
	case stepOff:
		p.Velocity = out.Scale(max(w.AirControl, 0.2) * w.WalkSpeed)
		p.wait = 1
		if p.Jumps {
			p.wait = geom.FloorToInt(1.5 * w.JumpSpeed / w.Gravity * float64(w.World.TickRate))
		}
	case runOff:
		p.Velocity = out.Scale(w.WalkSpeed)
		if !straight {
			p.Velocity = turned(1.4, min(b.random.Between(0.3, 1.5), 1))
		}
	case jumpOff, slantJump:
		p.Velocity = out.Scale(w.WalkSpeed)
		p.Jumps = w.JumpSpeed > 0
		if !straight || style == slantJump {
			p.Velocity = turned(1.5, 1)
		}
	case swerve:
		p.Velocity = turned(1.55, min(b.random.Between(0.3, 1.5), 1))
		p.Steer = turned(math.Pi, 1)
		p.Jumps = w.JumpSpeed > 0 && (p.Jumps || b.random.Below(2) == 0)
		p.wait = 1 + geom.FloorToInt(b.random.Between(0.1, 1.8)*float64(w.World.TickRate))
	}
	return p
}

// earlyJump starts well short of a ledge, so that the body is already falling as it passes that.
func (w *worker) earlyJump(b *takeoff) (from int32, p plan, ok bool) {
	out := sides[b.side]
	short := b.random.Between(0.5, 0.9) * w.WalkSpeed * w.airtime(0)
	if !b.drops || short < w.Height {
		return 0, p, false
	}
	p.From, _ = w.mover.WalkToEdge(w.Places[b.place].body(), out.Scale(-1), short)
	p.Velocity = out.Scale(w.WalkSpeed)
	p.Jumps = true
	if p.From.Sub(b.feet).Length() < short/2 {
		return 0, p, false
	}
	from, ok = w.Locate(p.From)
	return from, p, ok
}

// estimateLanding guesses the height at which a plan lands, with a few casts along its arc.
// That is far quicker than to fly it.
func (w *worker) estimateLanding(p *plan) (height float64, lands bool) {
	var rise float64
	if p.Jumps {
		rise = w.JumpSpeed
	}
	steer := p.Steer.Sub(p.Velocity)
	steerAt := float64(p.wait) / float64(w.World.TickRate)
	if p.wait == 0 {
		steer = geom.Vec2{}
	} else if most := float64(w.AirControl * w.WalkSpeed); steer.Length() > most {
		steer = steer.Scale(most / steer.Length())
	}
	// The round foot is well past the edge before the body drops.
	start := p.From.Add(p.Velocity.WithZ(0).Unit().Scale(w.Radius)).Add(geom.Vec3{Z: w.Radius})
	from := start
	bottom := w.bottomUnder(p.From)
	for seconds := 0.4; from.Z > bottom; seconds += 0.25 + float64(seconds/6) {
		across := start.XY().Add(p.Velocity.Scale(seconds)).Add(steer.Scale(max(seconds-steerAt, 0)))
		to := across.WithZ(start.Z + float64(seconds*(rise-float64(w.Gravity*seconds/2))))
		if height, lands, ends := w.castArc(from, to, bottom); ends {
			return height, lands
		}
		from = to
	}
	return 0, false
}
