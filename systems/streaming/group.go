package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Group is how the kernel reaches streaming from outside a tick: to send commands, to ask, and to save and restore.
type Group struct {
	Transfers
	store   *ecs.World
	viewers Viewers
	farTree *far.Tree // Nil until a game asks for the far view.
}

// firstUpdate is the number of the update that a new kernel is about to make.
const firstUpdate = 1

// Start gives a store streaming's resources, and an entity for each cell of the world that is running. Nothing is loaded yet.
func Start(store *ecs.World) *Group {
	world := ecs.GetResource[resource.Run](store).World
	memory := resource.Set(store, Memory{
		resident: newByteCount(world.Level),
		budgeted: newByteCount(world.Level),
		files:    newHeldFiles(world),
	})
	resource.Set(store, Stream{SavedStream: SavedStream{PeakBytes: memory.resident.total}, Stale: true, Updates: firstUpdate, SolidVersion: 1})
	resource.Set(store, newCells(store, world.Level))
	resource.Set(store, Disk{model: world.Disk, timed: map[components.Package]components.TimeLoad{}})
	return &Group{Transfers: NewTransfers(store), store: store, viewers: NewViewers(store)}
}

// Populate loads what is there before anything streams, which in the mode Visibility is everything.
func (g *Group) Populate() {
	if g.run.World.Mode != components.Visibility {
		return
	}
	for p := range g.cells.packages {
		exists := p.cell.HasContent() && (!p.isProxy || p.cell.HasProxy())
		if exists && p.State == components.PackageAbsent {
			g.loadAtOnce(p.packageID)
		}
	}
}

// Close releases every package, and removes the cells, the proxies and the wants.
func (g *Group) Close() {
	for p := range g.cells.packages {
		if p.Held() {
			g.release(p)
		}
	}
	g.viewers.wants.RemoveAll()
	for c := range g.cells.All() {
		if g.cells.Proxy(c) != nil {
			g.store.Remove(c.ProxyEntity)
		}
		g.store.Remove(c.Entity)
	}
}

// Settled reports whether a fresh update has wanted nothing, and no load is under way.
func (g *Group) Settled() bool {
	return !g.stream.Stale && !g.stream.UpdateNow && !g.viewers.pawnChanged() && len(g.disk.loads) == 0
}

// Await blocks until the Loader has done what it was asked, so that in real time the next step can apply it.
func (g *Group) Await() {
	for _, l := range g.disk.loads {
		_, _ = g.poll(l.packageID, true) // The next step asks again.
	}
}

// RealLoads yields the loads under way whose ends real time decides.
func (g *Group) RealLoads(yield func(components.Package) bool) {
	for _, l := range g.disk.loads {
		p := g.cells.packageOf(l.packageID)
		if g.run.RealTime && g.isReal(p) && !yield(p.name()) {
			return
		}
	}
}

// Restate emits the events that would bring a client from nothing to the cells as they are.
func (g *Group) Restate(emit func(components.Event)) {
	for c := range g.cells.All() {
		for _, p := range [...]cellPackage{fullOf(c), proxyOf(c)} {
			if p.Held() {
				emit(p.event(components.LoadRequested))
			}
			if p.State == components.PackageResident {
				emit(p.event(components.LoadFinished))
			}
		}
		if form, level := g.cells.Shown(c); form != components.ShowNothing {
			emit(shownEvent(c, form, level))
		}
	}
	if g.stream.Shortfall > 0 {
		emit(shortfallEvent(g.stream.Shortfall))
	}
}
