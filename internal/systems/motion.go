package systems

import (
	"errors"
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	// dropLift starts a fall a little high, so that it meets the floor that the pawn stands on.
	dropLift = 0.01
	// wallGap keeps a sliding pawn off the wall that it has just met.
	wallGap = 1e-5
	// maxSlides is how many walls a pawn may meet in a tick before it counts as wedged.
	maxSlides = 3
)

func (s *Sim) walkTo(c components.WalkTo) error {
	_, body, err := s.commandedPawn(c.Pawn, checkPosition(c.To))
	if err == nil {
		body.Motion, body.Target, body.Velocity = components.Walking, c.To, geom.Vec3{}
	}
	return err
}

func (s *Sim) drop(c components.Drop) error {
	_, body, err := s.commandedPawn(c.Pawn, checkVelocity(c.Velocity.WithZ(0)))
	if err != nil {
		return err
	}
	if s.world.Floors == nil && !s.world.Level.Bounds.Empty() {
		return errors.New("this world was opened without its floors, so a pawn cannot fall; open it with its geometry, or move the pawn yourself")
	}
	var descent float64
	if body.Motion == components.Falling {
		descent = body.Velocity.Z
	}
	body.Motion, body.Target, body.Velocity = components.Falling, geom.Vec3{}, c.Velocity.WithZ(descent)
	return nil
}

// stop ends a walk or a fall. A velocity that a game declared stays.
func stop(body *components.Pawn) {
	if body.Motion != components.Still {
		body.Motion, body.Target, body.Velocity = components.Still, geom.Vec3{}, geom.Vec3{}
	}
}

// movePawns carries out WalkTo and Drop.
func (s *Sim) movePawns() {
	for _, p := range s.pawns {
		switch body := s.body(p); {
		case body.Held:
		case body.Motion == components.Walking:
			s.walk(p, body)
		case body.Motion == components.Falling:
			s.fall(p, body)
		}
	}
}

func (s *Sim) walk(p *pawn, body *components.Pawn) {
	way := body.Target.Sub(body.Position)
	seconds := max(way.XY().Length()/s.world.Body.WalkSpeed, math.Abs(way.Z)/s.world.Body.ClimbSpeed)
	// The margin keeps rounding from adding a tick to a walk of a whole number of them.
	if seconds <= s.ground.tickSeconds+1e-9 {
		s.place(p, body, body.Target)
		stop(body)
		s.events.emit(pawnEvent(components.PawnArrived, p, body))
		return
	}
	body.Velocity = way.Scale(1 / seconds)
	s.place(p, body, body.Position.Add(body.Velocity.Scale(s.ground.tickSeconds)))
}

func (s *Sim) fall(p *pawn, body *components.Pawn) {
	g, from := &s.ground, body.Position
	lift := 0.0
	if body.Velocity.Z == 0 {
		lift = dropLift
	}
	body.Velocity.Z = max(body.Velocity.Z-float64(s.world.Body.Gravity*g.tickSeconds), -s.world.Body.TerminalSpeed)
	to, floor := g.sweep(&p.vicinity, from, lift, &body.Velocity)
	terrain := g.terrainHeight(to)
	if to.Z < terrain && !(from.Z < g.terrainHeight(from)-footReach) {
		to.Z, floor = terrain, &terrainOwner
	}
	switch {
	case floor != nil:
		s.place(p, body, to)
		stop(body)
		p.landedOn = floor
	case !inside(to, components.MaxCoordinate) || to.Z < g.void && !(to.Z >= terrain):
		stop(body)
		s.events.emit(pawnEvent(components.PawnFellOut, p, body))
	default:
		s.place(p, body, to)
	}
}

// sweep moves a point for one tick, sliding along walls, and returns where it
// ends and the floor that stopped it, if one did.
func (g *ground) sweep(near *geom.Vicinity, from geom.Vec3, lift float64, velocity *geom.Vec3) (geom.Vec3, *components.Owner) {
	seconds := g.tickSeconds
	to := from.Add(velocity.Scale(seconds))
	from.Z += lift
	var lastWall geom.Vec3
	for slides := 0; ; slides++ {
		hit, owner := g.cast(near, from, to)
		if owner == nil {
			return to, nil
		}
		wall := hit.Normal
		if wall.Dot(to.Sub(from)) > 0 {
			wall = wall.Scale(-1)
		}
		if wall.Z >= g.walkable || slides == maxSlides {
			return hit.Point, owner
		}
		*velocity = velocity.Sub(wall.Scale(velocity.Dot(wall)))
		if velocity.Dot(lastWall) < 0 {
			// Between two walls the only way is along their crease, and a shallow one is a floor.
			crease := wall.Cross(lastWall).Unit()
			if crease.XY().Length() >= g.walkable {
				return hit.Point, owner
			}
			*velocity = crease.Scale(velocity.Dot(crease))
		}
		lastWall, seconds = wall, float64(seconds*(1-hit.Share))
		from = hit.Point.Add(wall.Scale(wallGap))
		to = from.Add(velocity.Scale(seconds))
	}
}
