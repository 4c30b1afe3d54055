package components

import "github.com/staffa-sim/staffa/geom"

// Commands by which a game extends the kernel. Replays carry them like any other.

// GameCommand is one of a game's own: the name that it is handled under, and
// its arguments as JSON. Make one with staffa.Command.
type GameCommand struct{ Name, Data string }

func (GameCommand) command() {}

// EmitEvent emits one of a game's own events, with these fields. Its Kind has
// a dot, as in "bell.rung", which keeps it apart from every kind of the kernel's.
type EmitEvent struct {
	Kind     EventKind
	Name     string
	Position geom.Vec3
	Value    float64
}

func (EmitEvent) command() {}

// AddWant adds a want, or changes the one of that name.
type AddWant struct{ Want Want }

func (AddWant) command() {}

// LiftWant ends a want.
type LiftWant struct{ Name string }

func (LiftWant) command() {}

// Want is the component of a game's own wish for cells, as for a scope or a
// cutscene. It only adds to what the pawns want, and budgets serve those first.
type Want struct {
	Name string    `json:"name"`
	At   geom.Vec3 `json:"at"`
	Band Band      `json:"band"` // Round the cell that holds At.
	// Show is the least form in which the cells show. ShowNothing only preloads them.
	Show Presentation `json:"show"`
}
