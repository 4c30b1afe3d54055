package bot

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

// movements are the ways in which a bot moves a pawn when it does not explore. None is faster than a player.
var movements = []action{
	{do: wander(0), weight: 3, always: true},
	{do: wander(1), weight: 5},
	{do: wander(-1), weight: 2},
	{do: (*Bot).leap, weight: 12},
	{do: (*Bot).paceBorder, weight: 2},
	{do: (*Bot).ride, weight: 2},
	{do: (*Bot).hop, weight: 1},
	{do: (*Bot).idle, weight: 2},
	{do: (*Bot).nudge, weight: 1},
	{do: (*Bot).teleport, weight: 6},
}

// movementsOn adds those for which a level needs platforms or links.
func movementsOn(nav *NavMap) []action {
	list := slices.Clip(movements)
	if len(nav.Hops) > 0 {
		list = append(list, action{do: (*Bot).ridePlatform, weight: 2, always: true})
	}
	if len(nav.Links) > 0 {
		list = append(list, action{do: (*Bot).rideLink, weight: 1, always: true})
	}
	return list
}

// ridePlatform teleports to where a platform can be boarded, and takes it to somewhere else if it leads anywhere.
func (b *Bot) ridePlatform(w *walker) {
	const mostHops = 6
	hops := b.nav.Hops
	first := int32(b.random.Below(len(hops)))
	for range hops {
		if hops[first].From.Platform == walk.Ground {
			break
		}
		first = (first + 1) % int32(len(hops))
	}
	start := &hops[first]
	if start.From.Platform != walk.Ground {
		return
	}
	legs := []walk.Leg{{Way: walk.Way{To: start.ToNode, Index: first, Move: walk.Transfer}, End: start.To.At}}
	for node := start.ToNode; b.nav.PlatformOf(node) != walk.Ground && len(legs) < mostHops; {
		ways := b.nav.Ways(node)
		if len(ways) == 0 {
			break
		}
		// Of two ways off, the one farther from the start gives the longer ride.
		way, other := pick(b, ways), pick(b, ways)
		far := func(way walk.Way) float64 { return hops[way.Index].To.At.Sub(start.From.At).Length() }
		if far(other) > far(way) {
			way = other
		}
		legs = append(legs, walk.Leg{Way: way, End: hops[way.Index].To.At})
		node = way.To
	}
	b.setOutFrom(w, start.From.At, legs)
}

// rideLink teleports to the start of a link, and takes it.
func (b *Bot) rideLink(w *walker) {
	index := int32(b.random.Below(len(b.nav.Links)))
	link := &b.nav.Links[index]
	if to, found := b.nav.Locate(link.To); found {
		b.setOutFrom(w, link.From, []walk.Leg{{Way: walk.Way{To: to, Index: index, Move: walk.Ride}, End: link.To}})
	}
}

func (b *Bot) setOutFrom(w *walker, start geom.Vec3, legs []walk.Leg) {
	w.forget()
	w.pilot = newPilot(b.nav.Graph, w.name, legs)
	w.pilot.teleportFirst(start)
}

// pacingLegs is enough to show a thrash, and even, so that the pawn ends where it began.
const pacingLegs = 10

// longWander stretches some climbs and descents over whole cells, since only those can outrun the preload band.
const longWander = 5

// wander goes some way off: with a rise of 1 as high as it can, and with -1 as low.
func wander(rise float64) func(*Bot, *walker) {
	return func(b *Bot, w *walker) {
		far := b.random.Between(4, 30)
		heading := b.anyHeading()
		if rise != 0 && b.chance(0.3) {
			far *= longWander
		}
		goal := int32(0)
		best := math.Inf(-1)
		onGraph := b.spread(w, func(place int32, metres float64) bool {
			way := b.nav.Places[place].Feet.Sub(w.at)
			if score := way.Dot(heading.WithZ(20 * rise)); score > best {
				goal = place
				best = score
			}
			return metres < far
		})
		switch to := w.at.Add(heading.Scale(far).WithZ(0)); {
		case onGraph:
			end := b.nav.Nearest(&b.nav.Places[goal], to.XY())
			w.legs = b.search.Path(w.at, goal, end)
		case b.floorless() && b.inPlay(to):
			w.legs = []walk.Leg{{End: to}}
		default:
			b.teleport(w)
		}
	}
}

// toLedge sets out for one of the nearest ledges, and returns its first flight.
func (b *Bot) toLedge(w *walker) (flight *walk.Flight) {
	passed := b.random.Below(12)
	var goal int32
	b.spread(w, func(place int32, _ float64) bool {
		if ledge := b.nav.Places[place].Ledge; ledge > 0 {
			goal = place
			flight = &b.nav.Flights[ledge-1]
			passed--
		}
		return passed >= 0
	})
	if flight != nil {
		w.legs = b.search.Path(w.at, goal, flight.From)
	}
	return flight
}

// leap leaves a ledge at its own heading and speed, which the sweep may not have tried.
func (b *Bot) leap(w *walker) {
	known := b.toLedge(w)
	if known == nil {
		return
	}
	speed := b.world.Body.WalkSpeed
	rate := float64(b.world.TickRate)
	heading := known.Velocity.WithZ(0).Unit().XY().Add(b.anyHeading().Scale(0.8)).WithZ(0).Unit().XY()
	w.leap = &walk.Flight{
		Velocity: heading.Scale(speed * min(b.random.Between(0.3, 1.5), 1)),
		Jumps:    known.Jumps || b.chance(0.5),
		Ticks:    1 + geom.FloorToInt(0.6*rate),
	}
	if b.chance(0.3) {
		w.leap.Steer = b.anyHeading().Scale(speed)
		w.leap.SteerAt = 1 + geom.FloorToInt(b.random.Between(0.3, 1.5)*rate)
	}
}

// paceBorder walks to the nearest border between cells, and then to and fro across it.
func (b *Bot) paceBorder(w *walker) {
	const clearly, stretch = 0.15, 2.5 // Metres.
	grid := b.world.Level.Grid
	goal := int32(-1)
	here := grid.CellAt(w.at)
	b.spread(w, func(place int32, _ float64) bool {
		feet := b.nav.Places[place].Feet
		if grid.CellAt(raised(feet, clearly)) != here && grid.CellAt(raised(feet, -clearly)) != here {
			goal = place
		}
		return goal < 0
	})
	if goal < 0 {
		return
	}
	end := b.nav.Places[goal].Feet
	w.legs = b.search.Path(w.at, goal, end)
	if n := len(w.legs); n > 0 && w.legs[n-1].Move <= walk.Step {
		back := w.at
		if n > 1 {
			back = w.legs[n-2].End
		}
		back = end.Lerp(back, min(stretch/back.Sub(end).Length(), 1))
		for range pacingLegs/2 + b.random.Below(3) {
			w.legs = append(w.legs, walk.Leg{End: back}, walk.Leg{End: end})
		}
	}
}

// pace goes along a way and back again, for a number of legs.
func (w *walker) pace(way []geom.Vec3, legs int) {
	for range legs {
		for _, point := range way[1:] {
			w.walkTo(point)
		}
		slices.Reverse(way)
	}
}

func (b *Bot) hop(w *walker) { w.leap = &walk.Flight{Jumps: true} }

// ride paces up and down across the nearest border in open air, as on a ladder or a lift.
// Without it, a level of flat floors would never show a thrash.
func (b *Bot) ride(w *walker) {
	if b.world.Level.Bounds.Empty() || b.rideFrom(w, w.at, w.at) {
		return
	}
	if ledge := b.toLedge(w); ledge != nil && !ledge.Jumps {
		b.rideFrom(w, ledge.From, ledge.From.Add(ledge.Velocity.WithZ(0).Unit().Scale(2*b.nav.Radius)))
	}
}

// rideFrom takes a ladder whose foot is near where the pawn will stand.
func (b *Bot) rideFrom(w *walker, stand, foot geom.Vec3) bool {
	const maxRide = 12 // Metres to the border.
	height := b.world.Level.Grid.Height
	swing := min(1, height/4)
	for _, border := range []float64{math.Round(foot.Z / height), math.Floor(foot.Z/height) + 1} {
		middle := foot.XY().WithZ(float64(border * height))
		low, high := raised(middle, -swing), raised(middle, swing)
		if math.Abs(middle.Z-foot.Z) <= maxRide && b.openAirTo(foot, low) && b.openAirTo(foot, high) {
			w.walkTo(foot)
			w.walkTo(low)
			w.pace([]geom.Vec3{low, high}, pacingLegs)
			w.walkTo(foot)
			w.walkTo(stand)
			return true
		}
	}
	return false
}

func (b *Bot) idle(w *walker) { w.restUntil = b.after(b.random.Between(0.1, 4)) }

// nudge moves the pawn for one tick as a game that moves its own would.
func (b *Bot) nudge(w *walker) {
	velocity := b.anyHeading().Scale(b.world.Body.WalkSpeed).WithZ(0)
	to := w.at.Add(velocity.Scale(1 / float64(b.world.TickRate)))
	if place, found := b.nav.Locate(w.at); found && b.nav.Places[place].Open {
		w.plan(
			components.SetVelocity{Pawn: w.name, Velocity: velocity},
			components.MovePawn{Pawn: w.name, To: b.nav.Nearest(&b.nav.Places[place], to.XY())},
			components.SetVelocity{Pawn: w.name},
		)
	}
}

func (b *Bot) teleport(w *walker) {
	w.forget()
	w.plan(components.Teleport{Pawn: w.name, To: b.anywhere()})
}
