package state

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Disk is the resource for the simulated disk.
type Disk struct {
	Model   components.Disk
	Flights []Flight // Oldest first.
	timed   map[components.Package]components.TimeLoad
}

// Flight is a load on its way.
type Flight struct {
	PackID
	FlightState
}

// FlightState is the part of a flight that is saved.
type FlightState struct {
	ReadyAt   int64   `json:"ready_at"`
	BytesLeft float64 `json:"bytes_left"`
	Doomed    bool    `json:"doomed,omitzero"`
	Timing
}

// Timing is what a TimeLoad says of a flight. It stands in for a game's Loader, so it is saved but not hashed.
type Timing struct {
	EndsAt int64 `json:"ends_at,omitzero"`
	Fails  bool  `json:"fails,omitzero"`
}

func timingFrom(tick int64, c components.TimeLoad) Timing {
	if c.Ticks == 0 {
		return Timing{Fails: c.Fails}
	}
	return Timing{tick + c.Ticks, c.Fails}
}

func (k *Packages) time(c components.TimeLoad) error {
	if _, authored := k.run.World.Level.FindCell(c.Package.Cell); !authored || c.Ticks < 0 || c.Ticks > maxTick {
		return fmt.Errorf("a load of cell %v cannot take %d ticks; name a cell of the level, and 0 or more", c.Package.Cell, c.Ticks)
	}
	for i := range k.disk.Flights {
		if f := &k.disk.Flights[i]; f.EndsAt == 0 && k.cells.Pack(f.PackID).name() == c.Package {
			f.Timing = timingFrom(k.run.Tick, c)
		}
	}
	if k.disk.timed[c.Package] = c; c.Ticks == 0 {
		delete(k.disk.timed, c.Package)
	}
	return nil
}

// The purposes of the disk's draws.
const (
	drawLatency = iota
	drawFailure
)

// measured returns the times to draw from, if the world has a profile and no command has set another speed.
func (d *Disk) measured(world *components.World, proxy bool) []float64 {
	times, model := world.LoadTimes, d.Model
	switch model.FailureRate = world.Disk.FailureRate; {
	case times == nil || model != world.Disk:
		return nil
	case proxy && len(times.Proxy) > 0:
		return times.Proxy
	}
	return times.Full
}

// schedule decides a request's fate from (seed, package, attempt) alone.
func (d *Disk) schedule(p Pack, bytes int64, run *Run) FlightState {
	p.Attempts++
	id, proxy := p.Cell.Info.ID, uint64(0)
	if p.IsProxy {
		proxy = 1
	}
	key := draw.Key(uint64(run.World.Seed), uint64(id.X), uint64(id.Y), uint64(id.Z), proxy, p.Attempts)
	swing := float64(2*draw.Unit(draw.Key(key, drawLatency))) - 1
	seconds, size := d.Model.Latency*(1+float64(d.Model.Jitter*swing)), float64(bytes)
	if measured := d.measured(run.World, p.IsProxy); measured != nil {
		seconds, size = measured[draw.Key(key, drawLatency)%uint64(len(measured))], 0
	}
	return FlightState{
		ReadyAt:   run.Tick + run.ticks(seconds),
		BytesLeft: size,
		Doomed:    draw.Unit(draw.Key(key, drawFailure)) < d.Model.FailureRate,
		Timing:    timingFrom(run.Tick, d.timed[p.name()]),
	}
}
