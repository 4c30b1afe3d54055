package proof

import "github.com/staffa-sim/staffa/components"

// The budgets that a [Race] can blame, by their keys under streaming.
const (
	LoadsBudget   = "max_loads_per_update"
	UnloadsBudget = "max_unloads_per_update"
	FullBudget    = "max_full_cells"
	BytesBudget   = "max_resident_bytes"
)

// A budget demotes the farthest cells first. So it leaves alone every cell within
// some distance of the pawn, if all that can be within that distance fits.

// withinBudgets narrows the Full band to what no budget can demote.
func (p *prover) withinBudgets(cell *Cell, full gate) gate {
	if limit := int64(p.settings.MaxFullCells); limit > 0 {
		cells := p.farthestFitting(func(near components.Band) bool { return p.cellsIn(near) <= limit })
		full = full.narrowed(cells, FullBudget)
	}
	if p.bytesMayRunOut() {
		full = p.withinBytes(cell, full)
	}
	return full
}

func (p *prover) withinBytes(cell *Cell, full gate) gate {
	room := p.settings.MaxResidentBytes - p.persistent
	cells := p.farthestFitting(func(near components.Band) bool { return p.bytesWith(&p.held, cell, near) <= room })
	full = full.narrowed(cells, BytesBudget)
	full.budget = BytesBudget // It has taken the preload band, if nothing else.
	return full
}

// farthestFitting returns the greatest distance within which the unload band fits. A pawn's own cell is never demoted.
func (p *prover) farthestFitting(fits func(near components.Band) bool) int {
	edge := p.settings.Unload
	farthest := max(edge.Below, edge.Above, edge.Around)
	for cells := 1; cells <= farthest; cells++ {
		if !fits(components.Band{Below: min(cells, edge.Below), Above: min(cells, edge.Above), Around: min(cells, edge.Around)}) {
			return cells - 1
		}
	}
	return farthest
}

// bytesMayRunOut reports whether max_resident_bytes can ever demote a cell or delay a load.
func (p *prover) bytesMayRunOut() bool {
	s := p.settings
	if s.MaxResidentBytes == 0 || s.MaxResidentBytes >= p.whole || p.mode == components.Visibility {
		return false
	}
	// While unloads keep up with loads, no more packages are held than the unload band has room for.
	keepsUp := s.MaxUnloadsPerUpdate == 0 || s.MaxLoadsPerUpdate > 0 && s.MaxLoadsPerUpdate <= s.MaxUnloadsPerUpdate
	packages := min(2*p.cellsIn(s.Unload)+p.dependencies, int64(len(p.held.largest)-1))
	return !keepsUp || p.persistent+p.held.largest[packages] > s.MaxResidentBytes
}
