package staffa

import (
	"errors"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems"
)

// Options are how a kernel runs. Only RealTime can change a result.
type Options struct {
	// Workers compute hex layers; 0 is one for each core.
	Workers int
	// Loader loads real packages. With none, only the simulated disk runs.
	Loader components.Loader
	// RealTime lets loads and passes apply when they are ready, so that Step never
	// waits for a worker or the Loader. Only a recording can then repeat a run.
	RealTime bool
	// Profile times each Step and each system, for [Kernel.Profile] and [Kernel.Systems].
	Profile bool
}

// Kernel is a running world. It is not safe for concurrent use, but any number
// of kernels may share one [components.World].
type Kernel struct {
	store    *ecs.World
	schedule systems.Schedule
	groups

	// These resources keep their addresses through a load.
	run       *resource.Run
	log       *resource.Events
	registry  *registry.Registry
	pawnIndex *resource.Pawns

	events   []components.Event // Of the last step.
	handlers handlers
	deferred map[systems.Stage]*deferred
	recorder *Recorder
	profiler profiler

	closed   bool
	used     bool // It is no longer as New made it.
	restored bool // It has loaded a save, or replaced its world.

	stepping     bool
	stage        systems.Stage // Of the game's system that is running, if one is.
	loadedInStep bool          // A system has loaded a save in this step.
}

var (
	errClosed  = errors.New("the kernel is closed; make a new one")
	errMidTick = errors.New("the tick is not over; save, load or replace the world between steps, or from a system of the stage React")
)

// mustBeOpen is for a call that has no error to say that the kernel has ended.
func (k *Kernel) mustBeOpen() {
	if k.closed {
		panic("staffa: " + errClosed.Error())
	}
}

// New starts a world at tick 0, with one pawn, [components.Player]. Close it when done.
func New(world *components.World, options Options) (*Kernel, error) {
	if world == nil {
		return nil, errors.New("there is no world; pass one from worldgen.Open")
	}
	store := ecs.NewWorld()
	host := resource.Host{Workers: options.Workers, Loader: options.Loader, RealTime: options.RealTime}
	k := &Kernel{
		store:     store,
		run:       resource.Set(store, resource.Run{Host: host}),
		log:       resource.Set(store, resource.Events{}),
		registry:  resource.Set(store, registry.New(store)),
		pawnIndex: resource.Set(store, resource.Pawns{}),
		handlers:  handlers{},
		deferred:  map[systems.Stage]*deferred{},
		profiler:  profiler{on: options.Profile},
	}
	if err := k.start(world); err != nil {
		return nil, err
	}
	k.scatter.Restate(k.log.Emit)
	k.populate()
	k.pawns.AddPlayer()

	k.schedule = systems.New(store)
	for i := range k.schedule {
		k.schedule[i].System = k.profiler.wrap(k.schedule[i].System)
	}
	return k, nil
}

// Close ends the kernel's goroutines and releases its packages. It may be called twice.
// Only Tick, World, Events, Stats, Profile, Systems, Store, LastReset and the settings can be read afterwards.
func (k *Kernel) Close() {
	if k.recorder != nil {
		_ = k.recorder.Close() // Its owner can still ask for the error.
	}
	if !k.closed {
		k.closed = true
		k.stop()
	}
}

// Step advances one tick.
func (k *Kernel) Step() {
	k.mustBeOpen()
	if k.stepping {
		panic("staffa: Step was called within a Step; a system may send commands, but must leave stepping to its caller")
	}
	k.stepping = true
	k.used = true
	defer k.endStep() // A game's system may panic.
	if k.profiler.on {
		defer k.profiler.recordStep(now(), k.run.World.TickRate)
	}
	schedule := k.schedule // A system that is added meanwhile waits for the next step.
	for i := range schedule {
		slot := &schedule[i]
		if !slot.Due() {
			continue
		}
		slot.System.Step()
		if k.closed {
			break // A game's system has closed it.
		}
	}
	k.events = k.log.Deliver()
	if k.recorder != nil {
		k.recorder.stepped()
	}
}

func (k *Kernel) endStep() {
	k.stepping = false
	k.stage = ""
	k.loadedInStep = false
}

// Events returns, in order, the events of the last Step and of the commands
// before it. They last until the next Step.
func (k *Kernel) Events() []components.Event { return k.events }

// Resync returns events that build the present from nothing, for a client that
// joins late or has fallen behind. It can follow Events from the next Step on.
func (k *Kernel) Resync() []components.Event {
	k.mustBeOpen()
	present := k.restatement()
	if k.log.Pending() {
		// The present already includes these, so a late client would apply them twice.
		// Restating in their place is right for early and late clients alike.
		k.log.Restate(present)
	}
	return present
}

// Settled reports whether the world has come to rest: no pawn is moving or
// held, a fresh update has wanted nothing, and no load or pass is in flight.
// A clip that was played counts until it ends. One that loops does not count, and nor does a body that it carries.
func (k *Kernel) Settled() bool {
	k.mustBeOpen()
	return k.pawns.Settled() && k.actors.Settled() && k.streaming.Settled() && k.scatter.Settled(k.pawnIndex.Eyes())
}

// settleSeconds is how much simulated time Settle allows.
const settleSeconds = 600

// Settle steps until the world is settled, and fails after 10 simulated minutes.
// It waits for workers and the Loader, even in real time. The events of all but
// the last step pass unseen.
func (k *Kernel) Settle() error { return k.SettleWith(func() error { return nil }) }

// SettleWith is Settle that calls afterStep after each step, and stops at its first error.
func (k *Kernel) SettleWith(afterStep func() error) error {
	for range settleSeconds * k.World().TickRate {
		if k.closed {
			return errClosed
		}
		if k.run.RealTime {
			k.scatter.Await()
			k.streaming.Await()
		}
		k.Step()
		if err := afterStep(); err != nil {
			return err
		}
		// Stopping only where an update is due makes a restored kernel stop at the same tick.
		if !k.closed && k.run.OnUpdateTick() && k.Settled() {
			return nil
		}
	}
	return errors.New("the world has not settled after 10 simulated minutes; look for loads that always fail, a very slow disk or a pawn that is still moving")
}

// Store returns the entities, for a game's own components and queries. It stays
// the same through Load. The kernel's entities may be given more components, but
// only the kernel may remove them. Commands add and remove entities, so send
// none from within a loop over a query: put them off with an [ecs.Buffer].
func (k *Kernel) Store() *ecs.World { return k.store }
