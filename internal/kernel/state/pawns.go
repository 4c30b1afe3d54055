package state

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

// Footing is the component for what a pawn stands on.
type Footing struct {
	Vicinity geom.Vicinity
	// Floor is nil in the air. It and its cell are a cache, good while KnownIn is the records' Edition.
	Floor     *components.Owner
	FloorCell ecs.Entity
	KnownIn   int64
	LandedOn  *components.Owner // Set, with LandedAt, for the tick in which a fall ends.
	LandedAt  geom.Vec3
	Stride    geom.Vec3 // Its game's last move, while the guard is on.
	// SendsVelocity means that its game has sent one. Until then the velocity comes from Pace, which is zero while no moves come.
	SendsVelocity bool
	Pace          Pace
	// unsolid is a cache of the cells that are not solid and reach into watched, good while watchedIn is the stream's Solidity.
	unsolid   []ecs.Entity
	watched   geom.Box
	watchedIn int64
	// Travel is how far it has gone since it was last checked for walls, and WallsIn the stream's Solidity then.
	Travel    geom.Vec3
	WallsIn   int64
	Displaced bool // It has come to its cell, or been held, since the last update.
	// Embodied means that Run or Jump drives it, with this Gait. The mover is a cache, good while moverIn is the records' Edition.
	Embodied bool
	Gait     mover.Gait
	mover    *mover.Mover
	moverIn  int64
	Sunk     bool // It was reported on a floor that is not solid, and still is on one.
	InWall   bool // It has met a wall or a ceiling that is not solid, and still touches one.
}

// Pawn is a pawn's entity and components. It is good until the next structural change.
type Pawn struct {
	Entity ecs.Entity
	*components.Pawn
	*Footing
}

// Event returns an event about the pawn.
func (p Pawn) Event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Name: p.Name, Entity: p.Entity, Position: p.Position}
}

// Stop ends a walk, a run or a fall. A velocity that a game declared stays.
func (p Pawn) Stop() {
	p.disembody()
	if p.Motion != components.Still {
		p.Motion, p.Target, p.Velocity = components.Still, geom.Vec3{}, geom.Vec3{}
	}
}

func (p Pawn) disembody() {
	if p.Embodied {
		p.Embodied, p.Gait, p.KnownIn = false, mover.Gait{}, 0
	}
}

// Release ends a hold, and returns the event that says so.
func (p Pawn) Release(run *Run) components.Event {
	released := p.holdEvent(components.PawnReleased)
	released.Value = run.SecondsSince(p.HeldAt)
	p.Held, p.HeldForFloor, p.HeldAt = false, false, 0
	return released
}

func (p Pawn) holdEvent(kind components.EventKind) components.Event {
	event := p.Event(kind)
	if p.HeldForFloor {
		event.Index = components.ForFloor
	}
	return event
}

// Pawns is the resource that finds pawns in the order of their names, which is that
// of their events. A pawn's third component is its band.Stance at the last update.
type Pawns struct {
	// Holding and Moving are false only while no pawn is held, and none walks, falls or has a Pace.
	Holding, Moving bool

	byName   []ecs.Entity
	bodies   *ecs.Map[components.Pawn]
	footings *ecs.Map[Footing]
	stances  *ecs.Query2[components.Pawn, band.Stance]
	eyes     []geom.Vec2

	store   *ecs.World
	run     *Run
	stream  *Stream
	events  *Events
	ground  *floor.Ground
	actors  *Actors
	records *Records
}

func newPawns(s *State) Pawns {
	return Pawns{
		bodies: ecs.NewMap[components.Pawn](s.Store), footings: ecs.NewMap[Footing](s.Store), stances: ecs.NewQuery2[components.Pawn, band.Stance](s.Store),
		store: s.Store, run: &s.Run, stream: &s.Stream, events: &s.Events, ground: &s.Ground, actors: &s.Actors, records: &s.Records,
	}
}

func (t *Pawns) at(e ecs.Entity) Pawn { return Pawn{e, t.bodies.Get(e), t.footings.Get(e)} }

// All yields the pawns by name.
func (t *Pawns) All() iter.Seq[Pawn] {
	return func(yield func(Pawn) bool) {
		for _, e := range t.byName {
			if !yield(Pawn{e, t.bodies.Get(e), t.footings.Get(e)}) {
				return
			}
		}
	}
}

func (t *Pawns) index(name string) (int, bool) {
	return slices.BinarySearchFunc(t.byName, cmp.Or(name, components.Player), func(e ecs.Entity, name string) int {
		return strings.Compare(t.bodies.Get(e).Name, name)
	})
}

// Find returns a pawn's component, or nil. An empty name is the player.
func (t *Pawns) Find(name string) *components.Pawn {
	if i, ok := t.index(name); ok {
		return t.bodies.Get(t.byName[i])
	}
	return nil
}

// Mover returns what moves a pawn's body over the ground as it now is.
func (t *Pawns) Mover(p Pawn) *mover.Mover {
	if p.mover == nil {
		p.mover = mover.New(t.run.World.Body, t.ground)
	} else if p.moverIn != t.records.Edition {
		p.mover.Forget()
	}
	p.moverIn = t.records.Edition
	return p.mover
}

// Eyes returns where the pawns are over the ground. The list lasts until the next call.
func (t *Pawns) Eyes() []geom.Vec2 {
	t.eyes = t.eyes[:0]
	for _, e := range t.byName {
		t.eyes = append(t.eyes, t.bodies.Get(e).Position.XY())
	}
	return t.eyes
}

// Stance returns a pawn's stance now.
func (t *Pawns) Stance(body *components.Pawn) band.Stance {
	return band.StanceOf(body, &t.run.Settings, t.run.World.Level.Grid)
}

// StanceChanged reports whether any pawn would give an update something new.
func (t *Pawns) StanceChanged() bool {
	for bodies, stances := range t.stances.Columns() {
		for i := range bodies {
			if stances[i] != t.Stance(&bodies[i]) {
				return true
			}
		}
	}
	return false
}

func (t *Pawns) insert(body components.Pawn) Pawn {
	at, _ := t.index(body.Name)
	p := t.at(ecs.NewMap3[components.Pawn, Footing, band.Stance](t.store).New(body, Footing{}, band.Stance{}))
	t.byName, t.Holding, t.Moving = slices.Insert(t.byName, at, p.Entity), true, true
	t.events.Emit(p.Event(components.PawnAdded))
	return p
}

// arrive starts streaming round a pawn that came from nowhere.
func (t *Pawns) arrive(p Pawn) {
	p.Cell, p.Displaced = t.run.World.Level.Grid.CellAt(p.Position), true
	t.stream.snap()
	t.stream.stir()
	t.hold(p)
}

// hold keeps a pawn still until its Full band is solid: its floor may belong to the next cell.
func (t *Pawns) hold(p Pawn) {
	if !t.run.Settings.HoldOnTeleport {
		return
	}
	if p.HeldForFloor {
		t.events.Emit(p.Release(t.run))
	}
	if p.HeldAt = t.run.Tick; !p.Held {
		p.Held, p.Displaced, t.Holding = true, true, true
		t.events.Emit(p.Event(components.PawnHeld))
	}
}

// Place puts a pawn somewhere, and lets its cell follow.
func (t *Pawns) Place(p Pawn, position geom.Vec3) {
	p.Travel = p.Travel.Add(position.Sub(p.Position))
	p.Position, p.KnownIn, t.stream.PawnsStirred = position, 0, true
	grid, slack := t.run.World.Level.Grid, t.run.Settings.HysteresisDistance
	if now := grid.CellAt(position); now != p.Cell {
		box := grid.Box(p.Cell)
		t.enterCell(p, components.CellID{
			X: trail(p.Cell.X, now.X, position.X, box.Min.X-slack, box.Max.X+slack),
			Y: trail(p.Cell.Y, now.Y, position.Y, box.Min.Y-slack, box.Max.Y+slack),
			Z: trail(p.Cell.Z, now.Z, position.Z, box.Min.Z-slack, box.Max.Z+slack),
		})
	}
	t.events.Emit(p.Event(components.PawnMoved))
}

// trail keeps a cell index while a coordinate stays within [low, high).
func trail(old, now int32, coordinate, low, high float64) int32 {
	if coordinate >= low && coordinate < high {
		return old
	}
	return now
}

func (t *Pawns) enterCell(p Pawn, id components.CellID) {
	if band.OffsetOf(id, p.Cell).Farthest() > band.LongJump {
		t.stream.snap()
	}
	p.Cell, p.Displaced = id, p.Displaced || id != p.Cell
}
