package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// holds releases each teleported pawn once its Full band is solid and its preload band is resident.
type holds struct {
	horizon
	pawns  *state.Pawns
	events *state.Events
}

func (s *holds) Step() {
	s.pawns.Holding = false
	for p := range s.pawns.All() {
		// A game's system may have moved the pawn since the cells were chosen.
		waiting := p.Held && !p.HeldForFloor && !p.Displaced
		if waiting && s.over(p) {
			s.events.Emit(p.Release(s.run))
			s.stream.PawnsStirred = true
		}
		s.pawns.Holding = s.pawns.Holding || p.Held
	}
}

// over reports whether a pawn has what it was held for. Without the preloads it could step off
// and outrun one, and even a proved world would need the guard.
func (s *holds) over(p state.Pawn) bool {
	settings := &s.run.Settings
	if !settings.HoldOnTeleport {
		return true
	}
	return s.bandSolid(p.Cell) && s.bandLoaded(p.Cell, settings.Full) && s.bandLoaded(p.Cell, settings.Preload)
}

// bandLoaded passes over cells that a budget keeps out, and those that have failed to load.
func (s *holds) bandLoaded(center components.CellID, b components.Band) bool {
	reach, loaded := band.ReachOf(b), true
	awaited := func(c *state.Cell) bool {
		return c.Full.Wanted && c.Full.State != state.Resident && c.Full.Failures == 0
	}
	s.cells.Within(center, &reach, func(c *state.Cell) {
		loaded = loaded && !awaited(c)
		for _, i := range c.Info.Dependencies {
			loaded = loaded && !awaited(s.cells.Authored(i))
		}
	})
	return loaded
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
