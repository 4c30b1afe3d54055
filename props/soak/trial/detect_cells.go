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
	holes     []int32 // The cells that have one open.
	faults    []openFault
	lastFault int
	// stale means that something changed since the last scan, and unsettled that the scan found something amiss.
	stale, unsettled bool
}

type cellHistory struct {
	full, proxy bool // Shown.
	hole        hole
	// requests are the ticks of the last requests, oldest first, for the cell and for its proxy.
	requests [2][finding.ThrashRequests - 1]int64
}

// openFault is a bite of a budget, which becomes a finding if it lasts.
type openFault struct {
	finding.Place
	since, seenAt int64
}

func (d *detector) cellEvent(event *components.Event) {
	i, authored := d.world.Level.FindCell(event.Cell)
	if !authored {
		return
	}
	cell := &d.cells[i]
	coverage := &d.seen.Coverage
	d.stale = true
	switch event.Kind {
	case components.LoadRequested:
		coverage.Loads++
		d.requested(cell, event)
	case components.LoadFailed:
		coverage.FailedLoads++
		d.excusedAt = d.tick
	case components.LoadCancelled:
		coverage.Unloads++
	case components.Unloaded:
		coverage.Unloads++
		d.streamed()
	case components.CellHidden:
		cell.full = false
		d.streamed()
	case components.CellShown:
		cell.full = true
	case components.ProxyShown, components.ProxyHidden:
		cell.proxy = event.Kind == components.ProxyShown
	default:
	}
}

// streamed passes over what a pawn in the void above or below the level does: that would hide the cells of
// any level, however small.
func (d *detector) streamed() {
	inVoid := func(f *pawnHistory) bool {
		bounds := &d.world.Level.Bounds
		outside := f.at.Z < bounds.Min.Z-0.01 || f.at.Z > bounds.Max.Z+d.world.Body.Height
		return outside && (d.world.Terrain == nil || d.justFell(f))
	}
	if !slices.ContainsFunc(d.pawns, inVoid) {
		d.seen.Streamed++
	}
}

func (d *detector) requested(cell *cellHistory, event *components.Event) {
	requests := &cell.requests[0]
	what := "cell"
	if event.Proxy {
		requests = &cell.requests[1]
		what = "the proxy of cell"
	}
	// The tick after a teleport makes its requests, and they are no part of any thrash.
	if first := requests[0]; first > d.excusedAt+1 && d.tick-first <= TicksIn(d.world, finding.ThrashSeconds) {
		place := d.nearestPawn(event.Cell).place(finding.Thrash, finding.CausePacing, event.Cell, what)
		place.Tick = d.tick
		place.Until = d.tick
		d.note(place)
	}
	copy(requests[:], requests[1:])
	requests[len(requests)-1] = d.tick
}

func (d *detector) nearestPawn(cell components.CellID) *pawnHistory {
	nearest := &pawnHistory{}
	center := d.world.Level.Grid.Box(cell)
	for i, f := range d.pawns {
		if i == 0 || center.Distance(f.at) < center.Distance(nearest.at) {
			nearest = f
		}
	}
	return nearest
}

func (f *pawnHistory) place(kind finding.Kind, cause finding.Cause, cell components.CellID, detail string) finding.Place {
	return finding.Place{Kind: kind, Cause: cause, Cell: cell, Position: f.at, From: f.at, Pawn: f.name, Detail: detail}
}

// pollEvery is the ticks between scans while nothing changes. Only a budget's verdict or the time can then differ.
const pollEvery = 8

// scan looks for holes and budgets that bite. It works from the events and the
// settings, not from what the streamer says it wants.
func (d *detector) scan() {
	if !d.stale && d.tick%pollEvery != 0 {
		return
	}
	d.timeLateContacts()
	d.stale = false
	d.unsettled = len(d.lateContacts) > 0
	settings := d.kernel.Streaming()
	for _, f := range d.pawns {
		d.scanBands(f, &settings)
	}
	d.scanBudgets(&settings)
	d.endHoles(false)
	d.faults = slices.DeleteFunc(d.faults, func(s openFault) bool {
		if s.seenAt != d.tick {
			d.endFault(&s, false)
		}
		return s.seenAt != d.tick
	})
}

func (d *detector) scanBudgets(limits *components.Streaming) {
	if limits.MaxFullCells == 0 && limits.MaxHLODCells == 0 && limits.MaxResidentBytes == 0 || len(d.pawns) == 0 {
		return
	}
	stats := d.kernel.Stats()
	f := d.pawns[0]
	for _, budget := range [3]struct {
		key         string
		used, limit int64
	}{
		{"max_full_cells", int64(stats.FullCells), int64(limits.MaxFullCells)},
		{"max_hlod_cells", int64(stats.ProxyCells), int64(limits.MaxHLODCells)},
		{"max_resident_bytes", stats.ResidentBytes, limits.MaxResidentBytes},
	} {
		if budget.limit > 0 && budget.used > budget.limit {
			d.unsettled = true
			d.continueFault(f.place(finding.OverBudget, finding.CauseExceeded, f.cell, budget.key))
		}
	}
}

// continueFault starts a fault or keeps it going. It is described as it was when it outlasted the patience.
func (d *detector) continueFault(now finding.Place) {
	for range d.faults {
		// Faults are met in the same order at every tick.
		d.lastFault = (d.lastFault + 1) % len(d.faults)
		s := &d.faults[d.lastFault]
		if s.continuedBy(&now) {
			s.seenAt = d.tick
			if d.tick-s.since <= d.patience {
				s.Place = now
			}
			return
		}
	}
	d.faults = append(d.faults, openFault{now, d.tick, d.tick})
}

// continuedBy reports whether a place is the same fault: the same budget if one is exceeded, and otherwise the same cell.
func (f *openFault) continuedBy(now *finding.Place) bool {
	if f.Kind != now.Kind {
		return false
	}
	if f.Cause == finding.CauseExceeded || now.Cause == finding.CauseExceeded {
		return f.Cause == now.Cause && f.Detail == now.Detail
	}
	return f.Cell == now.Cell
}

func (d *detector) endFault(s *openFault, unending bool) {
	if ticks := d.tick - s.since; ticks > d.patience {
		s.Tick = s.since + d.patience + 1
		s.Until = d.tick
		s.Seconds = d.seconds(ticks)
		s.Unending = unending
		d.note(s.Place)
	}
}
