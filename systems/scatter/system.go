package scatter

import (
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Running is the resource for the layers of the world that is running.
type Running struct{ *Layers }

// System keeps the hex layers alive round the pawns, and on the floors of the cells that show.
type System struct {
	run    *resource.Run
	pawns  *resource.Pawns
	cells  *streaming.Cells
	layers *Running
	shown  []int32
}

// NewSystem finds its resources in a store.
func NewSystem(store *ecs.World) *System {
	return &System{
		run:    ecs.GetResource[resource.Run](store),
		pawns:  ecs.GetResource[resource.Pawns](store),
		cells:  ecs.GetResource[streaming.Cells](store),
		layers: ecs.GetResource[Running](store),
	}
}

// Step runs it.
func (s *System) Step() {
	if s.layers.OnFloors() {
		s.shown = s.shown[:0]
		for c := range s.cells.Active() {
			if c.Visible && c.Authored {
				index, _ := s.run.World.Level.FindCell(c.ID)
				s.shown = append(s.shown, int32(index))
			}
		}
		s.layers.ShowCells(s.shown)
	}
	s.layers.Follow(s.pawns.Eyes())
}
