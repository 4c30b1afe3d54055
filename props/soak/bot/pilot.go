package bot

import (
	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/walk"
)

const (
	// maxLift is the metres from above beyond which a link with no speed is a portal, and no ladder or lift.
	maxLift = 10
	// A pilot looks for the moment to hop every hopEvery seconds, but at most hopMoments times.
	hopEvery, hopMoments = 0.05, 2400
	// It waits for up to obstacleWait seconds for something that moves to get out of its way.
	obstacleWait, obstacleEvery = 20, 0.25
	// longestStep is the most seconds that it waits for a platform, or takes over a link.
	longestStep = 3600
)

// progress is how a pilot is getting on.
type progress uint8

const (
	going   progress = iota
	arrived          // It has no leg left.
	refused          // It sees no way to take its first leg, and has not moved.
	strayed          // Its first leg ended elsewhere than was planned.
)

// pilot takes a pawn along legs, to the centimetre and the tick. It rehearses each before it sends a command.
type pilot struct {
	rehearsal
	legs []walk.Leg

	underWay bool
	plan     attempt // Of the first leg.
	ticks    int64   // Into that.
	isBody   bool    // Otherwise the last leg has left the pawn a point.
}

func newPilot(graph *walk.Graph, pawn string, legs []walk.Leg) *pilot {
	return &pilot{rehearsal: rehearsal{Graph: graph, pawn: pawn}, legs: legs}
}

// teleportFirst puts a leg before the others, which takes the pawn to their start.
func (p *pilot) teleportFirst(to geom.Vec3) {
	p.legs = append([]walk.Leg{{End: to}}, p.legs...)
	p.plan = attempt{body: mover.State{Feet: to}}
	p.plan.send(components.Teleport{Pawn: p.pawn, To: to})
	p.plan.ticks = 1
	p.underWay = true
}

// steer sends one tick's commands. The pawn must not be held.
func (p *pilot) steer(k *staffa.Kernel, pawn *components.Pawn, send func(components.Command)) progress {
	for {
		if p.underWay {
			if p.goesOn(pawn, k.World().TickRate, send) {
				return going
			}
			p.underWay = false
			if !p.endedAsPlanned(pawn) {
				return strayed
			}
			p.legs = p.legs[1:]
		}
		if len(p.legs) == 0 {
			return arrived
		}
		if !p.rehearse(k, pawn) {
			return refused
		}
		p.underWay = true
		p.ticks = 0
	}
}

func (p *pilot) goesOn(pawn *components.Pawn, rate int, send func(components.Command)) bool {
	for len(p.plan.cues) > 0 && p.plan.cues[0].tick <= p.ticks {
		send(p.plan.cues[0].command)
		p.plan.cues = p.plan.cues[1:]
	}
	p.ticks++
	isFalling := pawn.Motion == components.Falling && p.ticks < p.plan.ticks+int64(walk.MaxSeconds*rate)
	return p.ticks <= p.plan.ticks || isFalling || pawn.Motion == components.Walking
}

func (p *pilot) endedAsPlanned(pawn *components.Pawn) bool {
	end := p.legs[0].End
	if p.PlatformOf(p.legs[0].To) != walk.Ground {
		end = p.plan.body.Feet
	}
	way := end.Sub(pawn.Position)
	return way.XY().Length() <= 2*p.Radius && way.Length() <= p.Height
}

// standing returns an attempt that starts where a pawn stands.
func (p *pilot) standing(k *staffa.Kernel, pawn *components.Pawn) attempt {
	p.watch(k)
	if p.isBody && p.plan.body.Feet == pawn.Position {
		return attempt{body: p.plan.body, carried: p.plan.carried}
	}
	return attempt{body: mover.State{
		Feet:     pawn.Position,
		Movement: mover.Movement{Planted: p.isBody, FloorHeight: pawn.Position.Z},
	}}
}

// rehearse plans the first leg, and reports whether it found a way to take it.
func (p *pilot) rehearse(k *staffa.Kernel, pawn *components.Pawn) bool {
	leg := p.legs[0]
	a := p.standing(k, pawn)
	if leg.Move == walk.Ride && !p.Links[leg.Index].Launch {
		p.plan = p.ride(&p.Links[leg.Index], pawn.Position)
		p.isBody = false
		return true
	}
	var found bool
	if leg.Move == walk.Transfer {
		found = p.hop(&a, &p.Hops[leg.Index])
	} else {
		moves := p.movesFor(leg)
		found = p.await(&a, 0, 0, moves...) || a.amongAnimated && p.await(&a, obstacleWait, obstacleEvery, moves...)
	}
	if found {
		p.plan = a
		p.isBody = p.isBody || len(a.cues) > 0
	}
	return found
}

// movesFor lists the ways to try a leg, the plainest first.
func (p *pilot) movesFor(leg walk.Leg) (moves []func(*attempt) bool) {
	end := walk.Spot{Platform: p.PlatformOf(leg.To), At: leg.End}
	leap := func(a *attempt) bool { return p.leapTo(a, end, leg.To) }
	switch leg.Move {
	case walk.Ride:
		for _, holdBack := range [...]float64{0, 0.25, 0.5, 0.75} {
			moves = append(moves, func(a *attempt) bool { return p.launch(a, leg.End, leg.To, holdBack) })
		}
		return moves
	case walk.Jump, walk.Drop:
		return append(moves, func(a *attempt) bool { return p.fly(a, &p.Flights[leg.Index], leg.To) }, leap)
	default:
		return append(moves,
			func(a *attempt) bool { return p.runTo(a, end) },
			func(a *attempt) bool { return leap(a) && p.runTo(a, end) },
		)
	}
}

// hop goes to its start, and waits there for the moment.
func (p *pilot) hop(a *attempt, hop *walk.Hop) bool {
	if !p.runTo(a, hop.From) {
		return false
	}
	seconds := min(hop.Seconds+1, longestStep)
	return p.await(a, seconds, max(hopEvery, seconds/hopMoments),
		func(a *attempt) bool { return p.stepTo(a, hop.To, hop.ToNode) },
		func(a *attempt) bool { return p.leapTo(a, hop.To, hop.ToNode) },
	)
}

// ride takes a link as a game would, which moves the pawn itself: at the link's speed, at a climb, or through a portal.
func (p *pilot) ride(link *walk.Link, from geom.Vec3) (a attempt) {
	way := link.To.Sub(from)
	switch {
	case link.Speed > 0:
		ticks := 1 + p.ticksIn(min(way.Length()/link.Speed, longestStep))
		for ; a.ticks < ticks; a.ticks++ {
			to := from.Lerp(link.To, float64(a.ticks+1)/float64(ticks))
			a.cues = append(a.cues, cue{a.ticks, components.MovePawn{Pawn: p.pawn, To: to}})
		}
		return a
	case way.XY().Length() > maxLift:
		a.send(components.Teleport{Pawn: p.pawn, To: link.To})
	default:
		a.send(components.WalkTo{Pawn: p.pawn, To: link.To})
	}
	a.ticks = 1
	return a
}
