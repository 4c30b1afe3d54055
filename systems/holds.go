package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/core/band"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// holds releases each teleported pawn once its Full band is solid.
type holds struct {
	horizon
	pawns  *state.Pawns
	events *state.Events
}

func (s *holds) Step() {
	s.pawns.Holding = false
	for p := range s.pawns.All() {
		// A game's system may have moved the pawn since the cells were chosen.
		if p.Held && !p.HeldForFloor && !p.Displaced && (!s.run.Settings.HoldOnTeleport || s.bandSolid(p.Cell)) {
			s.events.Emit(p.Release(s.run))
			s.stream.PawnsStirred = true
		}
		s.pawns.Holding = s.pawns.Holding || p.Held
	}
}

// bandSolid passes over cells that a budget or a force keeps from being Full,
// since waiting would not change them.
func (s *holds) bandSolid(center components.CellID) bool {
	full, solid := band.ReachOf(s.run.Settings.Full), true
	s.cells.Within(center, &full, func(c *state.Cell) {
		solid = solid && (!c.IsActive() || c.Want != components.ShowFull || c.Shown == components.ShowFull)
	})
	return solid
}
