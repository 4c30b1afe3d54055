package systems

import "github.com/staffa-sim/staffa/components"

// streamer is the state that the streaming systems share.
type streamer struct {
	streamState
	views []view // As of the last update.
	// stale means that the next update may do something. It only saves work: a
	// skipped update would have changed nothing.
	stale bool
	// unpresented means that a want or a residency changed since present last ran.
	unpresented bool
	memory      ledger // What is resident.
	plan        ledger // What applyBudgets has granted so far.

	cellBuffer []*cell
	packBuffer []*pack
}

// streamState is the part of the streamer that is saved.
type streamState struct {
	UpdateNow bool       `json:"update_now,omitzero"`
	Snap      bool       `json:"snap,omitzero"`
	Only      *selection `json:"show_only,omitzero"`
	Loads     int        `json:"loads"`
	Unloads   int        `json:"unloads"`
	Failures  int        `json:"failures"`
	Queued    int        `json:"queued"`
	Shortfall int        `json:"shortfall"`
	PeakBytes int64      `json:"peak_bytes"`
}

// selection is components.Cells as saves spell it.
type selection struct {
	ID    components.CellID `json:"id"`
	Slice bool              `json:"slice"`
}

// has is false for no selection.
func (only *selection) has(c *cell) bool {
	return only != nil && components.Cells(*only).Has(c.id()) && c.hasContent()
}

func newStreamer(level *components.Level) streamer {
	st := streamer{stale: true, memory: newLedger(level), plan: newLedger(level)}
	st.PeakBytes = st.memory.total
	return st
}

// changed follows anything that an update or present would want to know.
func (st *streamer) changed() { st.stale, st.unpresented = true, true }

// updateSoon brings the next update forward to the next tick.
func (st *streamer) updateSoon() { st.UpdateNow = true }

// snap is updateSoon with the request budgets lifted.
func (st *streamer) snap() { st.UpdateNow, st.Snap = true, true }

// OnUpdateTick reports whether the last step fell on the update interval.
func (s *Sim) OnUpdateTick() bool {
	return (s.tick-1)%max(s.ticks(s.settings.UpdateInterval), 1) == 0
}

// updateDue reports whether this tick updates, and if so looks at the pawns afresh.
func (s *Sim) updateDue() bool {
	st := &s.stream
	// A load that ends on this very tick gives the update something to do.
	if !st.UpdateNow && (!s.OnUpdateTick() || !st.stale && len(s.disk.flights) == 0 && s.viewsCurrent()) {
		return false
	}
	st.UpdateNow, st.stale, st.unpresented = false, false, true
	st.views = st.views[:0]
	for _, p := range s.pawns {
		st.views = append(st.views, viewOf(s.stance(p), &s.settings))
	}
	return true
}

func (s *Sim) stance(p *pawn) stance { return stanceOf(s.body(p), &s.settings, s.world.Level.Grid) }

func (s *Sim) viewsCurrent() bool {
	if len(s.stream.views) != len(s.pawns) {
		return false
	}
	for i, p := range s.pawns {
		if s.stream.views[i].stance != s.stance(p) {
			return false
		}
	}
	return true
}

// Settled reports whether more steps would change nothing: no pawn is moving or
// held, a fresh update has wanted nothing, and no load or pass is in flight.
func (s *Sim) Settled() bool {
	for _, p := range s.pawns {
		if body := s.body(p); body.Held || body.Motion != components.Still {
			return false
		}
	}
	st := &s.stream
	return !st.stale && !st.UpdateNow && s.viewsCurrent() && len(s.disk.flights) == 0 && s.layers.Settled(s.eyes())
}
