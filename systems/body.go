package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/kernel/state"
	"github.com/staffa-sim/staffa/internal/mover"
)

// drive carries out Run and Jump.
func (s *motion) drive(p state.Pawn) {
	body, world := mover.State{Feet: p.Position, Gait: p.Gait}, s.run.World
	landed := false
	if world.Terrain == nil && world.Level.Bounds.Empty() {
		// With nothing at all to stand on, a pawn keeps its height.
		body = mover.State{Feet: p.Position.Add(p.Gait.Wish.Scale(s.run.TickSeconds).WithZ(0)), Gait: mover.Gait{Wish: p.Gait.Wish}, Velocity: p.Gait.Wish.WithZ(0)}
	} else {
		if world.Level.Bounds.Empty() && !body.Planted && !body.Airborne {
			// Such a world starts at the origin, and there is nothing under its terrain to stand on.
			if z := s.ground.TerrainAt(body.Feet.XY()); z > body.Feet.Z {
				body.Feet.Z = z
			}
		}
		landed = s.pawns.Mover(p).Step(&body, s.run.TickSeconds)
	}
	if !state.Inside(body.Feet, components.MaxCoordinate) || body.Airborne && body.Rise < 0 && s.ground.InVoid(body.Feet) {
		p.Stop()
		s.events.Emit(p.Event(components.PawnFellOut))
		return
	}
	if landed && s.guarded(p, s.ground.Owner(body.On)) || s.blocked(p, body.Feet) {
		return
	}
	if body.Feet != p.Position {
		s.pawns.Place(p, body.Feet)
	}
	p.Gait, p.Velocity, p.KnownIn = body.Gait, body.Velocity, 0
	switch {
	case body.Airborne:
		p.Motion = components.Falling
	case body.Wish == geom.Vec2{}:
		p.Motion, p.Velocity = components.Still, geom.Vec3{}
	default:
		if p.Motion = components.Running; body.Stepped {
			p.Floor, p.KnownIn = s.ground.Owner(body.On), s.records.Edition
			p.FloorCell = s.actors.CellOf(p.Floor)
		}
	}
	if landed {
		p.LandedOn, p.LandedAt = s.ground.Owner(body.On), body.Feet
	}
}

// findSupport finds what a body stands on. If that has gone or moved, the body stirs.
func (s *footing) findSupport(p state.Pawn) {
	p.Floor, p.FloorCell, p.KnownIn = nil, ecs.Entity{}, s.records.Edition
	if on, found := s.pawns.Mover(p).Support(&mover.State{Feet: p.Position}); found {
		p.Floor = s.ground.Owner(on)
		p.FloorCell = s.actors.CellOf(p.Floor)
	} else {
		p.Motion, s.pawns.Moving = components.Running, true
	}
}
