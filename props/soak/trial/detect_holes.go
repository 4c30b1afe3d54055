package trial

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// surroundings are the cells that should show round a pawn.
type surroundings struct {
	centre     components.CellID
	full, hlod components.Band
	known      bool
	cells      []dueCell
}

// dueCell is a cell that should show: in full, or else at least as a proxy.
type dueCell struct {
	index int32
	full  bool
}

// around lists them again only when the pawn's cell or the bands have changed.
func (s *surroundings) around(level *components.Level, centre components.CellID, full, hlod components.Band) []dueCell {
	if s.known && s.centre == centre && s.full == full && s.hlod == hlod {
		return s.cells
	}
	*s = surroundings{centre, full, hlod, true, s.cells[:0]}
	both := components.Band{
		Below: max(full.Below, hlod.Below), Above: max(full.Above, hlod.Above), Around: max(full.Around, hlod.Around),
	}
	for i := range CellsInBand(level, centre, both) {
		info := &level.Cells[i]
		wantsFull := InBand(info.ID, centre, full)
		if wantsFull || len(info.ProxyTriangles) > 0 && InBand(info.ID, centre, hlod) {
			s.cells = append(s.cells, dueCell{int32(i), wantsFull})
		}
	}
	return s.cells
}

// hole is a time in which a cell that should show does not. A teleport opens hundreds, and nearly
// all close soon, so one has no description until it is about to outlast the patience.
type hole struct {
	open          bool
	since, seenAt int64
	place         *finding.Place
}

func (d *detector) scanBands(f *pawnHistory, settings *components.Streaming) {
	for _, due := range f.surroundings.around(d.world.Level, f.cell, settings.Full, settings.HLOD) {
		cell := &d.cells[due.index]
		if cell.full || cell.proxy && !due.full {
			continue
		}
		d.unsettled = true
		if !cell.proxy {
			d.continueHole(f, due.index)
		}
		if !due.full {
			continue
		}
		if place := d.lackOf(f, finding.OverBudget, due.index); place.Cause == finding.CauseBudget {
			d.continueFault(place)
		}
	}
}

// lackOf describes a cell that does not show as it should.
func (d *detector) lackOf(f *pawnHistory, kind finding.Kind, cell int32) finding.Place {
	id := d.world.Level.Cells[cell].ID
	status, _ := d.kernel.Cell(id)
	cause := finding.CauseSlowLoad
	if status.DemotedBy != "" {
		cause = finding.CauseBudget
	}
	return f.place(kind, cause, id, status.DemotedBy)
}

// continueHole starts a hole or keeps it going. It is described as it was when it outlasted the patience.
func (d *detector) continueHole(f *pawnHistory, cell int32) {
	h := &d.cells[cell].hole
	if !h.open {
		*h = hole{open: true, since: d.tick}
		d.holes = append(d.holes, cell)
	}
	h.seenAt = d.tick
	// While a hole is open, the next scan is at most pollEvery ticks away.
	left := h.since + d.patience - d.tick
	if left < pollEvery && (left >= 0 || h.place == nil) {
		h.place = new(d.lackOf(f, finding.Hole, cell))
	}
}

// endHoles ends those that this tick's scan has not seen, or all that are left when the trial is over.
func (d *detector) endHoles(over bool) {
	d.holes = slices.DeleteFunc(d.holes, func(cell int32) bool {
		h := &d.cells[cell].hole
		if h.seenAt == d.tick && !over {
			return false
		}
		if h.place != nil {
			d.endFault(&openFault{Place: *h.place, since: h.since}, over)
		}
		h.open = false
		return true
	})
}
