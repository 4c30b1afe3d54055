package components

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// SolidProp is a prop of a hex layer that stops pawns. Its colliders are scaled, then rotated, and then moved.
type SolidProp struct {
	Layer string `json:"layer"`
	hexa.Tile
	Floor    *int32    `json:"floor,omitzero"` // In a layer on floors: the floor's height in centimetres.
	Mesh     string    `json:"mesh"`
	Position geom.Vec3 `json:"position"`
	Rotation geom.Quat `json:"rotation"`
	Scale    geom.Vec3 `json:"scale"`
}
