package hexa

import (
	"github.com/staffa-sim/staffa/geom"
)

// Instance is the transform of a placed tile's mesh.
type Instance struct {
	Offset   [3]float32 // From the origin of its batch.
	Rotation [4]float32 // A unit quaternion: x, y, z, w.
	Scale    float32
}

// Position returns where an instance's pivot is, given the origin of its batch.
func (i *Instance) Position(origin geom.Vec3) geom.Vec3 { return origin.Add(geom.Widen(i.Offset)) }

// Quat returns the instance's rotation.
func (i *Instance) Quat() geom.Quat {
	r := i.Rotation
	return geom.Quat{X: float64(r[0]), Y: float64(r[1]), Z: float64(r[2]), W: float64(r[3])}
}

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
	reasons
)

var reasonNames = [reasons]string{"disabled", "removed", "biome", "no_mesh", "banned", "no_ground", "altitude", "slope", "room"}

// String returns the name that reports use, such as "no_mesh".
func (r Reason) String() string { return reasonNames[r] }

// MarshalText writes the reason's name.
func (r Reason) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Rejections counts refused tiles. Its index is a Reason.
type Rejections [reasons]int

// Job asks for some tiles of one layer in a chunk, and receives the answer. Use
// it again, and its slices are reused.
type Job struct {
	Layer   int  // Index into Field.Layers.
	Tiles   Mask // Those to evaluate.
	Removed Mask // Those that stay empty.
	Result
}

// Result is the placed tiles of a Job. Its slices run in parallel, in the order of the spots.
type Result struct {
	// Origin is what the offsets start from. It is the same for any part of a
	// chunk, and is set only if something was placed.
	Origin    geom.Vec3
	Spots     []Spot
	Meshes    []uint16 // Indexes into Field.Meshes.
	Instances []Instance
	Placed    Mask // The same tiles as Spots, ghosts included.
	Ghosts    Mask
	Rejected  Rejections
}
