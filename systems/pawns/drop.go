package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/floor"
)

const (
	// dropLift starts a fall a little high, so that it meets the floor that the pawn stands on.
	dropLift = 0.01
	// wallGap keeps a sliding pawn off the wall that it has just met.
	wallGap = 1e-5
	// maxSlides is how many walls a pawn may meet in a tick before it counts as wedged.
	maxSlides = 3
)

func (s *Motion) fall(p pawn) {
	world, from, lift := s.run.World, p.Position, 0.0
	if p.Velocity.Z == 0 {
		lift = dropLift
	}
	before := p.Velocity
	p.Velocity.Z = max(p.Velocity.Z-float64(world.Body.Gravity*s.run.TickSeconds), -world.Body.TerminalSpeed)
	to, on := s.sweep(&p.vicinity, from, lift, &p.Velocity)
	terrain := s.ground.TerrainAt(to.XY())
	if to.Z < terrain && !(from.Z < s.ground.TerrainAt(from.XY())-floor.Reach) {
		to.Z, on = terrain, &floor.TerrainOwner
	}
	switch {
	case on != nil && s.heldBefore(p, on), s.heldBeforeWall(p, to):
		p.Velocity = before
	case on != nil:
		s.place(p, to)
		p.stop()
		p.landedOn, p.landedAt = on, to
	case !check.Within(to, components.MaxCoordinate) || s.ground.InVoid(to):
		p.stop()
		s.events.Emit(p.event(components.PawnFellOut))
	default:
		s.place(p, to)
	}
}

// sweep moves a point for one tick, sliding along walls, and returns where it
// ends and the floor that stopped it, if one did.
func (s *Motion) sweep(near *geom.Vicinity, from geom.Vec3, lift float64, velocity *geom.Vec3) (geom.Vec3, *components.Owner) {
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
