package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Guard holds a pawn that is about to touch collision that is not solid, until it is.
// It also pins that cell, which keeps it Full whatever the bands say, until the pawn has left its collision.
// It goes by the cells' maps alone, so it acts alike with and without the level's geometry.
type Guard struct {
	lateCells
	pawns index
	shape *mover.Shape
}

// NewGuard finds its resources in a store.
func NewGuard(store *ecs.World) *Guard {
	return &Guard{lateCells: newLateCells(store), pawns: newIndex(store), shape: ecs.GetResource[mover.Shape](store)}
}

// Step runs it.
func (s *Guard) Step() {
	s.stream.CheckPawns = false
	on := s.run.Settings.HoldForFloor
	if !on && len(s.stream.Pins) == 0 {
		return
	}
	for p := range s.pawns.all() {
		if p.Held && !p.HeldForFloor {
			continue // Its teleport holds it.
		}
		reach := s.reachOf(p)
		waits := false
		if len(s.stream.Pins) > 0 {
			waits = s.dropStalePins(p, &reach)
		}
		// Motion simulates a fall, and itself stops the pawn just short of a late surface.
		if on && p.Motion != components.Falling {
			waits = s.holdForLateCells(p, &reach) || waits
		}
		if p.Held && !waits {
			s.events.Emit(p.release(s.run))
			s.stream.CheckPawns = true // Its pins may go.
		}
	}
}

// reachOf is all that a pawn may touch before its game can be told to stop. It may turn, or start to run, climb or jump.
func (s *Guard) reachOf(p pawn) actors.Cylinder {
	body := s.shape
	seconds := floor.LookSeconds(s.run.TickSeconds)
	ahead := p.Velocity.Scale(seconds)
	movedByGame := p.Motion == components.Still // The kernel itself is not moving it.
	if movedByGame && p.lastMove.Dot(p.lastMove) > ahead.Dot(ahead) {
		ahead = p.lastMove.Scale(floor.NextStride) // Its game moves it further than it says.
	}
	radius := body.Radius + max(ahead.XY().Length(), float64(body.WalkSpeed*seconds))
	above := body.Height + max(ahead.Z, float64(max(body.JumpSpeed, body.ClimbSpeed)*seconds))
	below := floor.Reach + max(-ahead.Z, 0) + float64(body.Gravity*seconds*seconds)
	return actors.Cylinder{Middle: p.Position.XY(), Radius: radius, Box: geom.Box{
		Min: p.Position.Sub(geom.Vec3{X: radius, Y: radius, Z: below}),
		Max: p.Position.Add(geom.Vec3{X: radius, Y: radius, Z: above}),
	}}
}

// dropStalePins drops the pins on cells that a pawn has left, and reports whether it waits for one of the others.
func (s *Guard) dropStalePins(p pawn, reach *actors.Cylinder) (waits bool) {
	// Motion has held such a pawn for the very surface that it would touch next.
	heldByMotion := p.Held && p.Motion != components.Still
	s.stream.DropPins(func(pin streaming.Pin) bool {
		if pin.Pawn != p.Name {
			return false
		}
		c := s.cells.Find(pin.Cell)
		needed := s.run.Settings.HoldForFloor && c != nil && (heldByMotion || s.colliders.Touches(c, reach))
		if needed && s.isLate(c) {
			waits = true
		}
		return !needed
	})
	return waits
}

// holdForLateCells holds a pawn for each late cell within its reach, and reports whether there is one.
func (s *Guard) holdForLateCells(p pawn, reach *actors.Cylinder) (waits bool) {
	for _, cell := range s.near(p, &reach.Box) {
		c := s.cells.Get(cell)
		if s.isLate(c) && s.colliders.Touches(c, reach) {
			s.holdFor(p, c)
			waits = true
		}
	}
	return waits
}
