package runner

import (
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// A package thrashes if it is requested this often in this time, with no excuse between.
const (
	thrashRequests = 4
	thrashSeconds  = 10
)

// cellWatch is the part of a watch that follows the level's cells.
type cellWatch struct {
	cells []cellHistory // Parallel to Level.Cells.
	// excusedAt is the tick of the last teleport, fall or failed load.
	excusedAt int64
	spells    []spell
	lastSpell int
	// stale means that something changed since the last survey, and unsettled that the survey found something amiss.
	stale, unsettled bool
}

type cellHistory struct {
	full, proxy bool // Shown.
	// requests are the ticks of the last requests, oldest first, for the cell and for its proxy.
	requests [2][thrashRequests - 1]int64
}

// spell is a fault that becomes a finding if it lasts.
type spell struct {
	Place
	since, seenAt int64
}

func (w *watch) cellEvent(event *components.Event) {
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
func (w *watch) streamed() {
	inVoid := func(f *follower) bool {
		bounds := &w.world.Level.Bounds
		outside := f.at.Z < bounds.Min.Z-0.01 || f.at.Z > bounds.Max.Z+w.world.Body.Height
		return outside && (w.world.Terrain == nil || w.justFell(f))
	}
	if !slices.ContainsFunc(w.pawns, inVoid) {
		w.seen.Streamed++
	}
}

func (w *watch) requested(cell *cellHistory, event *components.Event) {
	requests, what := &cell.requests[0], "cell"
	if event.Proxy {
		requests, what = &cell.requests[1], "the proxy of cell"
	}
	// The tick after a teleport makes its requests, and they are no part of any thrash.
	if first := requests[0]; first > w.excusedAt+1 && w.tick-first <= ticksIn(w.world, thrashSeconds) {
		place := w.nearestPawn(event.Cell).place(Thrash, CausePacing, event.Cell, what)
		place.Tick, place.Until = w.tick, w.tick
		w.note(place)
	}
	copy(requests[:], requests[1:])
	requests[len(requests)-1] = w.tick
}

func (w *watch) nearestPawn(cell components.CellID) *follower {
	nearest, center := &follower{}, w.world.Level.Grid.Box(cell)
	for i, f := range w.pawns {
		if i == 0 || center.Distance(f.at) < center.Distance(nearest.at) {
			nearest = f
		}
	}
	return nearest
}

func (f *follower) place(kind Kind, cause Cause, cell components.CellID, detail string) Place {
	return Place{Kind: kind, Cause: cause, Cell: cell, Position: f.at, From: f.at, Pawn: f.name, Detail: detail}
}

// survey looks for holes and budgets that bite. It works from the events and the
// settings, not from what the streamer says it wants.
func (w *watch) survey() {
	// With nothing changed, only a budget's verdict or the time can differ.
	const pollEvery = 8
	if !w.stale && w.tick%pollEvery != 0 {
		return
	}
	w.timeSunk()
	w.stale, w.unsettled = false, len(w.sunk) > 0
	settings := w.kernel.Streaming()
	for _, f := range w.pawns {
		w.surveyBands(f, &settings)
	}
	w.surveyBudgets(&settings)
	w.spells = slices.DeleteFunc(w.spells, func(s spell) bool {
		if s.seenAt != w.tick {
			w.endSpell(&s, false)
		}
		return s.seenAt != w.tick
	})
}

func (w *watch) surveyBands(f *follower, settings *components.Streaming) {
	full, hlod := settings.Full, settings.HLOD
	both := components.Band{Below: max(full.Below, hlod.Below), Above: max(full.Above, hlod.Above), Around: max(full.Around, hlod.Around)}
	for i := range cellsWithin(w.world.Level, f.cell, both) {
		cell, info := &w.cells[i], &w.world.Level.Cells[i]
		if cell.full {
			continue
		}
		wantsFull := within(info.ID, f.cell, full)
		hole := !cell.proxy && (wantsFull || len(info.ProxyTriangles) > 0 && within(info.ID, f.cell, hlod))
		if !hole && !wantsFull {
			continue
		}
		w.unsettled = true
		status, _ := w.kernel.Cell(info.ID)
		cause := CauseSlowLoad
		if status.DemotedBy != "" {
			cause = CauseBudget
		}
		if hole {
			w.prolong(f.place(Hole, cause, info.ID, status.DemotedBy))
		}
		if wantsFull && cause == CauseBudget {
			w.prolong(f.place(OverBudget, cause, info.ID, status.DemotedBy))
		}
	}
}

func (w *watch) surveyBudgets(limits *components.Streaming) {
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
			w.prolong(f.place(OverBudget, CauseExceeded, f.cell, budget.key))
		}
	}
}

// prolong starts a spell or keeps it going. It is described as it was when it outlasted the patience.
func (w *watch) prolong(now Place) {
	for range w.spells {
		// Spells are met in the same order at every tick.
		w.lastSpell = (w.lastSpell + 1) % len(w.spells)
		s := &w.spells[w.lastSpell]
		exceeded := s.Cause == CauseExceeded
		if s.Kind == now.Kind && exceeded == (now.Cause == CauseExceeded) && (exceeded && s.Detail == now.Detail || !exceeded && s.Cell == now.Cell) {
			if s.seenAt = w.tick; w.tick-s.since <= w.patience {
				s.Place = now
			}
			return
		}
	}
	w.spells = append(w.spells, spell{now, w.tick, w.tick})
}

func (w *watch) endSpell(s *spell, unending bool) {
	if ticks := w.tick - s.since; ticks > w.patience {
		s.Tick, s.Until, s.Seconds, s.Unending = s.since+w.patience+1, w.tick, w.seconds(ticks), unending
		w.note(s.Place)
	}
}

func within(id, center components.CellID, band components.Band) bool {
	x, y, z := int(id.X-center.X), int(id.Y-center.Y), int(id.Z-center.Z)
	return z >= -band.Below && z <= band.Above && max(x, -x, y, -y) <= band.Around
}

// cellsWithin yields the indices of a band's cells. It leaps over the rest, so its cost does not grow with the level.
func cellsWithin(level *components.Level, center components.CellID, band components.Band) iter.Seq[int] {
	around := int32(band.Around)
	low := components.CellID{X: center.X - around, Y: center.Y - around, Z: center.Z - int32(band.Below)}
	return func(yield func(int) bool) {
		i, _ := level.FindCell(low)
		for i < len(level.Cells) && level.Cells[i].ID.Z <= center.Z+int32(band.Above) {
			switch id := level.Cells[i].ID; {
			case id.Y > center.Y+around:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: low.Y, Z: id.Z + 1})
			case id.Y < low.Y || id.X < low.X:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: max(id.Y, low.Y), Z: id.Z})
			case id.X > center.X+around:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: id.Y + 1, Z: id.Z})
			case !yield(i):
				return
			default:
				i++
			}
		}
	}
}
