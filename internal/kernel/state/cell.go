package state

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Cell is the component for a cell's streaming. The components.Cell beside it is what games read of it.
type Cell struct {
	Info *components.CellInfo
	// bare means that the level has nothing here: it exists for the actors that were moved or spawned in.
	bare                bool
	active              bool
	entity, proxyEntity ecs.Entity
	Full, Proxy         PackState
	CellState
	Rank   Rank
	guests roster // Records that are here but were not authored here, by name.
}

// CellState is the part of a cell that is saved, beside its packages.
type CellState struct {
	Want       components.Presentation `json:"want,omitzero"`
	WantLevel  int32                   `json:"want_level,omitzero"`
	DemotedBy  string                  `json:"demoted_by,omitzero"`
	Forced     components.Presentation `json:"forced,omitzero"`
	Shown      components.Presentation `json:"shown,omitzero"`
	Level      int32                   `json:"level,omitzero"`
	SolidSince int64                   `json:"solid_since,omitzero"`
	FailNext   int                     `json:"fail_next,omitzero"`
}

// Rank is a cell's claim, worked out afresh by each update.
type Rank struct {
	Distance, Steps int64 // To the nearest pawn.
	Disfavoured     bool  // It is on the side that this pawn cares less about.
	Exempt          bool  // From budgets.
	Urgent          bool  // It is wanted Full, or such a cell depends on it.
	Predicted       bool  // Only a pawn's speed, fall or camera has it wanted.
	Claimed         bool  // Its bytes are in the plan.
}

// PackID names one of a cell's two packages.
type PackID struct {
	entity  ecs.Entity
	IsProxy bool
}

// Pack is a package. Like a *Cell, it is good until the next structural change,
// which a game's Loader may make: keep its PackID across a call that may reach that.
type Pack struct {
	PackID
	*PackState
	Cell *Cell
}

// PackState is all that a package has.
type PackState struct {
	State    Residency `json:"state,omitzero"`
	Wanted   bool      `json:"wanted,omitzero"`
	Attempts uint64    `json:"attempts,omitzero"` // All its loads so far; it keys the disk's draws.
	Failures int       `json:"failures,omitzero"` // In a row.
	RetryAt  int64     `json:"retry_at,omitzero"`
}

// Residency is how far a package has come.
type Residency uint8

// Saves store these numbers.
const (
	Absent Residency = iota
	Loading
	Resident
	Failed
)

// Held means that it is here or on its way.
func (p *PackState) Held() bool { return p.State == Loading || p.State == Resident }

// Pack returns the cell's full package, or its proxies'.
func (c *Cell) Pack(proxy bool) Pack {
	if proxy {
		return Pack{PackID{c.entity, true}, &c.Proxy, c}
	}
	return Pack{PackID{c.entity, false}, &c.Full, c}
}

// HasProxy reports whether anything can stand in for the cell.
func (c *Cell) HasProxy() bool { return len(c.Info.ProxyTriangles) > 0 }

// HasContent is false for a bare cell whose last guest has left.
func (c *Cell) HasContent() bool { return !c.bare || c.guests.count > 0 }

// IsActive reports whether systems look at the cell.
func (c *Cell) IsActive() bool { return c.active }

// listed keeps a bare cell in sight until it has let go of everything.
func (c *Cell) listed() bool { return c.HasContent() || c.Full.Held() }

func (p Pack) name() components.Package {
	return components.Package{Cell: p.Cell.Info.ID, Proxy: p.IsProxy}
}

func (p Pack) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Cell: p.Cell.Info.ID, Proxy: p.IsProxy}
}

func (c *Cell) shownEvent() components.Event {
	if c.Shown == components.ShowFull {
		return c.Pack(false).event(components.CellShown)
	}
	return components.Event{Kind: components.ProxyShown, Cell: c.Info.ID, Proxy: true, Index: c.Level}
}

// atRest means that nothing will happen to a cell until a pawn comes near.
func (c *Cell) atRest(mode components.Mode) bool {
	rests := func(p *PackState) bool {
		return !p.Wanted && p.State == Absent || mode == components.Visibility && p.State == Resident && c.HasContent()
	}
	return c.Want == components.ShowNothing && c.Shown == components.ShowNothing && c.Forced == components.ShowNothing && c.DemotedBy == "" &&
		rests(&c.Full) && rests(&c.Proxy)
}

// state derives the eight states from residency, presentation and want.
func (c *Cell) state() components.CellState {
	switch {
	case c.Shown == components.ShowFull && c.Want == components.ShowFull:
		return components.StateFull
	case c.Full.State == Failed, c.Proxy.State == Failed && c.Want == components.ShowProxy:
		return components.StateError
	case c.Shown == components.ShowFull:
		return components.StateUnloading
	case c.Want == components.ShowFull:
		return components.StateLoadingFull
	case c.Full.Wanted && c.Full.State != Resident:
		return components.StatePreloadingFull
	case c.Want == components.ShowProxy && c.Shown != components.ShowProxy:
		return components.StateLoadingHLOD
	case c.Full.Held() && !c.Full.Wanted, c.Proxy.Held() && !c.Proxy.Wanted:
		return components.StateUnloading
	case c.Shown == components.ShowProxy:
		return components.StateHLOD
	}
	return components.StateUnloaded
}

func (c *Cell) status(stream *Stream) components.CellStatus {
	return components.CellStatus{
		ID: c.Info.ID, State: c.state(), Resident: c.Full.State == Resident, Visible: c.Shown == components.ShowFull,
		ProxyVisible: c.Shown == components.ShowProxy, ProxyLevel: int(c.Level), HasProxy: c.HasProxy(),
		Wanted: c.Want, Forced: stream.Forced(c), DemotedBy: c.DemotedBy,
	}
}
