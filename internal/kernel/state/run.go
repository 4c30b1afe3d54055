package state

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Options are those of staffa.Options that the state needs.
type Options struct {
	Workers  int
	Loader   components.Loader
	RealTime bool
}

// Run is the resource for the world that is running, its clock, and the settings in force.
type Run struct {
	Options
	World       *components.World
	Tick        int64
	TickSeconds float64
	Settings    components.Streaming
	// IgnoresMoves means that no velocity is taken from moves. It outlasts a load.
	IgnoresMoves bool
	marked       func(wire.LoadMark, components.Package)
	updateEvery  int64 // Ticks.
}

func (r *Run) apply(settings components.Streaming) {
	r.Settings = r.Resolve(settings)
	r.updateEvery = max(r.ticks(settings.UpdateInterval), 1)
}

// Resolve returns settings as this kernel runs by them.
func (r *Run) Resolve(settings components.Streaming) components.Streaming {
	if r.RealTime {
		return setting.InRealTime(settings)
	}
	return settings
}

// OnUpdateTick reports whether this tick falls on the update interval.
func (r *Run) OnUpdateTick() bool { return (r.Tick-1)%r.updateEvery == 0 }

// ticks rounds a time to ticks.
func (r *Run) ticks(seconds float64) int64 {
	return int64(geom.FloorToInt(float64(seconds*float64(r.World.TickRate)) + 0.5))
}

// SecondsSince measures from an earlier tick.
func (r *Run) SecondsSince(tick int64) float64 {
	return float64(r.Tick-tick) / float64(r.World.TickRate)
}
