package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// placer sets a pawn's position, for the motion system and for commands alike.
type placer struct {
	run    *resource.Run
	events *resource.Events
	stream *streaming.Stream
}

func newPlacer(store *ecs.World) placer {
	return placer{
		run:    ecs.GetResource[resource.Run](store),
		events: ecs.GetResource[resource.Events](store),
		stream: ecs.GetResource[streaming.Stream](store),
	}
}

// place puts a pawn somewhere. Its cell follows once it is past the border by the hysteresis distance.
func (s *placer) place(p pawn, position geom.Vec3) {
	p.unchecked = p.unchecked.Add(position.Sub(p.Position))
	p.Position = position
	p.floorVersion = 0
	p.shut = false
	s.stream.CheckPawns = true

	grid := s.run.World.Level.Grid
	if now := grid.CellAt(position); now != p.Cell {
		old := grid.Box(p.Cell).Grow(s.run.Settings.HysteresisDistance)
		s.enter(p, components.CellID{
			X: sticky(p.Cell.X, now.X, position.X, old.Min.X, old.Max.X),
			Y: sticky(p.Cell.Y, now.Y, position.Y, old.Min.Y, old.Max.Y),
			Z: sticky(p.Cell.Z, now.Z, position.Z, old.Min.Z, old.Max.Z),
		})
	}
	s.events.Emit(p.event(components.PawnMoved))
}

// sticky keeps the old index of a cell while a coordinate stays within [low, high).
func sticky(old, now int32, coordinate, low, high float64) int32 {
	if coordinate >= low && coordinate < high {
		return old
	}
	return now
}

func (s *placer) enter(p pawn, id components.CellID) {
	if id == p.Cell {
		return
	}
	if new(band.OffsetOf(id, p.Cell)).Farthest() > band.LongJump {
		s.stream.PawnJumped()
	}
	p.Cell = id
	p.displacedIn = s.stream.Updates
}
