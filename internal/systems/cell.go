package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// cell is the streaming state of one cell.
type cell struct {
	info *components.CellInfo
	// bare means that the level has nothing here: it exists for the actors that were moved or spawned in.
	bare                bool
	entity, proxyEntity ecs.Entity
	full, proxy         pack
	cellState
	guests []int32 // Records that are here but were not authored here, by name.
	active bool
	rank   rank
}

// cellState is the part of a cell that is saved.
type cellState struct {
	Want       components.Presentation `json:"want,omitzero"`
	WantLevel  int32                   `json:"want_level,omitzero"`
	DemotedBy  string                  `json:"demoted_by,omitzero"`
	Forced     components.Presentation `json:"forced,omitzero"`
	Shown      components.Presentation `json:"shown,omitzero"`
	Level      int32                   `json:"level,omitzero"`
	SolidSince int64                   `json:"solid_since,omitzero"`
	FailNext   int                     `json:"fail_next,omitzero"`
}

// rank is a cell's claim, worked out afresh by each update.
type rank struct {
	distance, steps int64 // To the nearest pawn.
	disfavoured     bool  // It is on the side that this pawn cares less about.
	exempt          bool  // From budgets.
	urgent          bool  // It is wanted Full, or such a cell depends on it.
	claimed         bool  // Its bytes are in the plan.
}

// pack is one of a cell's two packages.
type pack struct {
	cell *cell
	packState
}

// packState is the part of a package that is saved.
type packState struct {
	State    residency `json:"state,omitzero"`
	Wanted   bool      `json:"wanted,omitzero"`
	Attempts uint64    `json:"attempts,omitzero"` // All its loads so far; it keys the disk's draws.
	Failures int       `json:"failures,omitzero"` // In a row.
	RetryAt  int64     `json:"retry_at,omitzero"`
}

type residency uint8

// Saves store these numbers.
const (
	absent residency = iota
	loading
	resident
	failed
)

func (c *cell) id() components.CellID { return c.info.ID }

func (c *cell) packages() [2]*pack { return [2]*pack{&c.full, &c.proxy} }

func (c *cell) hasProxy() bool { return len(c.info.ProxyTriangles) > 0 }

func (c *cell) hasContent() bool { return !c.bare || len(c.guests) > 0 }

func (p *pack) isProxy() bool { return p == &p.cell.proxy }

func (p *pack) exists() bool { return !p.isProxy() || p.cell.hasProxy() }

func (p *pack) name() components.Package {
	return components.Package{Cell: p.cell.id(), Proxy: p.isProxy()}
}

func (p *pack) shown() bool {
	if p.isProxy() {
		return p.cell.Shown == components.ShowProxy
	}
	return p.cell.Shown == components.ShowFull
}

// held means that it is here or on its way.
func (p *pack) held() bool { return p.State == loading || p.State == resident }

func (p *pack) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Cell: p.cell.id(), Proxy: p.isProxy()}
}

// state derives the eight states from residency, presentation and want.
func (c *cell) state() components.CellState {
	switch {
	case c.Shown == components.ShowFull && c.Want == components.ShowFull:
		return components.StateFull
	case c.full.State == failed, c.proxy.State == failed && c.Want == components.ShowProxy:
		return components.StateError
	case c.Shown == components.ShowFull:
		return components.StateUnloading
	case c.Want == components.ShowFull:
		return components.StateLoadingFull
	case c.full.Wanted && c.full.State != resident:
		return components.StatePreloadingFull
	case c.Want == components.ShowProxy && c.Shown != components.ShowProxy:
		return components.StateLoadingHLOD
	case c.full.held() && !c.full.Wanted, c.proxy.held() && !c.proxy.Wanted:
		return components.StateUnloading
	case c.Shown == components.ShowProxy:
		return components.StateHLOD
	}
	return components.StateUnloaded
}

func (s *Sim) cellStatus(c *cell) components.CellStatus {
	return components.CellStatus{
		ID:           c.id(),
		State:        c.state(),
		Resident:     c.full.State == resident,
		Visible:      c.Shown == components.ShowFull,
		ProxyVisible: c.Shown == components.ShowProxy,
		ProxyLevel:   int(c.Level),
		HasProxy:     c.hasProxy(),
		Wanted:       c.Want,
		Forced:       s.forced(c),
		DemotedBy:    c.DemotedBy,
	}
}
