package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// guard holds a pawn that is about to touch collision that is not solid, until it is.
// It goes by the maps alone, so it acts alike with and without the level's geometry.
type guard struct {
	horizon
	guard  *state.Guard
	pawns  *state.Pawns
	events *state.Events
}

func (s *guard) Step() {
	s.stream.PawnsStirred = false
	on := s.run.Settings.HoldForFloor
	if !on && len(s.stream.Claims) == 0 {
		return
	}
	for p := range s.pawns.All() {
		if p.Held && !p.HeldForFloor {
			continue
		}
		way, waits := s.wayOf(p), false
		if len(s.stream.Claims) > 0 {
			waits = s.review(p, &way, on)
		}
		// A fall of the kernel's has the geometry, and motion holds it at the very surface.
		if on && p.Motion != components.Falling {
			waits = s.look(p, &way) || waits
		}
		if p.Held && !waits {
			s.events.Emit(p.Release(s.run))
			s.stream.PawnsStirred = true // Its claims may go.
		}
	}
}

// wayOf is all that a pawn may touch before its game can be told to stop. It may turn, or start to run, climb or jump.
func (s *guard) wayOf(p state.Pawn) state.Way {
	body, seconds := &s.guard.Shape, floor.LookSeconds(s.run.TickSeconds)
	ahead := p.Velocity.Scale(seconds)
	if p.Motion == components.Still && p.Stride.Dot(p.Stride) > ahead.Dot(ahead) {
		ahead = p.Stride.Scale(floor.NextStride) // Its game moves it further than it says.
	}
	radius := body.Radius + max(ahead.XY().Length(), float64(body.WalkSpeed*seconds))
	above := body.Height + max(ahead.Z, float64(max(body.JumpSpeed, body.ClimbSpeed)*seconds))
	below := floor.Reach + max(-ahead.Z, 0) + float64(body.Gravity*seconds*seconds)
	return state.Way{Middle: p.Position.XY(), Radius: radius, Box: geom.Box{
		Min: p.Position.Sub(geom.Vec3{X: radius, Y: radius, Z: below}),
		Max: p.Position.Add(geom.Vec3{X: radius, Y: radius, Z: above}),
	}}
}

// review drops the claims on cells that a pawn has left, and reports whether it waits for one of the others.
func (s *guard) review(p state.Pawn, way *state.Way, on bool) (waits bool) {
	heldByMotion := p.Held && p.Motion != components.Still
	s.stream.Disclaim(func(claim state.Claim) bool {
		if claim.Pawn != p.Name {
			return false
		}
		c := s.cells.Find(claim.Cell)
		needed := on && c != nil && (heldByMotion || s.guard.InWay(c, way))
		waits = waits || needed && s.guard.Late(c)
		return !needed
	})
	return waits
}

// look holds a pawn for each late cell in its way.
func (s *guard) look(p state.Pawn, way *state.Way) (waits bool) {
	for _, cell := range s.guard.Unsolid(p, &way.Box) {
		c := s.cells.Get(cell)
		if s.guard.Late(c) && s.guard.InWay(c, way) {
			s.guard.Hold(p, c)
			waits = true
		}
	}
	return waits
}
