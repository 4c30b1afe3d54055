package ecs

import "fmt"

// Entity is a handle to a set of components in one [World]. Handles are
// comparable, and a world never gives out the same one twice. The zero value
// means "none" and is never alive.
type Entity struct {
	index      uint32
	generation uint32
}

// IsZero reports whether e is the zero value.
func (e Entity) IsZero() bool { return e == Entity{} }

// String describes e for a log or a message.
func (e Entity) String() string {
	if e.IsZero() {
		return "no entity"
	}
	return fmt.Sprintf("entity %d.%d", e.index, e.generation/2)
}
