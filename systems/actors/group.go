package actors

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Group is how the kernel reaches the actors from outside a tick: to send commands, to ask, and to save and restore.
type Group struct {
	// LastReset is the report of the latest reset.
	LastReset components.ResetReport

	run      *resource.Run
	events   *resource.Events
	records  *Records
	live     *ecs.Query[components.Actor]
	animated *ecs.Query2[components.Actor, animated]

	residency  *Residency
	relocation relocation
	colliders  Colliders
	viewers    streaming.Viewers
	transfers  streaming.Transfers

	unmatched unmatched
}

// Start gives a store, whose streaming has started, a record for each actor of the world that is running. None has an entity yet.
func Start(store *ecs.World) *Group {
	run := ecs.GetResource[resource.Run](store)
	records := resource.Set(store, newRecords(run))
	resource.Set(store, newCollisionIndex())
	ground := resource.Set(store, floor.Ground{})
	ground.Reset(run.World, records.exists)
	records.animateGround(ground)
	return &Group{
		run:        run,
		events:     ecs.GetResource[resource.Events](store),
		records:    records,
		live:       ecs.NewQuery[components.Actor](store),
		animated:   ecs.NewQuery2[components.Actor, animated](store),
		residency:  NewResidency(store),
		relocation: newRelocation(store),
		colliders:  NewColliders(store),
		viewers:    streaming.NewViewers(store),
		transfers:  streaming.NewTransfers(store),
	}
}

// Populate brings in the actors that never stream, and those of the cells that are in memory from the start.
func (g *Group) Populate() {
	for _, i := range g.records.level.Persistent.Actors {
		g.residency.sync(i)
	}
	g.residency.Step()
}

// Close removes the actors' entities.
func (g *Group) Close() { g.live.RemoveAll() }

// Restate emits the events that would bring a client from nothing to the actors as they are.
func (g *Group) Restate(emit func(components.Event)) {
	for i := range g.records.all {
		if !g.records.isLoaded(i) {
			continue
		}
		emit(g.records.event(components.ActorAppeared, i))
		if r := g.residency.restOf(i); r != nil && r.waiting {
			emit(r.event(g.records))
		}
	}
}
