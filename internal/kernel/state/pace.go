package state

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// jerk is the gain of speed, in metres a second, that counts only once the next move bears it out.
// A controller lifts its character up a stair in one frame, and that must not stretch the bands.
const jerk = 5

// Pace is what the kernel knows of a game's last moves, from which it takes the velocity if the game sends none.
type Pace struct {
	// Tick is that of the last move, and From where the pawn was before the moves of that tick.
	Tick int64     `json:"tick"`
	From geom.Vec3 `json:"from"`
	// Seconds is the time since the move before those, or 0 if they are the first.
	Seconds float64 `json:"seconds,omitzero"`
	// Speed is that of those moves, and Before that of the earlier ones. Each is -1 if it is not known.
	Speed  float64 `json:"speed"`
	Before float64 `json:"before"`
	// Paused means that the guard has held the pawn since.
	Paused bool `json:"paused,omitzero"`
}

// pace takes a pawn's velocity from the move that it has just made.
func (t *Pawns) pace(p Pawn, from geom.Vec3) {
	if p.SendsVelocity || t.run.IgnoresMoves {
		return
	}
	switch last, now := p.Pace, t.run.Tick; {
	case last == Pace{} || last.Paused:
		p.Pace = Pace{Tick: now, From: from, Speed: -1, Before: -1}
	case last.Tick != now:
		p.Pace = Pace{Tick: now, From: from, Seconds: t.run.SecondsSince(last.Tick), Speed: -1, Before: last.Speed}
	}
	if p.Pace.Seconds == 0 {
		return
	}
	velocity := p.Position.Sub(p.Pace.From).Scale(1 / p.Pace.Seconds)
	p.Pace.Speed = velocity.Length()
	steady := p.Pace.Before < 0 || p.Pace.Speed <= p.Pace.Before+jerk
	if steady && Inside(velocity, maxSpeed) {
		p.Velocity = velocity
	}
}

// Coast ends the velocity that a pawn took from its moves, once those have stopped.
// A pawn that the guard holds keeps it, as it will go on at that speed.
func (t *Pawns) Coast(p Pawn) {
	switch {
	case p.HeldForFloor && p.Motion == components.Still:
		p.Pace.Tick, p.Pace.Paused = t.run.Tick, true
	case p.Motion != components.Still, t.run.SecondsSince(p.Pace.Tick) > max(slowestFrame, t.run.TickSeconds):
		p.forgetPace()
		t.stream.PawnsStirred = true
	}
}

func (p Pawn) forgetPace() {
	if p.Pace != (Pace{}) && p.Motion == components.Still {
		p.Velocity = geom.Vec3{}
	}
	p.Pace = Pace{}
}
