package proof

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
)

// Disk is a disk at its slowest.
type Disk struct {
	Latency   float64 // Seconds, with the most that jitter adds.
	Bandwidth float64 // Bytes a second. It is infinite if Latency covers the whole load.
}

// SlowestOf returns a world's disk at its slowest.
func SlowestOf(world *components.World) Disk {
	if times := world.LoadTimes; times != nil {
		return Disk{Latency: slices.Max(times.Full), Bandwidth: never}
	}
	return Disk{Latency: float64(world.Disk.Latency * (1 + world.Disk.Jitter)), Bandwidth: world.Disk.Bandwidth}
}

// backlog is the most bytes that the disk may have to read before a cell is loaded, the cell's own included.
// The disk serves the oldest request first, and whatever is no longer wanted has been cancelled.
type backlog struct {
	// batch is those that were requested in the same update as the cell, and all those and every earlier one.
	batch, all float64
	// headStart is the seconds for which the earlier ones have been waiting out their latency.
	headStart float64
}

func (p *prover) backlogOf(cell *Cell) backlog {
	all := p.bytesWith(&p.fetched, cell, p.settings.Unload)
	batch := all
	if budget := p.settings.MaxLoadsPerUpdate; budget > 0 && !p.mayLiftBudgets() {
		batch = min(all, p.fetched.largest[min(budget, len(p.fetched.largest)-1)])
	}
	return backlog{batch: float64(batch), all: float64(all), headStart: p.interval}
}

// mayLiftBudgets reports whether a pawn can go so far in one tick that the next update has no request budget.
func (p *prover) mayLiftBudgets() bool {
	e, grid := &p.Envelope, p.level.Grid
	cells := p.borders(max(e.FallSpeed(e.Bottom), e.Up), p.tickSeconds, grid.Height)
	if grid.Width > 0 {
		cells = max(cells, p.borders(e.SideSpeed(e.Bottom), p.tickSeconds, grid.Width))
	}
	return cells > band.LongJump
}

// seconds is the most time from the cell's request to its last byte.
func (b backlog) seconds(disk Disk) float64 {
	forBatch := disk.Latency + b.batch/disk.Bandwidth
	forAll := max(disk.Latency-b.headStart, 0) + b.all/disk.Bandwidth
	return max(forBatch, forAll)
}

// The rest of this file solves seconds for the disk, given the time that a race has to spare.

func (r *Race) timeForDisk() float64 { return r.Warning - r.Update - r.Queue }

func (b backlog) longestLatency(seconds, bandwidth float64) float64 {
	afterAll := seconds - b.all/bandwidth
	if afterAll <= 0 {
		return -never
	}
	return min(seconds-b.batch/bandwidth, afterAll+b.headStart)
}

func (b backlog) leastBandwidth(seconds, latency float64) float64 {
	if seconds <= latency {
		return never
	}
	return max(b.batch/(seconds-latency), b.all/(seconds-max(latency-b.headStart, 0)))
}

func (b backlog) greatestFactor(seconds float64, disk Disk) float64 {
	batch, all := b.batch/disk.Bandwidth, b.all/disk.Bandwidth
	return min(seconds/(disk.Latency+batch), seconds/all, (seconds+b.headStart)/(disk.Latency+all))
}

// Slowest returns the longest latency and the least bandwidth with which the proof would hold, each with the other
// as it is in the disk that it was made for. Where no value would do, the latency is below 0 and the bandwidth infinite.
func (p *Proof) Slowest(disk Disk) Disk {
	slowest := Disk{Latency: never}
	for i := range p.Cells {
		load := &p.Cells[i].Load
		if p.Cells[i].Show.Margin() <= 0 || load.Queue == never {
			return Disk{Latency: -never, Bandwidth: never}
		}
		slowest.Latency = min(slowest.Latency, load.backlog.longestLatency(load.timeForDisk(), disk.Bandwidth))
		slowest.Bandwidth = max(slowest.Bandwidth, load.backlog.leastBandwidth(load.timeForDisk(), disk.Latency))
	}
	return slowest
}

// SlowestFactor is how many times slower the disk may be, in latency and bandwidth at once, for a proof that holds.
func (p *Proof) SlowestFactor(disk Disk) float64 {
	factor := never
	for i := range p.Cells {
		load := &p.Cells[i].Load
		factor = min(factor, load.backlog.greatestFactor(load.timeForDisk(), disk))
	}
	return factor
}
