package console

import (
	"context"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/worldgen"
)

var teleportWord = newWord(
	"vp.TeleportToCell", "CELL", "Teleports to a perch in a cell, or else to its centre.", parseTeleportToCell,
)

func parseTeleportToCell(a *wire.Arguments) action {
	cells := a.Cells()
	return silently(func(ctx context.Context, s *Session) error {
		to, found := perchIn(ctx, s.World(), cells)
		if err := ctx.Err(); err != nil {
			return err
		}
		if !found {
			to = centreOf(s.World().Level, cells)
		}
		return s.Do(components.Teleport{Pawn: s.Pawn(), To: to})
	})
}

// perchIn draws perches at random first, which in a huge level is far quicker than visiting them all.
func perchIn(ctx context.Context, world *worldgen.World, cells components.Cells) (geom.Vec3, bool) {
	const draws = 2000
	inside := func(perch worldgen.Perch) bool { return cells.Has(world.Level.Grid.CellAt(perch.Point)) }
	for key := range uint64(draws) {
		perch, ok := world.DrawPerch(draw.Mix(key))
		if !ok {
			break
		}
		if inside(perch) {
			return perch.Point, true
		}
	}
	for perch := range world.Perches() {
		if inside(perch) || ctx.Err() != nil {
			return perch.Point, true
		}
	}
	return geom.Vec3{}, false
}

// centreOf takes a slice, which has no edges, to be as wide as the level.
func centreOf(level *components.Level, cells components.Cells) geom.Vec3 {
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
	return box.Center()
}
