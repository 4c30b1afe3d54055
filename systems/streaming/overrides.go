package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Overrides lets ForceCells, ShowOnly and the guard overrule the bands.
type Overrides struct {
	stream *Stream
	cells  *Cells
	bands  *Bands
}

// NewOverrides finds its resources in a store.
func NewOverrides(store *ecs.World) *Overrides {
	return &Overrides{stream: ecs.GetResource[Stream](store), cells: ecs.GetResource[Cells](store), bands: NewBands(store)}
}

// Step runs it.
func (s *Overrides) Step() {
	only := s.stream.Only
	if only != nil {
		for _, c := range s.cells.Selected(components.Cells(*only)) {
			s.bands.activate(c)
		}
	}
	for _, pin := range s.stream.Pins {
		if c := s.cells.Find(pin.Cell); c != nil {
			s.bands.activate(c)
		}
	}
	for c := range s.cells.Active() {
		forced := s.stream.Forced(c)
		switch {
		case only != nil && !only.Has(c):
			c.Want = components.ShowNothing
		case forced == components.ShowFull:
			c.Want = components.ShowFull
			c.Full.Wanted = true
			c.Rank.Exempt = true
			c.Rank.Predicted = false
		case forced == components.ShowProxy:
			c.Proxy.Wanted = c.HasProxy()
			c.Want = standIn(c)
			c.Rank.Exempt = true
		}
	}
}
