package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// footing reports landings, and pawns that touch collision that is not solid.
type footing struct {
	walls
	stream  *state.Stream
	records *state.Records
	events  *state.Events
}

func (s *footing) Step() {
	for p := range s.pawns.All() {
		wasSunk := p.Sunk
		switch {
		case p.LandedOn != nil:
			s.events.Emit(s.event(components.PawnLanded, p, p.LandedAt, p.LandedOn))
			if !p.HeldForFloor {
				s.stand(p, p.LandedAt, p.LandedOn, s.actors.CellOf(p.LandedOn))
			}
			p.LandedOn = nil
		case p.Held || p.Motion == components.Falling:
			p.Sunk = false
		default:
			if p.KnownIn != s.records.Edition {
				s.findFloor(p)
			}
			s.stand(p, p.Position, p.Floor, p.FloorCell)
		}
		if p.Travel != (geom.Vec3{}) || p.WallsIn != s.stream.Solidity {
			p.WallsIn = s.stream.Solidity
			s.checkWalls(p, wasSunk || p.Sunk)
		}
	}
}

func (s *footing) findFloor(p state.Pawn) {
	if p.Embodied && p.Gait.Planted {
		s.findSupport(p)
		return
	}
	reach := geom.Vec3{Z: floor.Reach}
	hit, owner := s.ground.Cast(&p.Vicinity, p.Position.Add(reach), p.Position.Sub(reach))
	if p.Floor, p.FloorCell, p.KnownIn = nil, (ecs.Entity{}), s.records.Edition; s.ground.IsFloor(&hit) {
		p.Floor, p.FloorCell = owner, s.actors.CellOf(owner)
	}
}

func (s *footing) stand(p state.Pawn, at geom.Vec3, on *components.Owner, cell ecs.Entity) {
	sunk := !cell.IsZero() && s.cells.Get(cell).Shown != components.ShowFull
	if sunk && !p.Sunk {
		s.events.Emit(s.event(components.FellThrough, p, at, on))
	}
	p.Sunk = sunk
}

// event gives a landing its margin: the seconds for which the floor has been solid, or -1 if it is not.
func (s *footing) event(kind components.EventKind, p state.Pawn, at geom.Vec3, on *components.Owner) components.Event {
	event, margin := p.Event(kind), math.Inf(1)
	event.Position, event.Actor, event.Cell = at, on.Actor, s.run.World.Level.Grid.CellAt(at)
	if cell := s.actors.CellOf(on); !cell.IsZero() {
		c := s.cells.Get(cell)
		if event.Cell, margin = c.Info.ID, -1; c.Shown == components.ShowFull {
			margin = s.run.SecondsSince(c.SolidSince)
		}
	}
	if kind == components.PawnLanded {
		event.Value = margin
	}
	return event
}
