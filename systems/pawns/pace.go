package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/resource"
)

const (
	// slowestFrame is the most seconds between two moves of a game that still join up.
	slowestFrame = 0.1
	// suddenGain is the gain of speed, in metres a second, that counts only once the next move bears it out.
	// A controller lifts its character up a stair in one frame, and that must not stretch the bands.
	suddenGain = 5
	// unknownSpeed is that of moves that have not been timed.
	unknownSpeed = -1
)

// pace is what the kernel knows of a game's last moves, from which it takes the velocity if the game sends none.
type pace struct {
	// Tick is that of the last move, and From where the pawn was before the moves of that tick.
	Tick int64     `json:"tick"`
	From geom.Vec3 `json:"from"`
	// Seconds is the time since the move before those, or 0 if they are the first.
	Seconds float64 `json:"seconds,omitzero"`
	// Speed is that of those moves, and Before that of the earlier ones.
	Speed  float64 `json:"speed"`
	Before float64 `json:"before"`
	// Paused means that the guard has held the pawn since.
	Paused bool `json:"paused,omitzero"`
}

func (p pawn) hasPace() bool { return p.pace != pace{} }

// takeVelocityFromMove follows a move that a pawn has just made.
func (p pawn) takeVelocityFromMove(from geom.Vec3, run *resource.Run) {
	if p.sendsVelocity || run.IgnoresMoves {
		return
	}
	last := p.pace
	switch {
	case !p.hasPace() || last.Paused:
		p.pace = pace{Tick: run.Tick, From: from, Speed: unknownSpeed, Before: unknownSpeed}
	case last.Tick != run.Tick:
		p.pace = pace{Tick: run.Tick, From: from, Seconds: run.SecondsSince(last.Tick), Speed: unknownSpeed, Before: last.Speed}
	}
	if p.pace.Seconds == 0 {
		return
	}
	velocity := p.Position.Sub(p.pace.From).Scale(1 / p.pace.Seconds)
	p.pace.Speed = velocity.Length()
	steady := p.pace.Before < 0 || p.pace.Speed <= p.pace.Before+suddenGain
	if steady && check.Within(velocity, check.MaxSpeed) {
		p.Velocity = velocity
	}
}

// expirePace ends the velocity that a pawn took from its moves, once those have stopped.
// A pawn that the guard holds keeps it, as it will go on at that speed.
func (s *Motion) expirePace(p pawn) {
	still := p.Motion == components.Still
	switch {
	case still && p.HeldForFloor:
		p.pace.Tick = s.run.Tick
		p.pace.Paused = true
	case !still, s.run.SecondsSince(p.pace.Tick) > max(slowestFrame, s.run.TickSeconds):
		p.forgetPace()
		s.stream.CheckPawns = true
	}
}

func (p pawn) forgetPace() {
	if p.hasPace() && p.Motion == components.Still {
		p.Velocity = geom.Vec3{}
	}
	p.pace = pace{}
}
