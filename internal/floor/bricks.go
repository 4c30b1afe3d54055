package floor

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// brickSet gathers up to maxBricks bricks. It is a hash table of a fixed size, which is several times quicker than a map.
type brickSet struct {
	bricks []components.Brick
	slots  [4 * maxBricks]uint16 // One more than an index into bricks, or 0.
}

func (s *brickSet) clear() {
	s.bricks = s.bricks[:0]
	clear(s.slots[:])
}

// mark sets some of a brick's voxels, unless it is new and the set is full.
func (s *brickSet) mark(at components.CellID, bits uint64) (fits bool) {
	hash := uint32(at.X)*0x9e3779b1 + uint32(at.Y)*0x85ebca77 + uint32(at.Z)*0xc2b2ae3d
	for probe := hash >> 16; ; probe++ {
		slot := &s.slots[probe%uint32(len(s.slots))]
		switch {
		case *slot == 0 && len(s.bricks) == maxBricks:
			return false
		case *slot == 0:
			s.bricks = append(s.bricks, components.Brick{At: at, Bits: bits})
			*slot = uint16(len(s.bricks))
			return true
		case s.bricks[*slot-1].At == at:
			s.bricks[*slot-1].Bits |= bits
			return true
		}
	}
}

// sorted returns a copy of the bricks, or nil if there are none.
func (s *brickSet) sorted() []components.Brick {
	bricks := append([]components.Brick(nil), s.bricks...)
	slices.SortFunc(bricks, func(a, b components.Brick) int { return a.At.Compare(b.At) })
	return bricks
}
