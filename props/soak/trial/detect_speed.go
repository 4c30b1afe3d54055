package trial

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/route"
)

// checkSpeed holds a recorded pawn's move to the envelope.
func (w *detector) checkSpeed(f *pawnHistory, to geom.Vec3) {
	if w.envelope == nil {
		return
	}
	f.pace.Envelope = w.envelope
	now := w.kernel.Tick()
	pawn, _ := w.kernel.Pawn(f.name)
	if pawn.Held || route.IsTeleport(w.world, to.Sub(f.at), w.seconds(now-f.movedAt)) {
		f.pace.Restart()
	}
	f.movedAt = now
	w.noteExcesses(f.name, now, f.pace.Move(w.seconds(now), to))
}

// checkRouteSpeed holds a route to the envelope. It goes by the rows, as the straight legs between them make a smooth fall jerky.
func (w *detector) checkRouteSpeed(envelope *proof.Envelope, points []route.Point) {
	pace := proof.Pace{Envelope: envelope, Lift: w.world.Body.Height}
	for i, point := range points {
		if i > 0 && route.IsTeleport(w.world, point.At.Sub(points[i-1].At), point.Time-points[i-1].Time) {
			pace.Restart()
		}
		w.noteExcesses("", TicksIn(w.world, point.Time), pace.Move(point.Time, point.At))
	}
}

func (w *detector) noteExcesses(pawn string, tick int64, excesses []proof.Excess) {
	for _, excess := range excesses {
		w.note(finding.Place{
			Kind: finding.TooFast, Cause: finding.Cause(excess.Way), Cell: w.world.Level.Grid.CellAt(excess.To), Position: excess.To, From: excess.From,
			Pawn: pawn, Tick: tick, Until: tick, Speed: excess.Speed,
		})
	}
}
