package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

// Streaming returns the settings in force.
func (s *Sim) Streaming() components.Streaming { return s.settings }

// Disk returns the disk model in force.
func (s *Sim) Disk() components.Disk { return s.disk.model }

// Cells returns the cells with content, by id.
func (s *Sim) Cells() []components.CellStatus {
	statuses := make([]components.CellStatus, 0, len(s.cells.ordered))
	for _, c := range s.cells.ordered {
		if c.listed() {
			statuses = append(statuses, s.cellStatus(c))
		}
	}
	return statuses
}

// listed keeps a bare cell in sight until it has let go of everything.
func (c *cell) listed() bool { return c.hasContent() || c.full.held() }

// Cell returns one cell, if it has content.
func (s *Sim) Cell(id components.CellID) (components.CellStatus, bool) {
	if c := s.cells.find(id); c != nil && c.listed() {
		return s.cellStatus(c), true
	}
	return components.CellStatus{}, false
}

// ActiveCells yields, by id, the cells that are shown, wanted or changing.
func (s *Sim) ActiveCells(yield func(components.CellStatus) bool) {
	for _, c := range s.cells.active {
		if c.listed() && !c.atRest(s.world.Mode) && !yield(s.cellStatus(c)) {
			return
		}
	}
}

// Stats returns streaming's counts.
func (s *Sim) Stats() components.Stats {
	st := &s.stream
	stats := components.Stats{
		Tick: s.tick, Loads: st.Loads, Unloads: st.Unloads, Failures: st.Failures,
		InFlight: len(s.disk.flights), Queued: st.Queued, Cells: len(s.cells.authored), Shortfall: st.Shortfall,
		ResidentBytes: st.memory.total, PeakResidentBytes: st.PeakBytes,
	}
	for _, c := range s.cells.active {
		switch c.Shown {
		case components.ShowFull:
			stats.FullCells++
		case components.ShowProxy:
			stats.ProxyCells++
		case components.ShowNothing:
		}
	}
	return stats
}

// Layers sums up each hex layer.
func (s *Sim) Layers() []components.LayerStatus { return s.layers.Layers() }

// Tiles returns the live tiles of a layer.
func (s *Sim) Tiles(layer string) ([]components.TileStatus, error) { return s.layers.Tiles(layer) }

// Bans returns the bans in force.
func (s *Sim) Bans() []hexa.Ban { return s.layers.Bans() }

// CheckTiles returns an error if the tile entities, the batches and the maps between them disagree.
func (s *Sim) CheckTiles() error { return s.layers.Check() }
