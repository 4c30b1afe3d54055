package trial

import (
	"iter"
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
)

// WorldWith copies a world, all but its heavy parts, and changes the copy.
func WorldWith(world *worldgen.World, change func(*components.World)) *worldgen.World {
	outer := *world
	outer.World = new(*world.World)
	change(outer.World)
	return &outer
}

// TicksIn is the nearest number of ticks to a time.
func TicksIn(world *worldgen.World, seconds float64) int64 {
	return int64(math.Round(seconds * float64(world.TickRate)))
}

// InBand reports whether a cell lies in a band round another.
func InBand(id, center components.CellID, band components.Band) bool {
	x, y, z := int(id.X-center.X), int(id.Y-center.Y), int(id.Z-center.Z)
	return z >= -band.Below && z <= band.Above && max(x, -x, y, -y) <= band.Around
}

// IsNextTo reports whether a cell, or any that it spans, is at most one cell from another.
func IsNextTo(level *components.Level, id, other components.CellID) bool {
	if i, authored := level.FindCell(id); authored {
		id = level.Cells[i].Nearest(other)
	}
	return InBand(id, other, components.Band{Below: 1, Above: 1, Around: 1})
}

// CellsInBand yields the indices of a band's cells. It leaps over the rest, so its cost does not grow with the level.
func CellsInBand(level *components.Level, center components.CellID, band components.Band) iter.Seq[int] {
	around := int32(band.Around)
	low := components.CellID{X: center.X - around, Y: center.Y - around, Z: center.Z - int32(band.Below)}
	return func(yield func(int) bool) {
		i, _ := level.FindCell(low)
		for i < len(level.Cells) && level.Cells[i].ID.Z <= center.Z+int32(band.Above) {
			switch id := level.Cells[i].ID; {
			case id.Y > center.Y+around:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: low.Y, Z: id.Z + 1})
			case id.Y < low.Y || id.X < low.X:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: max(id.Y, low.Y), Z: id.Z})
			case id.X > center.X+around:
				i, _ = level.FindCell(components.CellID{X: low.X, Y: id.Y + 1, Z: id.Z})
			case !yield(i):
				return
			default:
				i++
			}
		}
	}
}
