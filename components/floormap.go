package components

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// FloorMap says where one cell's collision may be, with no geometry. It marks every voxel
// that one of its floors, walls or ceilings touches. The guard judges by it.
type FloorMap struct {
	// Step is a voxel's width in metres. It is half as high. Voxels count from world zero.
	Step   float64
	Bricks []Brick // Sorted by [CellID.Compare] of their places.
	// Actors are the bounds of each actor's collision in the cell, parallel to CellInfo.Actors, and Bounds is round them all.
	// With no Actors the map is not used, and the cell's whole bounds count as collision.
	Actors []geom.Box
	Bounds geom.Box
}

// Brick is four voxels each way. Voxel (x, y, z) of it is bit x + 4y + 16z.
type Brick struct {
	At   CellID // In bricks.
	Bits uint64
}

// VoxelAt returns the voxel that holds a point.
func (m *FloorMap) VoxelAt(p geom.Vec3) CellID {
	return CellID{geom.FloorToInt(p.X / m.Step), geom.FloorToInt(p.Y / m.Step), geom.FloorToInt(2 * p.Z / m.Step)}
}

// Touches reports whether collision may be in a box.
func (m *FloorMap) Touches(box geom.Box) bool {
	if len(m.Bricks) == 0 {
		return false
	}
	low, high := m.VoxelAt(box.Min), m.VoxelAt(box.Max)
	first, _ := slices.BinarySearchFunc(m.Bricks, low.Z>>2, func(b Brick, z int32) int { return cmp.Compare(b.At.Z, z) })
	for _, b := range m.Bricks[first:] {
		switch {
		case b.At.Z > high.Z>>2:
			return false
		case b.At.X < low.X>>2 || b.At.X > high.X>>2 || b.At.Y < low.Y>>2 || b.At.Y > high.Y>>2:
		case b.Bits&(spread(b.At.X, low.X, high.X, 1)*spread(b.At.Y, low.Y, high.Y, 4)*spread(b.At.Z, low.Z, high.Z, 16)) != 0:
			return true
		}
	}
	return false
}

// spread has a bit, stride apart, for each of a brick's four voxels along an axis that is in a range.
// The product of three is the mask of a box.
func spread(brick, low, high, stride int32) (bits uint64) {
	for i := max(low-4*brick, 0); i <= min(high-4*brick, 3); i++ {
		bits |= 1 << (i * stride)
	}
	return bits
}
