package staffa

import (
	"errors"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/systems"
)

// Options are how a kernel runs. Only RealTime can change a result.
type Options struct {
	// Workers compute hex layers; 0 is one for each core.
	Workers int
	// Loader loads real packages. With none, only the simulated disk runs.
	Loader components.Loader
	// RealTime lets loads and passes apply when they are ready, so that Step never
	// waits for a worker or the Loader. Runs can then no longer be repeated.
	RealTime bool
	// Profile times each Step, for [Kernel.Profile].
	Profile bool
}

// Kernel is a running world. It is not safe for concurrent use, but any number
// of kernels may share one [components.World].
type Kernel struct {
	sim              *systems.Sim
	systems          []System
	events           []components.Event
	timed            bool
	profile          components.Profile
	closed, stepping bool
}

// System is a game's own system. It runs in each Step after the kernel's, in the
// order added, and is given the events since it last ran: those of its own and
// later systems' commands come first. It may send commands, but not call Step.
type System interface {
	Step(k *Kernel, events []components.Event)
}

var errClosed = errors.New("the kernel is closed; make a new one")

// running is the simulation, for a call that has no error to say that it has ended.
func (k *Kernel) running() *systems.Sim {
	if k.closed {
		panic("staffa: " + errClosed.Error())
	}
	return k.sim
}

// New starts a world at tick 0, with one pawn, [components.Player]. Close it when done.
func New(world *components.World, options Options) (*Kernel, error) {
	if world == nil {
		return nil, errors.New("there is no world; pass one from worldgen.Open")
	}
	sim, err := systems.New(world, systems.Options{Workers: options.Workers, Loader: options.Loader, RealTime: options.RealTime})
	if err != nil {
		return nil, err
	}
	return &Kernel{sim: sim, timed: options.Profile}, nil
}

// Close ends the kernel's goroutines and releases its packages. It may be called twice.
// Only Tick, World, Events, Stats, Profile, Store, LastReset and the settings can be read afterwards.
func (k *Kernel) Close() {
	k.closed = true
	k.sim.Close()
}

// Do applies a command at once. If it returns an error, nothing has changed.
// The command's events come with those of the next Step.
func (k *Kernel) Do(command components.Command) error {
	if k.closed {
		return errClosed
	}
	return k.sim.Do(command)
}

// Step advances one tick.
func (k *Kernel) Step() {
	sim := k.running()
	if k.stepping {
		panic("staffa: Step was called within a Step; a system may send commands, but must leave stepping to its caller")
	}
	k.stepping = true
	defer func() { k.stepping = false }()
	if k.timed {
		defer k.recordStep(time.Now())
	}
	sim.Step()
	for i, system := range k.systems {
		if !k.closed {
			system.Step(k, sim.Unread(i))
		}
	}
	k.events = sim.Deliver()
}

func (k *Kernel) recordStep(start time.Time) {
	p := &k.profile
	p.Last = time.Since(start)
	p.Steps, p.Total, p.Slowest = p.Steps+1, p.Total+p.Last, max(p.Slowest, p.Last)
	if p.Last > time.Second/time.Duration(4*k.World().TickRate) {
		p.Hitches++
	}
}

// Events returns, in order, the events of the last Step and of the commands
// before it. They last until the next Step.
func (k *Kernel) Events() []components.Event { return k.events }

// Resync returns events that build the present from nothing, for a client that
// joins late or has fallen behind. It can follow Events from the next Step on.
func (k *Kernel) Resync() []components.Event { return k.running().Resync() }

// Settled reports whether the world has come to rest: no pawn is moving or
// held, a fresh update has wanted nothing, and no load or pass is in flight.
func (k *Kernel) Settled() bool { return k.running().Settled() }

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
		k.sim.Await()
		k.Step()
		if err := afterStep(); err != nil {
			return err
		}
		// Stopping only where an update is due makes a restored kernel stop at the same tick.
		if !k.closed && k.sim.OnUpdateTick() && k.Settled() {
			return nil
		}
	}
	return errors.New("the world has not settled after 10 simulated minutes; look for loads that always fail, a very slow disk or a pawn that is still moving")
}

// AddSystem adds a system to every later Step.
func (k *Kernel) AddSystem(system System) { k.systems = append(k.systems, system) }

// Store returns the entities, for a game's own components and queries. It stays
// the same through Load. The kernel's entities may be given more components, but
// only the kernel may remove them. Commands add and remove entities, so send
// none from within a loop over a query: put them off with an [ecs.Buffer].
func (k *Kernel) Store() *ecs.World { return k.sim.Store() }

// Register makes a game's component type part of the world's state, under a
// name that saves will use. Call it before the first Step or Load.
//
// On an actor the component survives streaming, and a reset restores it with the
// actor. On a pawn, or an entity of the game's own, it is saved, loaded and
// hashed. T is stored as JSON, so it must be plain exported data with finite
// numbers; entities, whose ids do not survive a load, are refused.
func Register[T any](k *Kernel, name string) error {
	if k.closed {
		return errClosed
	}
	return systems.Keep[T](k.sim, name)
}
