package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/base/draw"
)

// disk is the simulated disk. A request waits out its latency, and then shares
// the bandwidth with the others: the oldest is served first.
type disk struct {
	model   components.Disk
	flights []flight // Oldest first.
}

type flight struct {
	pack *pack
	flightState
}

// flightState is the part of a flight that is saved.
type flightState struct {
	ReadyAt   int64   `json:"ready_at"`
	BytesLeft float64 `json:"bytes_left"`
	Doomed    bool    `json:"doomed,omitzero"`
}

// The purposes of the disk's draws.
const (
	drawLatency = iota
	drawFailure
)

// schedule decides a request's fate from (seed, package, attempt) alone.
func (s *Sim) schedule(p *pack) flightState {
	if p.cell.bare {
		return flightState{} // There is nothing to read.
	}
	p.Attempts++
	id, proxy := p.cell.id(), uint64(0)
	if p.isProxy() {
		proxy = 1
	}
	key := draw.Key(uint64(s.world.Seed), uint64(id.X), uint64(id.Y), uint64(id.Z), proxy, p.Attempts)
	model := &s.disk.model
	swing := float64(2*draw.Unit(draw.Key(key, drawLatency))) - 1
	return flightState{
		ReadyAt:   s.tick + s.ticks(model.Latency*(1+float64(model.Jitter*swing))),
		BytesLeft: float64(s.stream.memory.cost(p)),
		Doomed:    draw.Unit(draw.Key(key, drawFailure)) < model.FailureRate,
	}
}

// transfer spends some of a tick's bandwidth on a flight, and reports whether it has ended.
func (f *flight) transfer(tick int64, bandwidth *float64) bool {
	if tick < f.ReadyAt {
		return false
	}
	bytes := math.Min(f.BytesLeft, *bandwidth)
	f.BytesLeft -= bytes
	*bandwidth -= bytes
	return f.BytesLeft == 0
}
