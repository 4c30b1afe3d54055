package pawns

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

// Motion carries out WalkTo, and drives the bodies that run, jump and fall.
type Motion struct {
	placer
	pawns    index
	activity *Activity
	ground   *floor.Ground
	contacts contacts
}

// NewMotion finds its resources in a store.
func NewMotion(store *ecs.World) *Motion {
	return &Motion{
		placer:   newPlacer(store),
		pawns:    newIndex(store),
		activity: ecs.GetResource[Activity](store),
		ground:   ecs.GetResource[floor.Ground](store),
		contacts: newContacts(store),
	}
}

// Step runs it.
func (s *Motion) Step() {
	s.activity.Moving = false
	for p := range s.pawns.all() {
		if p.hasPace() {
			s.expirePace(p)
		}
		amongAnimated := s.contacts.isAmongAnimated(p)
		if amongAnimated {
			p.floorVersion = 0
		}
		mayBeCarried := amongAnimated && p.embodied
		switch {
		case p.HeldForFloor && amongAnimated:
			s.rideHeld(p)
		case p.Held:
		case p.Motion == components.Still && !mayBeCarried:
		case p.embodied:
			s.drive(p)
		case p.Motion == components.Walking:
			s.walk(p)
		}
		if p.Motion != components.Still || p.hasPace() || amongAnimated {
			s.activity.Moving = true
		}
	}
}

// walk goes straight for the target, through anything in the way.
func (s *Motion) walk(p pawn) {
	body := &s.run.World.Body
	way := p.Target.Sub(p.Position)
	seconds := max(way.XY().Length()/body.WalkSpeed, math.Abs(way.Z)/body.ClimbSpeed)
	// The margin keeps rounding from adding a tick to a walk of a whole number of them.
	if seconds <= s.run.TickSeconds+1e-9 {
		s.place(p, p.Target)
		p.stop()
		s.events.Emit(p.event(components.PawnArrived))
		return
	}
	p.Velocity = way.Scale(1 / seconds)
	s.place(p, p.Position.Add(p.Velocity.Scale(s.run.TickSeconds)))
}

// drive moves a body by one tick, unless the guard holds it in place of that move.
func (s *Motion) drive(p pawn) {
	carried := s.contacts.carriedBy(p)
	next, landed := s.nextState(p, carried)
	if s.hasFallenOut(&next) {
		p.stop()
		s.events.Emit(p.event(components.PawnFellOut))
		return
	}
	if landed && s.heldBefore(p, s.ground.Owner(next.On)) || s.heldBeforeWall(p, next.Feet) {
		return
	}

	if next.Feet != p.Position {
		s.place(p, next.Feet)
	}
	p.movement = next.Movement
	p.Velocity = next.Velocity
	p.floorVersion = 0
	switch {
	case next.Airborne:
		p.Motion = components.Falling
	case next.Wish == geom.Vec2{}:
		p.Motion = components.Still
		p.Velocity = geom.Vec3{}
	default:
		p.Motion = components.Running
		if next.Stepped {
			s.contacts.noteFloor(p, s.ground.Owner(next.On))
		}
	}
	if carried != (geom.Vec3{}) {
		p.Velocity = p.Velocity.Add(carried.Scale(1 / s.run.TickSeconds))
	}
	if landed {
		p.landedOn = s.ground.Owner(next.On)
		p.landedAt = next.Feet
		p.dropped = false
	}
}

func (s *Motion) nextState(p pawn, carried geom.Vec3) (next mover.State, landed bool) {
	world, seconds := s.run.World, s.run.TickSeconds
	noLevel := world.Level.Bounds.Empty()
	if noLevel && !s.ground.HasTerrain() && !p.dropped {
		// With nothing at all to stand on, a pawn keeps its height unless it is dropped.
		wish := p.movement.Wish
		feet := p.Position.Add(wish.Scale(seconds).WithZ(0))
		return mover.State{Feet: feet, Movement: mover.Movement{Wish: wish}, Velocity: wish.WithZ(0)}, false
	}
	next = mover.State{Feet: p.Position, Movement: p.movement}
	if noLevel && !next.Planted && !next.Airborne {
		// There is nothing under the terrain to stand on.
		if z := s.ground.TerrainAt(next.Feet.XY()); z > next.Feet.Z {
			next.Feet.Z = z
		}
	}
	m := s.contacts.moverOf(p)
	landed = m.StepCarried(&next, carried, seconds)
	if !landed || !p.dropped {
		return next, landed
	}
	// A script drops a pawn whose feet are past a ledge, and means it to fall.
	if pastEdge, slips := m.SlipOff(next.Feet); slips {
		return mover.State{Feet: pastEdge, Movement: p.movement, Velocity: p.Velocity}, false
	}
	next.Wish = geom.Vec2{}
	return next, true
}

func (s *Motion) hasFallenOut(body *mover.State) bool {
	if !check.Within(body.Feet, components.MaxCoordinate) {
		return true
	}
	return body.Airborne && body.Rise < 0 && s.ground.InVoid(body.Feet)
}

// heldBefore holds a pawn, if the guard is on, just short of collision that is late.
func (s *Motion) heldBefore(p pawn, owner *components.Owner) bool {
	if !s.run.Settings.HoldForFloor {
		return false
	}
	late := &s.contacts.late
	c := s.contacts.cellOf(owner)
	if c == nil || !late.isLate(c) {
		return false
	}
	late.holdFor(p, c)
	return true
}

// heldBeforeWall does the same for the first late wall or ceiling on the way to a point.
func (s *Motion) heldBeforeWall(p pawn, to geom.Vec3) bool {
	if !s.run.Settings.HoldForFloor {
		return false
	}
	wall, met := s.contacts.firstWall(p, p.Position, to, s.contacts.late.isLate)
	return met && s.heldBefore(p, s.ground.Owner(wall.Placement))
}
