package samples

import "fmt"

// Max is the most samples of one grid.
const Max = 16385 * 16385

// BestPacking is the most bytes that one byte of a compressed file is believed to stand for.
const BestPacking = 1 << 15

// CheckSize refuses a grid that has no area, or is past the limit.
func CheckSize(width, height int64) error {
	if width < 2 || height < 2 {
		return fmt.Errorf("a heightmap of %d × %d samples has no area; it needs at least 2 × 2", width, height)
	}
	if width > Max/height {
		return fmt.Errorf("%d × %d samples are past the limit of 16385 × 16385 in all; crop the heightmap or scale it down", width, height)
	}
	return nil
}
