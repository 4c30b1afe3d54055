package systems

import "github.com/staffa-sim/staffa/components"

// hold keeps a pawn still until its Full band is solid: its floor may belong to the next cell.
func (s *Sim) hold(p *pawn, body *components.Pawn) {
	if !s.settings.HoldOnTeleport {
		return
	}
	body.HeldAt = s.tick
	if !body.Held {
		body.Held = true
		s.events.emit(pawnEvent(components.PawnHeld, p, body))
	}
}

func (s *Sim) releaseHolds() {
	for _, p := range s.pawns {
		if body := s.body(p); body.Held && (!s.settings.HoldOnTeleport || s.bandSolid(body.Cell)) {
			released := pawnEvent(components.PawnReleased, p, body)
			released.Value = s.secondsSince(body.HeldAt)
			s.events.emit(released)
			body.Held, body.HeldAt = false, 0
		}
	}
}

// bandSolid passes over cells that a budget or a force keeps from being Full,
// since waiting would not change them.
func (s *Sim) bandSolid(center components.CellID) bool {
	band := reachOf(s.settings.Full)
	for _, c := range s.cells.active {
		if c.Want == components.ShowFull && c.Shown != components.ShowFull && band.holds(offsetOf(c.id(), center)) {
			return false
		}
	}
	return true
}
