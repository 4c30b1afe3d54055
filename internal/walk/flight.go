package walk

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

const (
	// MaxSeconds ends a flight that slides on and on.
	MaxSeconds = 60
	// runUp is the most seconds that a body may stay on the ground before it counts as having found no drop.
	runUp = 0.5
)

// Flight is a body that is put at From, runs at Velocity and perhaps jumps.
// After SteerAt ticks, unless that is 0, it is told Steer.
type Flight struct {
	From            geom.Vec3
	Velocity, Steer geom.Vec2
	Jumps           bool
	SteerAt         int32

	// It ends after Ticks, at To: on a floor if it Lands, and otherwise in the void. Speed is that of its fall by then.
	To    geom.Vec3
	Ticks int32
	Speed float64
	Lands bool
	// Brakes means that it lands all the same if it is told to stop just before its last tick.
	Brakes bool
}

// flightRules say how a flight is played. The zero value lets it fall until it lands.
type flightRules struct {
	// steers says when it is to be steered, given the body and for how many ticks it has been in the air.
	steers func(body *mover.State, airTicks int32) bool
	// runsOn has one that comes down on a parapet go over that too.
	runsOn bool
	// mostDrop, unless it is 0, is how many metres below its start it is given up.
	mostDrop float64
}

// trace plays a flight, and reports whether it left the ground and came to an end.
func (f *Flight) trace(m *mover.Mover, ground *floor.Ground, seconds float64, rules flightRules) bool {
	body := mover.State{Feet: f.From, Movement: mover.Movement{Wish: f.Velocity, Jumps: f.Jumps}}
	var airTicks, groundTicks int32
	for tick := int32(1); float64(tick)*seconds < MaxSeconds; tick++ {
		before := body
		landed := m.Step(&body, seconds)
		if landed {
			f.end(body.Feet, tick, -before.Rise)
			f.Lands = true
			f.Brakes = before.Wish == geom.Vec2{} || landsBraking(m, before, seconds, body.On)
			if f.SteerAt > 0 || body.Feet.Z < f.From.Z-float64(m.Height/2) || !rules.runsOn {
				return true
			}
		}
		if !body.Airborne {
			groundTicks++
			groundSeconds := float64(groundTicks) * seconds
			ranFar := groundSeconds*f.Velocity.Length() >= runUp*m.WalkSpeed/2
			isBlocked := body.Velocity.Length() < f.Velocity.Length()/8
			if ranFar || groundSeconds > 4*runUp || isBlocked {
				return f.Lands
			}
			continue
		}
		airTicks++
		if rules.mostDrop > 0 && body.Feet.Z < f.From.Z-rules.mostDrop {
			return false
		}
		if body.Rise < 0 && ground.InVoid(body.Feet) {
			f.end(body.Feet, tick, -before.Rise)
			f.Lands, f.Brakes = false, false
			return true
		}
		if f.SteerAt == 0 && rules.steers != nil && rules.steers(&body, airTicks) {
			f.SteerAt = tick
			body.Wish = f.Steer
		}
	}
	return false
}

func (f *Flight) end(at geom.Vec3, tick int32, speed float64) {
	f.To = at
	f.Ticks = tick
	f.Speed = speed
}

// landsBraking reports whether a body that is told to stop lands on a placement in its next tick.
func landsBraking(m *mover.Mover, body mover.State, seconds float64, on int32) bool {
	body.Wish = geom.Vec2{}
	return m.Step(&body, seconds) && body.On == on
}
