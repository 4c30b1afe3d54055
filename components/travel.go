package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// Speeds are top speeds in metres a second: sideways, upward and downward.
type Speeds = clip.Speeds

// Travel bounds all that the level's animations do to an actor.
type Travel struct {
	Actor  int32    `json:"actor"`  // Index into Level.Actors.
	Bounds geom.Box `json:"bounds"` // Round the actor, wherever it goes.
	Speeds Speeds   `json:"speeds"` // Of its fastest point.
}
