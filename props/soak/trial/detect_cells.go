package trial

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// cellDetector is the part of a detector that follows the level's cells.
type cellDetector struct {
	cells []cellHistory // Parallel to Level.Cells.
	// excusedAt is the tick of the last teleport, fall or failed load.
	excusedAt int64
	faults    []openFault
	lastFault int
	// stale means that something changed since the last scan, and unsettled that the scan found something amiss.
	stale, unsettled bool
}

type cellHistory struct {
	full, proxy bool // Shown.
	// requests are the ticks of the last requests, oldest first, for the cell and for its proxy.
	requests [2][finding.ThrashRequests - 1]int64
}

// openFault is a fault that becomes a finding if it lasts.
type openFault struct {
	finding.Place
	since, seenAt int64
}

func (w *detector) cellEvent(event *components.Event) {
	i, authored := w.world.Level.FindCell(event.Cell)
	if !authored {
		return
	}
	cell, coverage := &w.cells[i], &w.seen.Coverage
	w.stale = true
	switch event.Kind {
	case components.LoadRequested:
		coverage.Loads++
		w.requested(cell, event)
	case components.LoadFailed:
		coverage.FailedLoads++
		w.excusedAt = w.tick
	case components.LoadCancelled:
		coverage.Unloads++
	case components.Unloaded:
		coverage.Unloads++
		w.streamed()
	case components.CellHidden:
		cell.full = false
		w.streamed()
	case components.CellShown:
		cell.full = true
	case components.ProxyShown, components.ProxyHidden:
		cell.proxy = event.Kind == components.ProxyShown
	default:
	}
}

// streamed passes over what a pawn in the void above or below the level does: that would hide the cells of any level, however small.
func (w *detector) streamed() {
	inVoid := func(f *pawnHistory) bool {
		bounds := &w.world.Level.Bounds
		outside := f.at.Z < bounds.Min.Z-0.01 || f.at.Z > bounds.Max.Z+w.world.Body.Height
		return outside && (w.world.Terrain == nil || w.justFell(f))
	}
	if !slices.ContainsFunc(w.pawns, inVoid) {
		w.seen.Streamed++
	}
}

func (w *detector) requested(cell *cellHistory, event *components.Event) {
	requests, what := &cell.requests[0], "cell"
	if event.Proxy {
		requests, what = &cell.requests[1], "the proxy of cell"
	}
	// The tick after a teleport makes its requests, and they are no part of any thrash.
	if first := requests[0]; first > w.excusedAt+1 && w.tick-first <= TicksIn(w.world, finding.ThrashSeconds) {
		place := w.nearestPawn(event.Cell).place(finding.Thrash, finding.CausePacing, event.Cell, what)
		place.Tick, place.Until = w.tick, w.tick
		w.note(place)
	}
	copy(requests[:], requests[1:])
	requests[len(requests)-1] = w.tick
}

func (w *detector) nearestPawn(cell components.CellID) *pawnHistory {
	nearest, center := &pawnHistory{}, w.world.Level.Grid.Box(cell)
	for i, f := range w.pawns {
		if i == 0 || center.Distance(f.at) < center.Distance(nearest.at) {
			nearest = f
		}
	}
	return nearest
}

func (f *pawnHistory) place(kind finding.Kind, cause finding.Cause, cell components.CellID, detail string) finding.Place {
	return finding.Place{Kind: kind, Cause: cause, Cell: cell, Position: f.at, From: f.at, Pawn: f.name, Detail: detail}
}

// scan looks for holes and budgets that bite. It works from the events and the
// settings, not from what the streamer says it wants.
func (w *detector) scan() {
	// With nothing changed, only a budget's verdict or the time can differ.
	const pollEvery = 8
	if !w.stale && w.tick%pollEvery != 0 {
		return
	}
	w.timeLateContacts()
	w.stale, w.unsettled = false, len(w.lateContacts) > 0
	settings := w.kernel.Streaming()
	for _, f := range w.pawns {
		w.scanBands(f, &settings)
	}
	w.scanBudgets(&settings)
	w.faults = slices.DeleteFunc(w.faults, func(s openFault) bool {
		if s.seenAt != w.tick {
			w.endFault(&s, false)
		}
		return s.seenAt != w.tick
	})
}

func (w *detector) scanBands(f *pawnHistory, settings *components.Streaming) {
	full, hlod := settings.Full, settings.HLOD
	both := components.Band{Below: max(full.Below, hlod.Below), Above: max(full.Above, hlod.Above), Around: max(full.Around, hlod.Around)}
	for i := range CellsInBand(w.world.Level, f.cell, both) {
		cell, info := &w.cells[i], &w.world.Level.Cells[i]
		if cell.full {
			continue
		}
		wantsFull := InBand(info.ID, f.cell, full)
		hole := !cell.proxy && (wantsFull || len(info.ProxyTriangles) > 0 && InBand(info.ID, f.cell, hlod))
		if !hole && !wantsFull {
			continue
		}
		w.unsettled = true
		status, _ := w.kernel.Cell(info.ID)
		cause := finding.CauseSlowLoad
		if status.DemotedBy != "" {
			cause = finding.CauseBudget
		}
		if hole {
			w.continueFault(f.place(finding.Hole, cause, info.ID, status.DemotedBy))
		}
		if wantsFull && cause == finding.CauseBudget {
			w.continueFault(f.place(finding.OverBudget, cause, info.ID, status.DemotedBy))
		}
	}
}

func (w *detector) scanBudgets(limits *components.Streaming) {
	if limits.MaxFullCells == 0 && limits.MaxHLODCells == 0 && limits.MaxResidentBytes == 0 || len(w.pawns) == 0 {
		return
	}
	stats, f := w.kernel.Stats(), w.pawns[0]
	for _, budget := range [3]struct {
		key         string
		used, limit int64
	}{
		{"max_full_cells", int64(stats.FullCells), int64(limits.MaxFullCells)},
		{"max_hlod_cells", int64(stats.ProxyCells), int64(limits.MaxHLODCells)},
		{"max_resident_bytes", stats.ResidentBytes, limits.MaxResidentBytes},
	} {
		if budget.limit > 0 && budget.used > budget.limit {
			w.unsettled = true
			w.continueFault(f.place(finding.OverBudget, finding.CauseExceeded, f.cell, budget.key))
		}
	}
}

// continueFault starts a fault or keeps it going. It is described as it was when it outlasted the patience.
func (w *detector) continueFault(now finding.Place) {
	for range w.faults {
		// Faults are met in the same order at every tick.
		w.lastFault = (w.lastFault + 1) % len(w.faults)
		s := &w.faults[w.lastFault]
		exceeded := s.Cause == finding.CauseExceeded
		if s.Kind == now.Kind && exceeded == (now.Cause == finding.CauseExceeded) && (exceeded && s.Detail == now.Detail || !exceeded && s.Cell == now.Cell) {
			if s.seenAt = w.tick; w.tick-s.since <= w.patience {
				s.Place = now
			}
			return
		}
	}
	w.faults = append(w.faults, openFault{now, w.tick, w.tick})
}

func (w *detector) endFault(s *openFault, unending bool) {
	if ticks := w.tick - s.since; ticks > w.patience {
		s.Tick, s.Until, s.Seconds, s.Unending = s.since+w.patience+1, w.tick, w.seconds(ticks), unending
		w.note(s.Place)
	}
}
