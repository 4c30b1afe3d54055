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

// Flight is a body that is put at From, runs at Velocity and perhaps jumps. After SteerAt ticks, unless that is 0, it is told Steer.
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

// pilot says when a flight is to be steered, given the body and for how many ticks it has been in the air.
type pilot func(body *mover.State, aloft int32) bool

// trace plays a flight, and reports whether it left the ground. If it runs on, one that comes down on a parapet goes over that too.
func (f *Flight) trace(m *mover.Mover, ground *floor.Ground, seconds float64, steers pilot, runsOn bool) bool {
	body := mover.State{Feet: f.From, Gait: mover.Gait{Wish: f.Velocity, Jumps: f.Jumps}}
	var aloft, grounded int32
	for tick := int32(1); float64(tick)*seconds < MaxSeconds; tick++ {
		speed, braking := -body.Rise, body
		if m.Step(&body, seconds) {
			f.To, f.Ticks, f.Speed, f.Lands = body.Feet, tick, speed, true
			braking.Wish = geom.Vec2{}
			f.Brakes = m.Step(&braking, seconds) && braking.On == body.On
			if f.SteerAt > 0 || body.Feet.Z < f.From.Z-float64(m.Height/2) || !runsOn {
				return true
			}
		}
		if !body.Airborne {
			grounded++
			if float64(grounded)*seconds*f.Velocity.Length() >= runUp*m.WalkSpeed/2 || float64(grounded)*seconds > 4*runUp || body.Velocity.Length() < f.Velocity.Length()/8 {
				return f.Lands
			}
			continue
		}
		aloft++
		if body.Rise < 0 && ground.InVoid(body.Feet) {
			f.To, f.Ticks, f.Speed, f.Lands, f.Brakes = body.Feet, tick, speed, false, false
			return true
		}
		if f.SteerAt == 0 && steers != nil && steers(&body, aloft) {
			f.SteerAt, body.Wish = tick, f.Steer
		}
	}
	return false
}
