package finding

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// hundredths spells a number with at most two decimals.
func hundredths(value float64) string {
	digits := strconv.FormatFloat(value, 'f', 2, 64)
	digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	if digits == "-0" {
		return "0"
	}
	return digits
}

// Seconds words a time to the hundredth.
func Seconds(seconds float64) string { return hundredths(seconds) + " s" }

// Point spells a position as a world file does, to the centimetre. For a reader, use [Coordinates].
func Point(p geom.Vec3) string {
	return fmt.Sprintf("[%s,%s,%s]", hundredths(p.X), hundredths(p.Y), hundredths(p.Z))
}

// Coordinates words a position with its axes named.
func Coordinates(p geom.Vec3) string {
	return fmt.Sprintf("x = %s, y = %s, z = %s m", hundredths(p.X), hundredths(p.Y), hundredths(p.Z))
}

// Extent words the space that a cell covers.
func Extent(grid components.Grid, cell components.CellID) string {
	box := grid.Box(cell)
	heights := fmt.Sprintf("z = %s to %s m", hundredths(box.Min.Z), hundredths(box.Max.Z))
	if grid.Width == 0 {
		return heights
	}
	return fmt.Sprintf("x = %s to %s, y = %s to %s, %s",
		hundredths(box.Min.X), hundredths(box.Max.X), hundredths(box.Min.Y), hundredths(box.Max.Y), heights)
}

// CellName words a cell by its id and its extent.
func CellName(grid components.Grid, cell components.CellID) string {
	return fmt.Sprintf("cell %v (%s)", cell, Extent(grid, cell))
}
