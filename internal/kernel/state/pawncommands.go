package state

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

const (
	maxPawns = 1024
	// slowestFrame is the most seconds between two moves of a game that still join up.
	slowestFrame = 0.1
)

// change carries out a command whose arguments were checked with this result.
func (t *Pawns) change(name string, invalid error, change func(Pawn)) error {
	i, ok := t.index(name)
	if invalid == nil && !ok {
		return fmt.Errorf("there is no pawn %q; add it first", cmp.Or(name, components.Player))
	}
	if invalid == nil {
		change(t.at(t.byName[i]))
		t.Moving, t.stream.PawnsStirred = true, true
	}
	return invalid
}

func (t *Pawns) add(c components.AddPawn) error {
	switch err := cmp.Or(checkName(c.Pawn), checkPosition(c.At)); {
	case err != nil:
		return err
	case t.Find(c.Pawn) != nil:
		return fmt.Errorf("there is already a pawn %q; choose another name", c.Pawn)
	case len(t.byName) == maxPawns:
		return fmt.Errorf("there are already %d pawns, which is the limit; remove one first", maxPawns)
	}
	t.arrive(t.insert(components.Pawn{Name: c.Pawn, Position: c.At, Motion: components.Still}))
	return nil
}

func (t *Pawns) remove(p Pawn) {
	t.events.Emit(p.Event(components.PawnRemoved))
	t.stream.Disclaim(func(claim Claim) bool { return claim.Pawn == p.Name })
	t.store.Remove(p.Entity)
	t.byName, t.stream.Stale = slices.DeleteFunc(t.byName, func(e ecs.Entity) bool { return e == p.Entity }), true
}

func (t *Pawns) walkTo(c components.WalkTo) error {
	return t.change(c.Pawn, checkPosition(c.To), func(p Pawn) {
		p.disembody()
		p.Motion, p.Target, p.Velocity = components.Walking, c.To, geom.Vec3{}
	})
}

// checkFloors refuses to move a pawn by geometry that the world does not have.
func (t *Pawns) checkFloors(name, verb string) error {
	if world := t.run.World; world.Floors == nil && !world.Level.Bounds.Empty() && t.Find(name) != nil {
		return fmt.Errorf("this world was opened without its floors, so a pawn cannot %s; open it with its geometry, or move the pawn yourself", verb)
	}
	return nil
}

// embody hands a pawn to the mover. A fall goes on as it was.
func (p Pawn) embody() {
	if p.Motion != components.Falling {
		p.Motion, p.Target = components.Running, geom.Vec3{}
	} else if !p.Embodied {
		p.Gait = mover.Gait{Wish: p.Velocity.XY(), Airborne: true, Takeoff: p.Velocity.XY(), Rise: p.Velocity.Z}
	}
	p.Embodied = true
}

func (t *Pawns) runAt(c components.Run) error {
	return t.change(c.Pawn, cmp.Or(checkVelocity(c.Velocity.WithZ(0)), t.checkFloors(c.Pawn, "run")), func(p Pawn) {
		p.embody()
		p.Gait.Wish = c.Velocity.Add(geom.Vec2{}) // Adding zero turns -0, which a save drops, into 0.
	})
}

func (t *Pawns) jump(c components.Jump) error {
	return t.change(c.Pawn, t.checkFloors(c.Pawn, "jump"), func(p Pawn) {
		p.embody()
		p.Gait.Jumps = true
	})
}

func (t *Pawns) drop(c components.Drop) error {
	return t.change(c.Pawn, cmp.Or(checkVelocity(c.Velocity.WithZ(0)), t.checkFloors(c.Pawn, "fall")), func(p Pawn) {
		p.disembody()
		if p.Motion != components.Falling {
			p.Velocity.Z = 0
		}
		p.Motion, p.Target, p.Velocity = components.Falling, geom.Vec3{}, c.Velocity.WithZ(p.Velocity.Z)
	})
}

func (t *Pawns) move(c components.MovePawn) error {
	return t.change(c.Pawn, checkPosition(c.To), func(p Pawn) {
		p.Stop()
		from, world := p.Position, t.run.World
		t.Place(p, c.To)
		// A longer move is a jump to elsewhere, and passes nothing on the way.
		stride := c.To.Sub(from)
		if stride.Length() > 1.25*(world.Body.TerminalSpeed+world.Body.WalkSpeed)*max(t.run.TickSeconds, slowestFrame) {
			p.skip()
		} else if !p.Held {
			t.passThrough(p, from)
			t.pace(p, from)
			if t.run.Settings.HoldForFloor {
				p.Stride = stride
			}
		}
		t.stream.UpdateNow = t.stream.UpdateNow || p.Held // A hold must be judged by the new place's wants.
	})
}

// skip follows a jump to elsewhere, which passes nothing on the way.
func (p Pawn) skip() {
	p.Stride, p.Travel = geom.Vec3{}, geom.Vec3{}
	p.InWall, p.WallsIn = false, 0
	p.forgetPace()
}

// passThrough reports a late floor that a game's pawn has fallen past since its last move.
func (t *Pawns) passThrough(p Pawn, from geom.Vec3) {
	if from.Z-p.Position.Z <= floor.Reach || p.Sunk {
		return // If there is one, it is within reach of its feet, now or before.
	}
	hit, on := t.ground.Cast(&p.Vicinity, from, p.Position)
	if on == nil || !t.ground.IsFloor(&hit) {
		return
	}
	if cell := t.actors.CellOf(on); !cell.IsZero() && t.actors.cells.Get(cell).Shown != components.ShowFull {
		fell := p.Event(components.FellThrough)
		fell.Position, fell.Actor, fell.Cell, p.Sunk = hit.Point, on.Actor, t.actors.cells.Get(cell).Info.ID, true
		t.events.Emit(fell)
	}
}

func (t *Pawns) teleport(c components.Teleport) error {
	return t.change(c.Pawn, checkPosition(c.To), func(p Pawn) {
		p.Stop()
		t.enterCell(p, t.run.World.Level.Grid.CellAt(c.To))
		t.Place(p, c.To)
		p.skip()
		p.Sunk, t.stream.UpdateNow = false, true
		t.hold(p)
	})
}

func (t *Pawns) setVelocity(c components.SetVelocity) error {
	return t.change(c.Pawn, checkVelocity(c.Velocity), func(p Pawn) {
		p.SendsVelocity, p.Pace = true, Pace{}
		// A game stops the pawn that the guard holds, but will go on at the speed that it had.
		if p.Motion == components.Still && !p.HeldForFloor {
			p.Velocity = c.Velocity
		}
	})
}
