// Package hexa is grid maths, layer rules and the tile filter pipeline.
package hexa

import "github.com/staffa-sim/staffa/geom"

// Tile is a place on a grid, in axial coordinates.
type Tile struct {
	Q int32 `json:"q"`
	R int32 `json:"r"`
}

// Pattern is the shape of a grid's tiles.
type Pattern string

// The patterns.
const (
	Hex    Pattern = "hex"
	Square Pattern = "square"
)

// Range is [low, high].
type Range [2]float64

// Layer is the rules for one kind of scatter. Its JSON names are the world file's keys.
type Layer struct {
	Name         string       `json:"name"`
	Meshes       []MeshChoice `json:"meshes"`
	Enabled      bool         `json:"enabled"`
	Pattern      Pattern      `json:"pattern"`
	TileSize     float64      `json:"tile_size"`
	Radius       int          `json:"radius"`
	Biome        Range        `json:"biome"`
	Rotate       bool         `json:"rotate"`
	Scale        Range        `json:"scale"`
	Jitter       Range        `json:"jitter"`
	AlignToSlope bool         `json:"align_to_slope"`
	Altitude     *Range       `json:"altitude"`
	Slope        *Range       `json:"slope"`
	Room         *RoomFilter  `json:"room"`
	Cull         *Range       `json:"cull"`
	Ghosts       bool         `json:"ghosts"`
	CastShadow   bool         `json:"cast_shadow"`
	Regions      []string     `json:"regions"`
}

// NewLayer returns a layer with the default rules and no meshes.
func NewLayer(name string) Layer {
	return Layer{Name: name, Enabled: true, Pattern: Hex, TileSize: 1.5, Radius: 40, Scale: Range{1, 1}, CastShadow: true}
}

// MeshChoice places a mesh on the tiles whose draw falls in [low, high).
type MeshChoice struct {
	Mesh  string `json:"mesh"`
	Range Range  `json:"range"`
}

// Grounding says where under a mesh the ground is measured.
type Grounding string

// The groundings.
const (
	SinglePoint Grounding = "single_point"
	FourPoint   Grounding = "four_point"
	EightPoint  Grounding = "eight_point"
)

// Mesh is what placing a prop needs to know of it.
type Mesh struct {
	Name        string
	Bounds      geom.Box // Round its pivot, before scale and rotation.
	Ground      Grounding
	SinkPercent float64
}

// RoomType tells rooms, corridors and their walls apart.
type RoomType string

// The room types.
const (
	TypeRoom     RoomType = "room"
	TypeCorridor RoomType = "corridor"
	TypeWall     RoomType = "wall"
)

// Room is a rectangle of a floor plan.
type Room struct {
	Type          RoomType   `json:"type"`
	Tags          []string   `json:"tags"`
	Rect          [4]float64 `json:"rect"` // X0, Y0, X1, Y1.
	WallThickness float64    `json:"wall_thickness"`
}

// RoomFilter keeps a layer to parts of the floor plan.
type RoomFilter struct {
	Types        []RoomType `json:"types"`
	Tags         []string   `json:"tags"`
	WallDistance *Range     `json:"wall_distance"`
}

// Ban is an area that holds only ghosts: a circle, a polygon, or a path with a width.
type Ban struct {
	Name    string      `json:"name"`
	Center  geom.Vec2   `json:"center,omitzero"`
	Radius  float64     `json:"radius,omitzero"`
	Polygon []geom.Vec2 `json:"polygon,omitempty"`
	Path    []geom.Vec2 `json:"path,omitempty"`
	Width   float64     `json:"width,omitzero"`
}

// Ground gives heights. It must be pure and safe for concurrent use.
type Ground interface {
	// Heights fills out with the height at each (x, y), or NaN where there is no ground.
	Heights(xs, ys, out []float64)
}

// Biome zones the ground. It must be pure and safe for concurrent use.
type Biome interface {
	// Values fills out with a value in [0, 1] for each (x, y).
	Values(xs, ys, out []float64)
}

// Field is everything that decides a tile. It is read-only once in use.
type Field struct {
	Seed   int64
	Layers []Layer
	Meshes []Mesh // Sorted by name.
	Bans   []Ban  // Those in force at the start.
	Rooms  []Room
	Ground Ground // Nil is level ground at 0.
	Biome  Biome
}

// Instance is the transform of a placed tile's mesh.
type Instance struct {
	Offset   [3]float32 // From the origin of its batch.
	Rotation [4]float32 // A unit quaternion: x, y, z, w.
	Scale    float32
}
