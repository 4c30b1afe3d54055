package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Dependencies wants in memory whatever a wanted cell needs, however far away.
type Dependencies struct {
	run   *resource.Run
	cells *Cells
	bands *Bands

	// pending are the cells whose dependencies are still to be wanted.
	pending []*components.Cell
}

// NewDependencies finds its resources in a store.
func NewDependencies(store *ecs.World) *Dependencies {
	return &Dependencies{run: ecs.GetResource[resource.Run](store), cells: ecs.GetResource[Cells](store), bands: NewBands(store)}
}

// Step runs it.
func (s *Dependencies) Step() {
	for c := range s.cells.Active() {
		c.Rank.Urgent = c.Want == components.ShowFull
		switch {
		case s.run.World.Mode == components.Visibility:
			// Everything stays loaded; only a failed load is ever asked for again.
			c.Full.Wanted = c.Full.State != components.PackageAbsent && c.HasContent()
			c.Proxy.Wanted = c.Proxy.State != components.PackageAbsent
		case len(c.Info.Dependencies) > 0 && (c.Full.Wanted || c.Visible):
			s.pending = append(s.pending, c)
		}
	}
	for len(s.pending) > 0 {
		last := len(s.pending) - 1
		c := s.pending[last]
		s.pending = s.pending[:last]
		for _, i := range c.Info.Dependencies {
			s.want(s.cells.Authored(i), c.Rank.Urgent)
		}
	}
}

func (s *Dependencies) want(needed *components.Cell, urgent bool) {
	s.bands.activate(needed)
	needed.Rank.Predicted = false
	if needed.Full.Wanted && (needed.Rank.Urgent || !urgent) {
		return
	}
	needed.Full.Wanted = true
	needed.Rank.Urgent = needed.Rank.Urgent || urgent
	s.pending = append(s.pending, needed)
}
