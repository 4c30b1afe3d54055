package hexa

import (
	"cmp"

	"github.com/staffa-sim/staffa/geom"
)

// Reason names the filter that refused a tile.
type Reason uint8

// The reasons, in the order of the filters.
const (
	Disabled Reason = iota
	Removed
	WrongBiome
	NoMesh
	Banned
	NoGround
	WrongAltitude
	WrongSlope
	WrongRoom
	NoHeadroom
	Avoided
	NotNear
	Crowded // By the layer's spacing.
	Thinned // By its density, clump or falloff.
	Masked
	Filtered // By one of Field.Filters, which Explanation.Filter names.
	reasons
)

var reasonNames = [reasons]string{"disabled", "removed", "biome", "no_mesh", "banned", "no_ground", "altitude", "slope", "room", "headroom", "avoid", "near", "spacing", "density", "mask", "filter"}

// String returns the name that reports use, such as "no_mesh".
func (r Reason) String() string { return reasonNames[r] }

// MarshalText writes the reason's name.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Explanation is what the filters saw of one tile. Values that need a mesh, or
// ground under it, are left out where there is none.
type Explanation struct {
	Tile
	// In a layer on floors, Floor is the height of this one in centimetres, and Actor is whose it is.
	Floor *int32 `json:"floor,omitzero"`
	Actor string `json:"actor,omitzero"`

	Placed     bool    `json:"placed"` // As a ghost too.
	Ghost      bool    `json:"ghost"`
	RejectedBy *Reason `json:"rejected_by"`      // The first of Refusals, or nil if it is placed.
	Filter     string  `json:"filter,omitempty"` // The game's filter, if RejectedBy is one.
	// Refusals are all the rules that refuse it.
	Refusals []Refusal `json:"-"`
	// CountedAs is the reason under which an export counts it: that of the first filter to drop it.
	CountedAs *Reason `json:"counted_as,omitzero"`

	Center geom.Vec2 `json:"center"`
	Biome  float64   `json:"biome"` // At the centre; 0 if the field has none.
	Draw   float64   `json:"draw"`  // What picks the mesh.
	Mesh   string    `json:"mesh,omitempty"`

	At           *geom.Vec2 `json:"at,omitempty"` // After jitter.
	Scale        float64    `json:"scale,omitempty"`
	Yaw          float64    `json:"yaw"` // Degrees, anticlockwise from above.
	Bans         []string   `json:"bans,omitempty"`
	Altitude     *float64   `json:"altitude,omitempty"`
	Slope        *float64   `json:"slope,omitempty"` // Degrees.
	Room         RoomType   `json:"room,omitempty"`
	Tags         []string   `json:"tags,omitempty"`
	WallDistance *float64   `json:"wall_distance,omitempty"`
	Headroom     *float64   `json:"headroom,omitzero"` // Only if the layer asks for some, and something is overhead.

	// Density is the share of tiles that density, clump and falloff keep here, and Mask multiplies it. Each is set only if the layer has it.
	Density  *float64  `json:"density,omitzero"`
	Mask     *float64  `json:"mask,omitzero"`
	Neighbor *Neighbor `json:"neighbor,omitzero"` // It is nil if near found nothing in reach.

	Position *geom.Vec3 `json:"position,omitempty"` // Of the placed mesh's pivot.
	Rotation *geom.Quat `json:"rotation,omitempty"`
	Stretch  float64    `json:"stretch,omitzero"` // These two only if the layer has them.
	Tint     *Color     `json:"tint,omitzero"`
}

// Refusal is a rule that refuses a tile.
type Refusal struct {
	Reason   Reason
	Filter   string    // With the reason Filtered, the name of the game's filter.
	Neighbor *Neighbor // What spacing, avoid or near measured to, if anything.
}

// ReasonName returns what reports call the filter that refused the tile, whether
// it is built in or a game's own. It is "" for a tile that is placed.
func (e *Explanation) ReasonName() string {
	if e.RejectedBy == nil {
		return ""
	}
	return cmp.Or(e.Filter, e.RejectedBy.String())
}
