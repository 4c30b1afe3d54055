package trial

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/route"
)

// checkSpeed holds a recorded pawn's move to the envelope.
func (d *detector) checkSpeed(f *pawnHistory, to geom.Vec3) {
	if d.envelope == nil {
		return
	}
	f.pace.Envelope = d.envelope
	now := d.kernel.Tick()
	pawn, _ := d.kernel.Pawn(f.name)
	if pawn.Held || route.IsTeleport(d.world, to.Sub(f.at), d.seconds(now-f.movedAt)) {
		f.pace.Restart()
	}
	f.movedAt = now
	d.noteExcesses(f.name, now, f.pace.Move(d.seconds(now), to))
}

// checkRouteSpeed holds a route to the envelope.
// It goes by the rows, as the straight legs between them make a smooth fall jerky.
func (d *detector) checkRouteSpeed(envelope *proof.Envelope, points []route.Point) {
	pace := proof.Pace{Envelope: envelope, Lift: d.world.Body.Height}
	for i, point := range points {
		if i > 0 && route.IsTeleport(d.world, point.At.Sub(points[i-1].At), point.Time-points[i-1].Time) {
			pace.Restart()
		}
		d.noteExcesses("", TicksIn(d.world, point.Time), pace.Move(point.Time, point.At))
	}
}

func (d *detector) noteExcesses(pawn string, tick int64, excesses []proof.Excess) {
	for _, excess := range excesses {
		d.note(finding.Place{
			Kind:     finding.TooFast,
			Cause:    finding.Cause(excess.Way),
			Cell:     d.world.Level.Grid.CellAt(excess.To),
			Position: excess.To,
			From:     excess.From,
			Pawn:     pawn,
			Tick:     tick,
			Until:    tick,
			Speed:    excess.Speed,
		})
	}
}
