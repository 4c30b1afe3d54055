package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Group is how the kernel reaches the pawns from outside a tick: to send commands, to ask, and to save and restore.
type Group struct {
	placer
	store    *ecs.World
	registry *registry.Registry
	activity *Activity
	pawns    index
	contacts contacts
}

// Start gives a store, whose streaming and actors have started, the pawns' resources. It has no pawn yet.
func Start(store *ecs.World) *Group {
	resource.Set(store, resource.NewPawns(store))
	resource.Set(store, mover.ShapeOf(ecs.GetResource[resource.Run](store).World.Body))
	return &Group{
		placer:   newPlacer(store),
		store:    store,
		registry: ecs.GetResource[registry.Registry](store),
		activity: resource.Set(store, Activity{}),
		pawns:    newIndex(store),
		contacts: newContacts(store),
	}
}

// AddPlayer adds the first pawn, at the world's start.
func (g *Group) AddPlayer() {
	g.arrive(g.insert(components.Pawn{Name: components.Player, Position: g.run.World.Start, Motion: components.Still}))
}

// Close removes the pawns.
func (g *Group) Close() { g.store.RemoveBatch(g.pawns.order.ByName) }

// Settled reports whether no pawn moves or is held.
func (g *Group) Settled() bool {
	for p := range g.pawns.all() {
		coasts := p.hasPace() && p.Velocity != geom.Vec3{}
		if p.Held || p.Motion != components.Still || coasts {
			return false
		}
	}
	return true
}

// Restate emits the events that would bring a client from nothing to the pawns as they are.
func (g *Group) Restate(emit func(components.Event)) {
	for p := range g.pawns.all() {
		emit(p.event(components.PawnAdded))
		if p.Held {
			emit(p.holdEvent(components.PawnHeld))
		}
	}
}

func (g *Group) insert(component components.Pawn) pawn {
	e := ecs.NewMap3[components.Pawn, state, band.Viewpoint](g.store).New(component, state{}, band.Viewpoint{})
	g.pawns.order.Insert(e)
	*g.activity = Activity{Holding: true, Moving: true}
	p := g.pawns.get(e)
	g.events.Emit(p.event(components.PawnAdded))
	return p
}

// arrive starts streaming round a pawn that came from nowhere.
func (g *Group) arrive(p pawn) {
	p.Cell = g.run.World.Level.Grid.CellAt(p.Position)
	p.displacedIn = g.stream.Updates
	g.stream.PawnJumped()
	g.stream.CollisionChanged()
	g.holdForTeleport(p)
}

// holdForTeleport keeps a pawn still until [Holds] releases it.
func (g *Group) holdForTeleport(p pawn) {
	if !g.run.Settings.HoldOnTeleport {
		return
	}
	if p.HeldForFloor {
		g.events.Emit(p.release(g.run))
	}
	p.HeldAt = g.run.Tick
	if p.Held {
		return
	}
	p.Held = true
	p.displacedIn = g.stream.Updates
	g.activity.Holding = true
	g.events.Emit(p.event(components.PawnHeld))
}
