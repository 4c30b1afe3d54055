package bot

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

// course is a walker's progress along its legs.
type course struct {
	legs []walk.Leg
	// flight is under way, and has been for some ticks.
	// Otherwise the ticks are those left to finish a walk, which is aimed if they are above 0.
	flight  *walk.Flight
	ticks   int32
	reaimed bool
	// pilot has the pawn, for a link or a platform.
	pilot *pilot
}

func (b *Bot) run(w *walker, velocity geom.Vec2) {
	if velocity != w.velocity {
		w.velocity = velocity
		b.send(components.Run{Pawn: w.name, Velocity: velocity})
	}
}

// steer drives a body for one tick, and reports false once it has nowhere to go.
func (b *Bot) steer(w *walker, pawn *components.Pawn) bool {
	for w.pilot != nil || w.flight != nil || len(w.legs) > 0 {
		switch {
		case w.pilot != nil:
			if b.followPilot(w, pawn) {
				return true
			}
		case w.flight != nil:
			if b.fly(w, pawn) {
				return true
			}
		case w.legs[0].Move <= walk.Step:
			if b.walk(w, pawn) {
				return true
			}
		case w.legs[0].Move == walk.Ride:
			b.takeLink(w)
		default:
			b.takeOff(w, &b.nav.Flights[w.legs[0].Index])
			return true
		}
	}
	return false
}

// walk reports whether the first leg goes on.
func (b *Bot) walk(w *walker, pawn *components.Pawn) bool {
	body := &b.nav.Shape
	way := w.legs[0].End.Sub(w.at)
	left := way.XY().Length()
	pace := body.WalkSpeed / float64(b.world.TickRate)
	if w.ticks == 0 && left > pace/2 {
		w.heading = way.XY().Scale(1 / left)
		w.ticks = 2 + geom.FloorToInt(1.3*(left+body.Radius)/pace)
		b.run(w, w.heading.Scale(body.WalkSpeed))
		return true
	}
	w.ticks--
	if w.ticks > 0 && way.XY().Dot(w.heading) > pace/2 && pawn.Velocity.XY().Dot(w.heading) > body.WalkSpeed/8 {
		return true
	}
	near := left <= body.Radius+pace
	w.ticks = 0
	switch {
	case near && math.Abs(way.Z) <= body.Height/2:
		w.legs = w.legs[1:]
		w.reaimed = false
	case !near && !w.reaimed && pawn.Motion != components.Falling:
		w.reaimed = true // A wall has pushed it aside, or stopped it.
	default:
		w.stray()
	}
	return false
}

func (b *Bot) takeOff(w *walker, flight *walk.Flight) {
	w.flight = flight
	w.ticks = 0
	w.velocity = flight.Velocity
	b.send(components.Run{Pawn: w.name, Velocity: flight.Velocity})
	if flight.Jumps {
		b.send(components.Jump{Pawn: w.name})
	}
}

// fly reports whether a flight goes on.
func (b *Bot) fly(w *walker, pawn *components.Pawn) bool {
	w.ticks++
	if w.ticks == w.flight.SteerAt {
		b.run(w, w.flight.Steer)
	}
	if w.ticks < w.flight.Ticks && pawn.Motion != components.Still ||
		pawn.Motion == components.Falling && int(w.ticks) < walk.MaxSeconds*b.world.TickRate {
		return true
	}
	w.flight = nil
	w.ticks = 0
	switch {
	case len(w.legs) == 0:
	case w.legs[0].End.Sub(w.at).Length() > b.nav.Height/2:
		w.stray()
	default:
		w.legs = w.legs[1:]
	}
	return false
}

// takeLink ends the path, as the pawn must first come to rest.
func (b *Bot) takeLink(w *walker) {
	w.course = course{pilot: newPilot(b.nav.Graph, w.name, w.legs[:1])}
	w.leap = nil
	w.queue = nil
}

// followPilot reports whether it goes on.
func (b *Bot) followPilot(w *walker, pawn *components.Pawn) bool {
	if w.pilot.steer(b.kernel, pawn, b.send) == going {
		return true
	}
	w.pilot = nil
	w.velocity = geom.Vec2{}
	b.send(components.Run{Pawn: w.name})
	return false
}

// stray gives up a path that the body could not follow. An explorer then teleports to where it led.
func (w *walker) stray() {
	w.course = (course{})
	w.leap = nil
	w.queue = nil
	if w.explores {
		w.plan(components.Teleport{Pawn: w.name, To: w.goal})
	}
}
