package console

import (
	"context"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/wire"
)

var teleportWord = newWord(
	"vp.TeleportToCell", "CELL", "Teleports to a floor in a cell, or else to its centre.", parseTeleportToCell,
)

func parseTeleportToCell(a *wire.Arguments) action {
	cells := a.Cells()
	return silently(func(ctx context.Context, s *Session) error {
		const margin = 1e-6 // The far sides of a cell belong to its neighbours.
		box := boxOf(s.World().Level, cells)
		inside := geom.Box{Min: box.Min, Max: box.Max.Sub(geom.Vec3{X: margin, Y: margin, Z: margin})}
		to, found := s.World().StartIn(inside)
		if err := ctx.Err(); err != nil {
			return err
		}
		if !found {
			to = box.Center()
		}
		return s.Do(components.Teleport{Pawn: s.Pawn(), To: to})
	})
}

// boxOf takes a slice, which has no edges, to be as wide as the level.
func boxOf(level *components.Level, cells components.Cells) geom.Box {
	box := level.Grid.Box(cells.ID)
	if cells.Slice || level.Grid.Width == 0 {
		var across geom.Box
		if !level.Bounds.Empty() {
			across = level.Bounds
		}
		box.Min.X = across.Min.X
		box.Min.Y = across.Min.Y
		box.Max.X = across.Max.X
		box.Max.Y = across.Max.Y
	}
	return box
}
