package pawns

import (
	"iter"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Activity is the resource that lets systems skip a tick in which no pawn needs them.
type Activity struct {
	// Holding is false only while no pawn is held, and Moving only while none moves, has a pace or
	// is among animated actors.
	Holding, Moving bool
}

// state is the component for what the kernel knows of a pawn, beside its [components.Pawn].
type state struct {
	body
	support
	moves
	surroundings
	// displacedIn is Stream.Updates as of when it last changed cell or was held. Until the next update the cells are not chosen for it.
	displacedIn int64
}

// body is the capsule that Run, Jump and Drop drive.
type body struct {
	embodied bool // Otherwise the pawn is a point.
	dropped  bool // It stops where it lands.
	movement mover.Movement
	// shut means that a reset has put a solid round it while it was a point, and it has not moved since.
	shut bool
	// mover is a cache, good while moverVersion is Records.Version, and among animated actors for the tick moverTick.
	mover        *mover.Mover
	moverVersion int64
	moverTick    int64
}

// support is what a pawn stands on.
type support struct {
	// floor is nil in the air. It and its cell are a cache, good while floorVersion is Records.Version.
	floor        *components.Owner
	floorCell    ecs.Entity
	floorVersion int64
	vicinity     geom.Vicinity
	// These are set for the tick in which a fall ends.
	landedOn *components.Owner
	landedAt geom.Vec3
	// sunk means that it was reported on a floor that is not solid, and still is on one.
	sunk bool
}

// moves is what is known of how a game moves its own pawn.
type moves struct {
	lastMove geom.Vec3 // Kept only while the guard is on.
	// sendsVelocity means that the game has sent one. Until then the velocity comes from pace, which is zero while no moves come.
	sendsVelocity bool
	pace          pace
}

// surroundings is what is known of the collision round a pawn that is not solid.
type surroundings struct {
	// notSolid is a cache of the cells that reach into watched, good while watchedVersion is Stream.SolidVersion.
	notSolid       []ecs.Entity
	watched        geom.Box
	watchedVersion int64
	// unchecked is how far it has gone since it was last checked for walls, and wallsVersion Stream.SolidVersion then.
	unchecked    geom.Vec3
	wallsVersion int64
	// inWall means that it has met a wall or a ceiling that is not solid, and still touches one.
	inWall bool
}

// pawn is a pawn's entity and components. It is good until the next structural change.
type pawn struct {
	entity ecs.Entity
	*components.Pawn
	*state
}

func (p pawn) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Name: p.Name, Entity: p.entity, Position: p.Position}
}

func (p pawn) holdEvent(kind components.EventKind) components.Event {
	event := p.event(kind)
	if p.HeldForFloor {
		event.Index = components.ForFloor
	}
	return event
}

// release ends a hold, and returns the event that says so.
func (p pawn) release(run *resource.Run) components.Event {
	released := p.holdEvent(components.PawnReleased)
	released.Value = run.SecondsSince(p.HeldAt)
	p.Held = false
	p.HeldForFloor = false
	p.HeldAt = 0
	return released
}

// stop ends a walk, a run or a fall. A velocity that a game declared stays.
func (p pawn) stop() {
	p.becomePoint()
	if p.Motion != components.Still {
		p.Motion = components.Still
		p.Target = geom.Vec3{}
		p.Velocity = geom.Vec3{}
	}
}

func (p pawn) becomePoint() {
	if p.embodied {
		if p.Motion == components.Still && !p.sendsVelocity {
			p.Velocity = geom.Vec3{} // It was that of its floor.
		}
		p.embodied = false
		p.dropped = false
		p.movement = mover.Movement{}
		p.floorVersion = 0
	}
}

// index finds pawns.
type index struct {
	order  *resource.Pawns
	states *ecs.Map[state]
}

func newIndex(store *ecs.World) index {
	return index{order: ecs.GetResource[resource.Pawns](store), states: ecs.NewMap[state](store)}
}

func (x *index) get(e ecs.Entity) pawn { return pawn{e, x.order.Get(e), x.states.Get(e)} }

// all yields the pawns by name.
func (x *index) all() iter.Seq[pawn] {
	return func(yield func(pawn) bool) {
		for _, e := range x.order.ByName {
			if !yield(pawn{e, x.order.Get(e), x.states.Get(e)}) {
				return
			}
		}
	}
}
