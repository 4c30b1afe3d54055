package pawns

import (
	"cmp"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/registry"
)

// Saved is the pawns' part of a save.
type Saved struct {
	Pawns []savedPawn `json:"pawns"`
}

type savedPawn struct {
	components.Pawn
	Sunk          bool            `json:"sunk,omitzero"`
	InWall        bool            `json:"in_wall,omitzero"`
	Shut          bool            `json:"shut,omitzero"`
	LastMove      geom.Vec3       `json:"stride,omitzero"`
	Movement      *mover.Movement `json:"gait,omitzero"` // Nil for a point.
	Dropped       bool            `json:"dropped,omitzero"`
	Pace          pace            `json:"pace,omitzero"`
	SendsVelocity bool            `json:"sends_velocity,omitzero"`
	Components    registry.Set    `json:"components,omitempty"`
}

// unknownComponents is the component that keeps, for the next save, those of a saved pawn whose types are not registered.
type unknownComponents struct{ registry.Set }

// Save returns an error if JSON refuses one of a game's components. It still returns all the rest, for a hash.
func (g *Group) Save() (saved Saved, err error) {
	unknowns := ecs.NewMap[unknownComponents](g.store)
	for p := range g.pawns.all() {
		own := g.registry.Encode(p.entity)
		if unknown := unknowns.Get(p.entity); unknown != nil {
			own = registry.Merge(unknown.Set, own)
		}
		err = cmp.Or(err, own.Err(p.Name))
		one := savedPawn{
			Pawn: *p.Pawn, Sunk: p.sunk, InWall: p.inWall, Shut: p.shut, LastMove: p.lastMove,
			Dropped: p.dropped, Pace: p.pace, SendsVelocity: p.sendsVelocity, Components: own,
		}
		if p.embodied {
			one.Movement = new(p.movement)
		}
		saved.Pawns = append(saved.Pawns, one)
	}
	return saved, err
}

// ForHash clears what only a kernel with the geometry knows, and which changes nothing but its reports.
func (s *Saved) ForHash() {
	for i := range s.Pawns {
		p := &s.Pawns[i]
		p.Sunk = false
		p.InWall = false
		p.Shut = false
		p.SendsVelocity = false // Its pace shows it from the next move on, and recorded hashes lack it.
	}
}

// Restore is for a group that has just started. In another level than that of the save, each pawn arrives as if by a teleport,
// and is moved out of any solid that is now round it.
func (g *Group) Restore(saved *Saved, sameLevel bool) {
	for _, one := range saved.Pawns {
		p := g.insert(one.Pawn)
		if one.Movement != nil {
			p.embodied = true
			p.dropped = one.Dropped
			p.movement = *one.Movement
		} else if one.Motion == components.Falling {
			p.fallAt(one.Velocity) // Before version 3, Drop moved a point.
		}
		p.lastMove = one.LastMove
		p.pace = one.Pace
		// An older save does not say, but only a game can have given such a pawn a velocity.
		given := p.Motion == components.Still && p.Velocity != geom.Vec3{} && !p.hasPace()
		p.sendsVelocity = one.SendsVelocity || given
		if sameLevel {
			p.sunk = one.Sunk
			p.inWall = one.InWall
			p.shut = one.Shut
			if p.embodied && g.isInProp(p) {
				g.free(p) // The layers have changed since.
			}
		} else {
			g.arrive(p)
			g.free(p)
		}
		if unknown := g.registry.Attach(p.entity, one.Components); len(unknown) > 0 {
			ecs.NewMap[unknownComponents](g.store).Add(p.entity, unknownComponents{unknown})
		}
	}
}

// Check refuses what [Group.Restore] could not apply.
func (s *Saved) Check(types *registry.Registry) error {
	if len(s.Pawns) > maxPawns {
		return fmt.Errorf("it has %d pawns", len(s.Pawns))
	}
	for i, p := range s.Pawns {
		err := cmp.Or(check.Name(p.Name), check.Position(p.Position), check.Position(p.Target), check.Pitch(p.Pitch), types.Check(p.Components))
		switch {
		case err != nil:
			return fmt.Errorf("pawn %q: %w", p.Name, err)
		case i > 0 && s.Pawns[i-1].Name >= p.Name:
			return fmt.Errorf("pawn %q is out of order", p.Name)
		case !check.IsCell(p.Cell) || p.HeldForFloor && !p.Held || !p.possibleMotion():
			return fmt.Errorf("pawn %q has an impossible cell or motion", p.Name)
		}
	}
	return nil
}

func (p *savedPawn) possibleMotion() bool {
	// A slide can turn all of one part of a velocity into another.
	possible := func(v geom.Vec3) bool { return check.Within(v, 3*check.MaxSpeed) }
	if !possible(p.Velocity) || !possible(p.LastMove) {
		return false
	}
	falling := p.Motion == components.Falling
	movement := p.Movement
	if movement == nil {
		return falling || p.Motion == components.Still || p.Motion == components.Walking
	}
	onGround := p.Motion == components.Still || p.Motion == components.Running
	return (falling || onGround) && movement.Airborne == falling && (falling || !p.Dropped) &&
		possible(movement.Wish.WithZ(0)) && possible(movement.Takeoff.WithZ(movement.Rise)) &&
		possible(movement.Drift.WithZ(0))
}
