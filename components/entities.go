package components

import "github.com/staffa-sim/staffa/geom"

// The kernel owns these components: read them freely, and change them through commands.

// Pawn is the component of something that streaming follows.
type Pawn struct {
	Name     string    `json:"name"`
	Position geom.Vec3 `json:"position"` // Of its feet.
	Velocity geom.Vec3 `json:"velocity"`
	Pitch    float64   `json:"pitch"`
	Cell     CellID    `json:"cell"` // It trails Position by the hysteresis distance.
	Motion   Motion    `json:"motion"`
	Target   geom.Vec3 `json:"target"` // Of a walk.
	Held     bool      `json:"held"`
	HeldAt   int64     `json:"held_at"` // The tick at which a hold began.
	// HeldForFloor means that the guard holds it, and not a teleport.
	HeldForFloor bool `json:"held_for_floor,omitzero"`
}

// Motion is what the motion system is doing with a pawn.
type Motion string

// The motions.
const (
	Still   Motion = "still"
	Walking Motion = "walking"
	Falling Motion = "falling" // As a body in the air.
	Running Motion = "running" // As a body on the ground.
)

// Actor is the component of a live actor. Its record outlives it.
type Actor struct {
	Name     string
	Index    int32 // Into Level.Actors, or NoActor if it was spawned.
	Position geom.Vec3
	Rotation geom.Quat
}
