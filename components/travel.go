package components

import "github.com/staffa-sim/staffa/geom"

// Speeds are top speeds in metres a second: sideways, upward and downward.
type Speeds struct {
	Around float64 `json:"around"`
	Up     float64 `json:"up"`
	Down   float64 `json:"down"`
}

// Max returns the greater of two speeds each way.
func (s Speeds) Max(other Speeds) Speeds {
	return Speeds{Around: max(s.Around, other.Around), Up: max(s.Up, other.Up), Down: max(s.Down, other.Down)}
}

// Travel bounds all that the level's animations do to an actor.
type Travel struct {
	Actor  int32    `json:"actor"`  // Index into Level.Actors.
	Bounds geom.Box `json:"bounds"` // Round the actor, wherever it goes.
	Speeds Speeds   `json:"speeds"` // Of its fastest point.
}
