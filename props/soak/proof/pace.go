package proof

import "github.com/staffa-sim/staffa/geom"

const (
	// legSeconds is the least time over which a speed is measured, so that one uneven frame is no dash.
	legSeconds = 0.25
	// frameSeconds is how far a game's clock may be from the kernel's: one frame at 20 a second.
	frameSeconds = 0.05
)

// Way is one of the ways in which a pawn can leave the envelope. The first three are the keys under pawn.top_speed.
type Way string

// The ways.
const (
	Around Way = "around"
	Up     Way = "up"
	Down   Way = "down"
	Height Way = "height" // It is above Top.
)

// Excess is a move that the envelope does not allow.
type Excess struct {
	Way      Way
	From, To geom.Vec3
	// Speed is the top speed that would allow it. For Height that is a speed upward.
	Speed float64
}

// Pace holds the moves of a pawn that a game or a route drives to an envelope.
type Pace struct {
	Envelope *Envelope
	// Lift is how far above its feet the positions may be, as with a capsule's centre or a camera.
	Lift float64

	started bool
	at      geom.Vec3
	time    float64
	// descent is the fastest that it may have gone down by itself over the last leg, which lasted some seconds.
	descent, seconds float64
}

// Restart follows a jump to elsewhere, after which the pawn is at rest.
func (p *Pace) Restart() { *p = Pace{Envelope: p.Envelope, Lift: p.Lift} }

// Resume follows a pause, after which the pawn goes on at whatever speed it had.
func (p *Pace) Resume() {
	p.Restart()
	p.descent = never
}

// Move takes the pawn's next position, and returns how the leg that ends there leaves the envelope, if it does.
func (p *Pace) Move(time float64, to geom.Vec3) (excesses []Excess) {
	if !p.started {
		p.started, p.at, p.time = true, to, time
		return nil
	}
	seconds := time - p.time
	if seconds < legSeconds {
		return nil
	}
	e, from := p.Envelope, p.at
	check := func(way Way, metres, limit float64) {
		if metres > float64(limit*(seconds+frameSeconds))+e.Step {
			excesses = append(excesses, Excess{Way: way, From: from, To: to, Speed: metres / seconds})
		}
	}
	lowest := min(from.Z, to.Z) - p.Lift
	// Mean speeds are those of the legs' middles, and gravity has had the time between these.
	falling := max(p.descent, e.Down) + float64(e.Gravity*(p.seconds+seconds)/2)
	check(Around, to.Sub(from).XY().Length(), e.SideSpeed(lowest))
	check(Up, to.Z-from.Z, e.upWithin(geom.Box{Min: from, Max: from}.Extend(to)))
	check(Down, from.Z-to.Z, e.deflectedDown(min(falling, e.freeFallSpeed(lowest))))
	if over := to.Z - p.Lift - e.Top; over > e.Step {
		excesses = append(excesses, Excess{Way: Height, From: from, To: to, Speed: e.speedToRise(over)})
	}
	p.at, p.time, p.seconds = to, time, seconds
	// What a deflection added is not kept.
	p.descent = min((from.Z-to.Z+e.Step)/(seconds-frameSeconds), falling)
	return excesses
}
