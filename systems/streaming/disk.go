package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Disk is the resource for the simulated disk.
type Disk struct {
	model components.Disk
	loads []load // Those under way, oldest first.
	// timed says how long the loads of some packages take, whatever the model says.
	timed map[components.Package]components.TimeLoad
}

// load is a package on its way.
type load struct {
	packageID
	Progress
}

// Progress is how far a load has come.
type Progress struct {
	ReadyAt   int64   `json:"ready_at"` // The tick at which its latency is over.
	BytesLeft float64 `json:"bytes_left"`
	Doomed    bool    `json:"doomed,omitzero"` // The model has it fail.
	Timing
}

// Timing is what a TimeLoad says of a load. It stands in for a game's Loader, so it is saved but not hashed.
type Timing struct {
	EndsAt int64 `json:"ends_at,omitzero"`
	Fails  bool  `json:"fails,omitzero"`
}

func timingFrom(tick int64, c components.TimeLoad) Timing {
	if c.Ticks == 0 {
		return Timing{Fails: c.Fails}
	}
	return Timing{EndsAt: tick + c.Ticks, Fails: c.Fails}
}

// The purposes of the disk's random draws.
const (
	drawLatency = iota
	drawFailure
)

// plan decides how a load will go, from the seed, the package and the number of the attempt alone.
func (d *Disk) plan(p cellPackage, bytes int64, run *resource.Run) Progress {
	key := attemptKey(run.World.Seed, p)
	luck := draw.Key(key, drawLatency)
	progress := Progress{
		Doomed: draw.Unit(draw.Key(key, drawFailure)) < d.model.FailureRate,
		Timing: timingFrom(run.Tick, d.timed[p.name()]),
	}
	if times := d.measuredTimes(run.World, p.isProxy); times != nil {
		progress.ReadyAt = run.Tick + run.Ticks(times[luck%uint64(len(times))])
		return progress
	}
	swing := float64(2*draw.Unit(luck)) - 1
	latency := d.model.Latency * (1 + float64(d.model.Jitter*swing))
	progress.ReadyAt = run.Tick + run.Ticks(latency)
	progress.BytesLeft = float64(bytes)
	return progress
}

func attemptKey(seed int64, p cellPackage) uint64 {
	var proxy uint64
	if p.isProxy {
		proxy = 1
	}
	id := p.cell.ID
	return draw.Key(uint64(seed), uint64(id.X), uint64(id.Y), uint64(id.Z), proxy, p.Attempts)
}

// measuredTimes returns the times to draw from, if the world has a profile and no command has set another speed.
func (d *Disk) measuredTimes(world *components.World, proxy bool) []float64 {
	speed := d.model
	speed.FailureRate = world.Disk.FailureRate
	times := world.LoadTimes
	switch {
	case times == nil || speed != world.Disk:
		return nil
	case proxy && len(times.Proxy) > 0:
		return times.Proxy
	}
	return times.Full
}
