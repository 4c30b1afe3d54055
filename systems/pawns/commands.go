package pawns

import (
	"cmp"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/systems/streaming"
)

const maxPawns = 1024

// Do applies a command, if it is one for pawns. If it returns an error, nothing has changed.
func (g *Group) Do(command components.Command) (handled bool, err error) {
	switch c := command.(type) {
	case components.MovePawn:
		return true, g.change(c.Pawn, check.Position(c.To), func(p pawn) { g.move(p, c.To) })
	case components.Teleport:
		return true, g.change(c.Pawn, check.Position(c.To), func(p pawn) { g.teleport(p, c.To) })
	case components.WalkTo:
		return true, g.change(c.Pawn, check.Position(c.To), func(p pawn) { p.walkTo(c.To) })
	case components.Run:
		return true, g.change(c.Pawn, g.checkBody(c.Pawn, "run", c.Velocity), g.asBody(func(p pawn) { p.runAt(c.Velocity) }))
	case components.Jump:
		return true, g.change(c.Pawn, g.checkBody(c.Pawn, "jump", geom.Vec2{}), g.asBody(pawn.jump))
	case components.Drop:
		return true, g.change(c.Pawn, g.checkBody(c.Pawn, "fall", c.Velocity), g.asBody(func(p pawn) { p.drop(c.Velocity) }))
	case components.Launch:
		refusal := cmp.Or(check.Velocity(c.Velocity), g.checkBody(c.Pawn, "be launched", geom.Vec2{}))
		// Adding zero turns -0, which a save drops, into 0.
		return true, g.change(c.Pawn, refusal, g.asBody(func(p pawn) { p.fallAt(c.Velocity.Add(geom.Vec3{})) }))
	case components.SetVelocity:
		return true, g.change(c.Pawn, check.Velocity(c.Velocity), func(p pawn) { p.setVelocity(c.Velocity) })
	case components.SetPitch:
		return true, g.change(c.Pawn, check.Pitch(c.Degrees), func(p pawn) { p.Pitch = c.Degrees })
	case components.AddPawn:
		return true, g.add(c)
	case components.RemovePawn:
		return true, g.change(c.Pawn, nil, g.remove)
	case components.IgnoreMoves:
		g.run.IgnoresMoves = true
		return true, nil
	}
	return false, nil
}

// change applies a command to a pawn, unless the check of its arguments has refused it.
func (g *Group) change(name string, refusal error, apply func(pawn)) error {
	if refusal != nil {
		return refusal
	}
	e, found := g.pawns.order.Find(name)
	if !found {
		return fmt.Errorf("there is no pawn %q; add it first", cmp.Or(name, components.Player))
	}
	apply(g.pawns.get(e))
	g.activity.Moving = true
	g.stream.CheckPawns = true
	return nil
}

// checkBody also refuses to move a pawn by geometry that the world does not have.
func (g *Group) checkBody(name, verb string, velocity geom.Vec2) error {
	if err := check.Velocity(velocity.WithZ(0)); err != nil {
		return err
	}
	world := g.run.World
	if world.Floors != nil || world.Level.Bounds.Empty() {
		return nil
	}
	if _, found := g.pawns.order.Find(name); !found {
		return nil // That is the better error.
	}
	return fmt.Errorf("this world was opened without its floors, so a pawn cannot %s; open it with its geometry, or move the pawn yourself", verb)
}

func (g *Group) add(c components.AddPawn) error {
	if err := cmp.Or(check.Name(c.Pawn), check.Position(c.At)); err != nil {
		return err
	}
	if _, taken := g.pawns.order.Find(c.Pawn); taken {
		return fmt.Errorf("there is already a pawn %q; choose another name", c.Pawn)
	}
	if len(g.pawns.order.ByName) == maxPawns {
		return fmt.Errorf("there are already %d pawns, which is the limit; remove one first", maxPawns)
	}
	g.arrive(g.insert(components.Pawn{Name: c.Pawn, Position: c.At, Motion: components.Still}))
	return nil
}

func (g *Group) remove(p pawn) {
	g.events.Emit(p.event(components.PawnRemoved))
	g.stream.DropPins(func(pin streaming.Pin) bool { return pin.Pawn == p.Name })
	g.stream.Stale = true
	g.pawns.order.Delete(p.entity)
	g.store.Remove(p.entity)
}

func (p pawn) walkTo(target geom.Vec3) {
	p.becomePoint()
	p.Motion = components.Walking
	p.Target = target
	p.Velocity = geom.Vec3{}
}

// becomeBody hands a pawn to the mover. A fall goes on as it was.
func (p pawn) becomeBody() {
	if p.Motion != components.Falling {
		p.Motion = components.Running
		p.Target = geom.Vec3{}
	}
	p.embodied = true
	p.dropped = false
}

func (p pawn) runAt(velocity geom.Vec2) {
	p.becomeBody()
	p.movement.Wish = velocity.Add(geom.Vec2{}) // Adding zero turns -0, which a save drops, into 0.
}

func (p pawn) jump() {
	p.becomeBody()
	p.movement.Jumps = true
}

// drop lets a pawn's body fall. One that is in the air already keeps its speed up or down.
func (p pawn) drop(sideways geom.Vec2) {
	var rise float64
	if p.Motion == components.Falling {
		rise = p.movement.Rise
	}
	p.fallAt(sideways.Add(geom.Vec2{}).WithZ(rise))
}

func (p pawn) fallAt(velocity geom.Vec3) {
	p.embodied = true
	p.dropped = true
	p.movement = mover.Movement{Wish: velocity.XY(), Airborne: true, Takeoff: velocity.XY(), Rise: velocity.Z}
	p.floorVersion = 0
	p.Motion = components.Falling
	p.Target = geom.Vec3{}
	p.Velocity = velocity
}

func (p pawn) setVelocity(velocity geom.Vec3) {
	p.sendsVelocity = true
	p.pace = pace{}
	// A game stops the pawn that the guard holds, but will go on at the speed that it had.
	if p.Motion == components.Still && !p.HeldForFloor {
		p.Velocity = velocity
	}
}

func (g *Group) teleport(p pawn, to geom.Vec3) {
	p.stop()
	g.enter(p, g.run.World.Level.Grid.CellAt(to))
	g.place(p, to)
	p.forgetWay()
	p.sunk = false
	g.stream.UpdateNow = true
	g.holdForTeleport(p)
}

// move is how a game moves its own pawn.
func (g *Group) move(p pawn, to geom.Vec3) {
	p.stop()
	from := p.Position
	way := to.Sub(from)
	g.place(p, to)
	if p.Held {
		g.stream.UpdateNow = true // A hold must be judged by the new place's wants.
	}
	switch {
	case way.Length() > g.longestMove():
		p.forgetWay()
	case !p.Held:
		g.reportPassedFloor(p, from)
		p.takeVelocityFromMove(from, g.run)
		if g.run.Settings.HoldForFloor {
			p.lastMove = way
		}
	}
}

// longestMove is the most that a pawn can go in one frame. A longer move is a jump to elsewhere.
func (g *Group) longestMove() float64 {
	body := &g.run.World.Body
	return 1.25 * (body.TerminalSpeed + body.WalkSpeed) * max(g.run.TickSeconds, slowestFrame)
}

// forgetWay follows a jump to elsewhere, which passes nothing on the way.
func (p pawn) forgetWay() {
	p.lastMove = geom.Vec3{}
	p.unchecked = geom.Vec3{}
	p.inWall = false
	p.wallsVersion = 0
	p.forgetPace()
}

// reportPassedFloor reports a floor that is not solid, and that a game's pawn has fallen right past since its last move.
func (g *Group) reportPassedFloor(p pawn, from geom.Vec3) {
	if from.Z-p.Position.Z <= floor.Reach || p.sunk {
		return // If there is one, it is within reach of its feet, now or before.
	}
	ground := g.contacts.ground
	hit, owner := ground.Cast(&p.vicinity, from, p.Position)
	if owner == nil || !ground.IsFloor(&hit) {
		return
	}
	if c := g.contacts.cellOf(owner); c != nil && !c.Visible {
		p.sunk = true
		g.events.Emit(g.contacts.contactEvent(components.FellThrough, p, hit.Point, owner))
	}
}
