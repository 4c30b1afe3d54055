// Package resource holds the resources that every group of systems shares: the run, the event log and the order of pawns.
package resource

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Set gives a store a resource. One that it has already keeps its address, so systems need not look it up again after a load.
func Set[T any](store *ecs.World, value T) *T {
	held := ecs.GetResource[T](store)
	if held == nil {
		held = new(T)
		ecs.AddResource(store, held)
	}
	*held = value
	return held
}

// Host is what belongs to the program that runs the kernel, and so outlasts a load.
type Host struct {
	Workers  int
	Loader   components.Loader
	RealTime bool
	// IgnoresMoves means that no velocity is taken from moves.
	IgnoresMoves bool
	// OnLoad and OnStall tell a recorder what only real time decides. They are nil while there is none.
	OnLoad  func(wire.LoadMark, components.Package)
	OnStall func(components.StallPass)
}

// Run is the world that is running, its clock, and the settings in force.
type Run struct {
	Host
	World       *components.World
	Tick        int64
	TickSeconds float64
	Settings    components.Streaming
	// PosesUnread means that nothing reads animated actors' poses from their components, so those may go stale.
	PosesUnread bool

	ticksPerUpdate int64
}

// NewRun is at tick 0, with the world's own settings.
func NewRun(world *components.World, host Host) Run {
	run := Run{Host: host, World: world, TickSeconds: 1 / float64(world.TickRate)}
	run.SetSettings(world.Streaming)
	return run
}

// SetSettings puts settings in force.
func (r *Run) SetSettings(settings components.Streaming) {
	r.Settings = r.Resolve(settings)
	r.ticksPerUpdate = max(r.Ticks(settings.UpdateInterval), 1)
}

// Resolve returns settings as this kernel runs by them.
func (r *Run) Resolve(settings components.Streaming) components.Streaming {
	if r.RealTime {
		return setting.InRealTime(settings)
	}
	return settings
}

// OnUpdateTick reports whether this tick falls on the update interval.
func (r *Run) OnUpdateTick() bool { return (r.Tick-1)%r.ticksPerUpdate == 0 }

// Ticks rounds a time to ticks.
func (r *Run) Ticks(seconds float64) int64 {
	return int64(geom.FloorToInt(float64(seconds*float64(r.World.TickRate)) + 0.5))
}

// SecondsSince measures from an earlier tick.
func (r *Run) SecondsSince(tick int64) float64 {
	return float64(r.Tick-tick) / float64(r.World.TickRate)
}
