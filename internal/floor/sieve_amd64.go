//go:build !noasm

package floor

import "github.com/staffa-sim/staffa/internal/simd"

var hasSieve = simd.Active() >= simd.AVX2

// sift has a bit for each face that it cannot rule out. It reads only the blocks whose bounds are within reach.
//
//go:noescape
func sift(bounds *laneBoxes, blocks *sieveBlock, query *sieveQuery) uint64
