package staffa

import (
	"runtime"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/pawns"
	"github.com/staffa-sim/staffa/systems/scatter"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// groups are the four groups of systems, as the kernel reaches them from outside a tick.
// A load, or another world, replaces them all.
type groups struct {
	streaming *streaming.Group
	actors    *actors.Group
	pawns     *pawns.Group
	scatter   *scatter.Layers
}

// start ends the world that is running, if one is, and begins an empty one. If it fails, nothing has changed.
func (k *Kernel) start(world *components.World) error {
	if err := world.Validate(); err != nil {
		return err
	}
	host := k.run.Host
	layers, err := scatter.New(world.Field, k.store, k.log.Emit, scatter.Options{
		Workers: host.Workers, RealTime: host.RealTime, TickRate: world.TickRate, NoThreads: runtime.GOARCH == "wasm",
	})
	if err != nil {
		return err
	}
	if k.run.World != nil {
		k.stop()
	}
	*k.run = resource.NewRun(world, host)
	k.streaming = streaming.Start(k.store)
	k.actors = actors.Start(k.store)
	k.pawns = pawns.Start(k.store)
	k.scatter = resource.Set(k.store, layers)
	k.scatter.OnStall(host.OnStall)
	k.scatter.Govern(k.solids())
	return nil
}

// populate brings in what is there before anything streams.
func (k *Kernel) populate() {
	k.streaming.Populate()
	k.actors.Populate()
}

// stop ends the workers, releases every package and removes the kernel's entities.
func (k *Kernel) stop() {
	k.scatter.Close()
	k.streaming.Close()
	k.pawns.Close()
	k.actors.Close()
}

// restatement returns events that build the present from nothing.
func (k *Kernel) restatement() []components.Event {
	events := []components.Event{{Kind: components.Cleared}}
	emit := func(event components.Event) {
		event.Instances = slices.Clone(event.Instances) // They are only lent.
		events = append(events, event)
	}
	k.pawns.Restate(emit)
	k.streaming.Restate(emit)
	k.actors.Restate(emit)
	k.scatter.Restate(emit)
	return events
}
