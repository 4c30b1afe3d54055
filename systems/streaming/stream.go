package streaming

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
)

// Stream is the resource that says what streaming has to do next.
type Stream struct {
	SavedStream

	// Views are the bands of the last update: the pawns' by name, and then the wants'. Crowd indexes them.
	Views []band.View
	Crowd band.Crowd
	// Updates counts them, from 1.
	Updates int64

	// Updating means that this tick updates, and Unbudgeted that it does so with no request budgets.
	Updating, Unbudgeted bool
	// Stale means that the next update may do something. It only saves work: a
	// skipped update would have changed nothing.
	Stale bool
	// Unpresented means that a want or a package has changed since the cells were last shown.
	Unpresented bool
	// Loading is false only while no load is under way.
	Loading bool
	// ResidencyChanged means that a cell has been loaded or evicted, and its actors have yet to follow.
	ResidencyChanged bool
	// evictionsWait means that this update's budget has left some packages for the next to free.
	evictionsWait bool

	// CheckPawns and CheckActors mean that the guard may have something new to say of a pawn, or of a physics actor.
	CheckPawns, CheckActors bool
	// SolidVersion changes whenever a place may have gained collision that is not solid.
	SolidVersion int64
}

// SavedStream is the part of a Stream that is saved.
type SavedStream struct {
	// UpdateNow brings the next update forward to the next tick, and Snap lifts its request budgets.
	UpdateNow bool       `json:"update_now,omitzero"`
	Snap      bool       `json:"snap,omitzero"`
	Only      *Selection `json:"show_only,omitzero"`
	Pins      []Pin      `json:"claims,omitempty"`

	Loads     int   `json:"loads"`
	Unloads   int   `json:"unloads"`
	Failures  int   `json:"failures"`
	Queued    int   `json:"queued"`
	Shortfall int   `json:"shortfall"`
	PeakBytes int64 `json:"peak_bytes"`
}

// Pin keeps a cell Full for a pawn that the guard held for its collision, until the pawn has left that.
type Pin struct {
	Pawn string            `json:"pawn"`
	Cell components.CellID `json:"cell"`
}

// Selection is the cells of a ShowOnly, as saves spell them.
type Selection struct {
	ID    components.CellID `json:"id"`
	Slice bool              `json:"slice"`
}

// Has is false for no selection.
func (only *Selection) Has(c *components.Cell) bool {
	return only != nil && components.Cells(*only).Has(c.ID) && c.HasContent()
}

// Forced is the form that commands, or the guard, pin a cell to, if any.
func (s *Stream) Forced(c *components.Cell) components.Presentation {
	pinsIt := func(pin Pin) bool { return pin.Cell == c.ID }
	switch {
	case s.Only.Has(c):
		return components.ShowFull
	case c.Forced == components.ShowNothing && slices.ContainsFunc(s.Pins, pinsIt):
		return components.ShowFull
	}
	return c.Forced
}

// AddPin has a cell loaded and shown, whatever the bands and the budgets say.
func (s *Stream) AddPin(pin Pin) {
	if !slices.Contains(s.Pins, pin) {
		s.Pins = append(s.Pins, pin)
		s.UpdateNow = true
	}
}

// DropPins drops those that are no longer needed.
func (s *Stream) DropPins(needless func(Pin) bool) {
	before := len(s.Pins)
	s.Pins = slices.DeleteFunc(s.Pins, needless)
	if len(s.Pins) < before {
		s.Stale = true
	}
}

// CellsChanged follows anything that an update, or the showing of cells, would want to know.
func (s *Stream) CellsChanged() {
	s.Stale = true
	s.Unpresented = true
}

// CollisionChanged has the guard look at everything again.
func (s *Stream) CollisionChanged() {
	s.CheckPawns = true
	s.CheckActors = true
	s.SolidVersion++
}

// PawnJumped follows a pawn's arrival from far off. The next tick updates, with no request budgets.
func (s *Stream) PawnJumped() {
	s.UpdateNow = true
	s.Snap = true
}
