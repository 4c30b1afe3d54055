package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// layers keeps the hex layers alive round the pawns, and on the floors of the cells that show.
type layers struct {
	pawns *state.Pawns
	cells *state.Cells
	run   *state.Run
	hex   *state.Hex
	shown []int32
}

func (s *layers) Step() {
	if s.hex.OnFloors() {
		s.shown = s.shown[:0]
		for c := range s.cells.Active() {
			if c.Shown != components.ShowFull {
				continue
			}
			if index, authored := s.run.World.Level.FindCell(c.Info.ID); authored {
				s.shown = append(s.shown, int32(index))
			}
		}
		s.hex.ShowCells(s.shown)
	}
	s.hex.Follow(s.pawns.Eyes())
}
