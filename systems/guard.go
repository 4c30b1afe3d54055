package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/core/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

const (
	// notice is the seconds, beyond the next tick, for which the guard looks ahead: a game's frame at 20 a second.
	notice = 0.05
	// bodyRadius is how far to the side of its feet a character may touch a floor, unless pawn.radius is more.
	bodyRadius = 0.5
	// clearance is how far a pawn may stray before the guard looks at the cells again.
	clearance = 4
)

// guard holds a pawn that is about to touch a floor that is not solid, until it is.
// It goes by the floor maps alone, so it acts alike with and without the level's geometry.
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
			waits = s.review(p, way, on)
		}
		// A fall of the kernel's has the geometry, and motion holds it at the very floor.
		if on && p.Motion != components.Falling {
			waits = s.look(p, way) || waits
		}
		if p.Held && !waits {
			s.events.Emit(p.Release(s.run))
			s.stream.PawnsStirred = true // Its claims may go.
		}
	}
}

// wayOf is a box round all that a pawn may touch before its game can be told to stop.
func (s *guard) wayOf(p state.Pawn) geom.Box {
	seconds := s.run.TickSeconds + notice
	ahead, sag := p.Velocity.Scale(seconds), float64(s.run.World.Body.Gravity*seconds*seconds)
	if p.Motion == components.Still && p.Stride.Dot(p.Stride) > ahead.Dot(ahead) {
		ahead = p.Stride.Scale(1.25) // Its game moves it further than it says.
	}
	span := func(at, ahead, behind, beyond float64) (low, high float64) {
		if ahead < 0 {
			return at + ahead - behind, at + beyond
		}
		return at - behind, at + ahead + beyond
	}
	var way geom.Box
	side := max(bodyRadius, s.run.World.Body.Radius)
	way.Min.X, way.Max.X = span(p.Position.X, ahead.X, side, side)
	way.Min.Y, way.Max.Y = span(p.Position.Y, ahead.Y, side, side)
	way.Min.Z, way.Max.Z = span(p.Position.Z, ahead.Z, floor.Reach+sag, max(floor.Reach, side))
	return way
}

// review drops the claims on floors that a pawn has left, and reports whether it waits for one of the others.
func (s *guard) review(p state.Pawn, way geom.Box, on bool) (waits bool) {
	s.stream.Disclaim(func(claim state.Claim) bool {
		if claim.Pawn != p.Name {
			return false
		}
		c := s.cells.Find(claim.Cell)
		needed := on && c != nil && (p.Held && p.Motion == components.Falling || s.guard.HasFloor(c, way))
		waits = waits || needed && s.guard.Late(c)
		return !needed
	})
	return waits
}

// look holds a pawn for each late floor on its way.
func (s *guard) look(p state.Pawn, way geom.Box) (waits bool) {
	if p.ClearIn == s.stream.Solidity && p.Clear.Contains(way.Min) && p.Clear.Contains(way.Max) {
		return false
	}
	p.Clear, p.ClearIn = way.Grow(clearance), s.stream.Solidity
	s.guard.Near(p.Clear, func(c *state.Cell) {
		if c.Shown == components.ShowFull || !s.guard.HasFloor(c, p.Clear) {
			return
		}
		if p.ClearIn = 0; s.guard.Late(c) && s.guard.HasFloor(c, way) {
			s.guard.Hold(p, c)
			waits = true
		}
	})
	return waits
}
