package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

const (
	// dropLift starts a fall a little high, so that it meets the floor that the pawn stands on.
	dropLift = 0.01
	// wallGap keeps a sliding pawn off the wall that it has just met.
	wallGap = 1e-5
	// maxSlides is how many walls a pawn may meet in a tick before it counts as wedged.
	maxSlides = 3
)

// motion carries out WalkTo and Drop, and drives the bodies.
type motion struct {
	walls
	records *state.Records
	events  *state.Events
}

func (s *motion) Step() {
	s.pawns.Moving = false
	for p := range s.pawns.All() {
		if p.Pace != (state.Pace{}) {
			s.pawns.Coast(p)
		}
		switch {
		case p.Held || p.Motion == components.Still:
		case p.Embodied:
			s.drive(p)
		case p.Motion == components.Walking:
			s.walk(p)
		case p.Motion == components.Falling:
			s.fall(p)
		}
		s.pawns.Moving = s.pawns.Moving || p.Motion != components.Still || p.Pace != state.Pace{}
	}
}

func (s *motion) walk(p state.Pawn) {
	body, way := &s.run.World.Body, p.Target.Sub(p.Position)
	seconds := max(way.XY().Length()/body.WalkSpeed, math.Abs(way.Z)/body.ClimbSpeed)
	// The margin keeps rounding from adding a tick to a walk of a whole number of them.
	if seconds <= s.run.TickSeconds+1e-9 {
		s.pawns.Place(p, p.Target)
		p.Stop()
		s.events.Emit(p.Event(components.PawnArrived))
		return
	}
	p.Velocity = way.Scale(1 / seconds)
	s.pawns.Place(p, p.Position.Add(p.Velocity.Scale(s.run.TickSeconds)))
}

func (s *motion) fall(p state.Pawn) {
	world, from, lift := s.run.World, p.Position, 0.0
	if p.Velocity.Z == 0 {
		lift = dropLift
	}
	before := p.Velocity
	p.Velocity.Z = max(p.Velocity.Z-float64(world.Body.Gravity*s.run.TickSeconds), -world.Body.TerminalSpeed)
	to, on := s.sweep(&p.Vicinity, from, lift, &p.Velocity)
	terrain := s.ground.TerrainAt(to.XY())
	if to.Z < terrain && !(from.Z < s.ground.TerrainAt(from.XY())-floor.Reach) {
		to.Z, on = terrain, &floor.TerrainOwner
	}
	switch {
	case on != nil && s.guarded(p, on), s.blocked(p, to):
		p.Velocity = before
	case on != nil:
		s.pawns.Place(p, to)
		p.Stop()
		p.LandedOn, p.LandedAt = on, to
	case !state.Inside(to, components.MaxCoordinate) || s.ground.InVoid(to):
		p.Stop()
		s.events.Emit(p.Event(components.PawnFellOut))
	default:
		s.pawns.Place(p, to)
	}
}

// guarded holds a pawn just short of collision that is late.
func (s *motion) guarded(p state.Pawn, on *components.Owner) bool {
	if cell := s.actors.CellOf(on); s.run.Settings.HoldForFloor && !cell.IsZero() && s.guard.Late(s.cells.Get(cell)) {
		s.guard.Hold(p, s.cells.Get(cell))
	}
	return p.Held
}

// sweep moves a point for one tick, sliding along walls, and returns where it
// ends and the floor that stopped it, if one did.
func (s *motion) sweep(near *geom.Vicinity, from geom.Vec3, lift float64, velocity *geom.Vec3) (geom.Vec3, *components.Owner) {
	seconds := s.run.TickSeconds
	to := from.Add(velocity.Scale(seconds))
	from.Z += lift
	var lastWall geom.Vec3
	for slides := 0; ; slides++ {
		hit, owner := s.ground.Cast(near, from, to)
		if owner == nil {
			return to, nil
		}
		wall := hit.Normal
		if wall.Dot(to.Sub(from)) > 0 {
			wall = wall.Scale(-1)
		}
		if s.ground.Holds(wall.Z) || slides == maxSlides {
			return hit.Point, owner
		}
		*velocity = velocity.Sub(wall.Scale(velocity.Dot(wall)))
		if velocity.Dot(lastWall) < 0 {
			// Between two walls the only way is along their crease, and a shallow one is a floor.
			crease := wall.Cross(lastWall).Unit()
			if s.ground.Holds(crease.XY().Length()) {
				return hit.Point, owner
			}
			*velocity = crease.Scale(velocity.Dot(crease))
		}
		lastWall, seconds = wall, float64(seconds*(1-hit.Share))
		from = hit.Point.Add(wall.Scale(wallGap))
		to = from.Add(velocity.Scale(seconds))
	}
}
