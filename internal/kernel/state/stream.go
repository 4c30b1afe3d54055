package state

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
)

// Stream is the resource through which the streaming systems talk.
type Stream struct {
	StreamState
	Views []band.View // Of the last update: the pawns' by name, and then the wants'.
	Crowd band.Crowd  // Indexes them.
	// Updating means that this tick updates, and Snapping that it does so with no request budgets.
	Updating, Snapping bool
	// Stale means that the next update may do something. It only saves work: a
	// skipped update would have changed nothing.
	Stale bool
	// Unpresented means that a want or a residency has changed since the cells were last shown.
	Unpresented bool
	// PawnsStirred and ActorsStirred mean that the guard may have something new to say of a pawn, or of a physics actor.
	PawnsStirred, ActorsStirred bool
	// Solidity changes whenever a place may have gained collision that is not solid.
	Solidity int64
}

// StreamState is the part of a Stream that is saved.
type StreamState struct {
	UpdateNow bool       `json:"update_now,omitzero"`
	Snap      bool       `json:"snap,omitzero"`
	Only      *Selection `json:"show_only,omitzero"`
	Claims    []Claim    `json:"claims,omitempty"` // From version 2.
	Loads     int        `json:"loads"`
	Unloads   int        `json:"unloads"`
	Failures  int        `json:"failures"`
	Queued    int        `json:"queued"`
	Shortfall int        `json:"shortfall"`
	PeakBytes int64      `json:"peak_bytes"`
}

// Selection is components.Cells as saves spell it.
type Selection struct {
	ID    components.CellID `json:"id"`
	Slice bool              `json:"slice"`
}

// Has is false for no selection.
func (only *Selection) Has(c *Cell) bool {
	return only != nil && components.Cells(*only).Has(c.Info.ID) && c.HasContent()
}

// Forced is the form that commands, or the guard, pin a cell to, if any.
func (st *Stream) Forced(c *Cell) components.Presentation {
	claimed := func(claim Claim) bool { return claim.Cell == c.Info.ID }
	if st.Only.Has(c) || c.Forced == components.ShowNothing && slices.ContainsFunc(st.Claims, claimed) {
		return components.ShowFull
	}
	return c.Forced
}

// stir has the guard look at everything again.
func (st *Stream) stir() { st.PawnsStirred, st.ActorsStirred, st.Solidity = true, true, st.Solidity+1 }

// changed follows anything that an update, or the showing of cells, would want to know.
func (st *Stream) changed() { st.Stale, st.Unpresented = true, true }

// snap brings the next update forward to the next tick, and lifts its request budgets.
func (st *Stream) snap() { st.UpdateNow, st.Snap = true, true }
