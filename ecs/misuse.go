package ecs

import "fmt"

func misuse(format string, args ...any) error {
	return fmt.Errorf("ecs: "+format, args...)
}

// deadError and loopError build their text late, so that the checks which
// raise them stay small enough to inline.
type (
	deadError Entity
	loopError struct{}
)

func (e deadError) Error() string {
	if Entity(e).IsZero() {
		return "ecs: the zero Entity is never alive; check Entity.IsZero first"
	}
	return fmt.Sprintf("ecs: %v is dead or from another world; check World.Alive first", Entity(e))
}

func (loopError) Error() string {
	return "ecs: structural change during a query; record it in a Buffer and apply that after the loop"
}
