package runner

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// WholeCell returns the bounds of what is in the sighting's cell, if it is about that cell as a whole and not about the pawn.
func (s *Sighting) WholeCell(level *components.Level) (geom.Box, bool) {
	i, authored := level.FindCell(s.Cell)
	ofCell := s.Kind == Unproved || s.Kind == Hole || s.Kind == Thrash || s.Kind == OverBudget && s.Cause == CauseBudget
	if !authored || !ofCell || level.Cells[i].Bounds.Empty() {
		return geom.Box{}, false
	}
	return level.Cells[i].Bounds, true
}

// Spot is where a picture should mark it.
func (s *Sighting) Spot(level *components.Level) geom.Vec3 {
	if cell, whole := s.WholeCell(level); whole {
		return cell.Center()
	}
	return s.Position
}
