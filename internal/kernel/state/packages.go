package state

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/wire"
)

// A failed load waits firstBackOff seconds, and twice as long after each further failure.
const (
	firstBackOff = 0.25
	maxDoublings = 4
)

// Packages is the resource that takes packages in and out, with their bytes and
// their entities. It calls the game's Loader last, when it needs no pointer any more.
type Packages struct {
	Memory Ledger // What is resident.
	Plan   Ledger // What the budgets have granted so far.

	run    *Run
	stream *Stream
	cells  *Cells
	disk   *Disk
	actors *Actors
	events *Events
}

func newPackages(s *State) Packages {
	level := s.Run.World.Level
	return Packages{newLedger(level), newLedger(level), &s.Run, &s.Stream, &s.Cells, &s.Disk, &s.Actors, &s.Events}
}

// IsReal reports whether a package has bytes that the Loader brings.
func (k *Packages) IsReal(p Pack) bool { return k.run.Loader != nil && !p.Cell.bare }

// Poll asks the Loader how a load is going. One with no real bytes is done.
func (k *Packages) Poll(id PackID, wait bool) (done bool, err error) {
	if p := k.cells.Pack(id); k.IsReal(p) {
		return k.run.Loader.Poll(p.name(), wait)
	}
	return true, nil
}

// Mark tells any recorder of a real load.
func (k *Packages) Mark(mark wire.LoadMark, id PackID) {
	if k.run.marked == nil {
		return
	}
	if p := k.cells.Pack(id); k.IsReal(p) {
		k.run.marked(mark, p.name())
	}
}

func (k *Packages) begin(p Pack) {
	p.State, p.RetryAt = Loading, 0
	k.stream.changed()
	k.events.Emit(p.event(components.LoadRequested))
	if k.IsReal(p) {
		k.run.Loader.Load(p.name())
	}
}

func (k *Packages) release(p Pack) {
	if k.IsReal(p) {
		k.run.Loader.Release(p.name())
	}
}

// Start puts a load in flight.
func (k *Packages) Start(id PackID) {
	p, flight := k.cells.Pack(id), Flight{PackID: id}
	if !p.Cell.bare {
		flight.FlightState = k.disk.schedule(p, k.Memory.Cost(p), k.run)
		k.stream.Loads++
	}
	k.disk.Flights = append(k.disk.Flights, flight)
	k.Mark(wire.Began, id)
	k.begin(p)
}

// loadAtOnce makes a package resident without the simulated disk, and without counting a request.
func (k *Packages) loadAtOnce(id PackID) {
	p := k.cells.Pack(id)
	k.cells.Activate(p.Cell)
	p.Wanted = true
	k.begin(p)
	_, err := k.Poll(id, true)
	k.End(id, err)
}

// End applies a load that has ended.
func (k *Packages) End(id PackID, err error) {
	p := k.cells.Pack(id)
	k.stream.changed()
	if err != nil {
		p.State, p.RetryAt = Failed, k.run.Tick+k.run.ticks(firstBackOff*float64(int(1)<<min(p.Failures, maxDoublings)))
		p.Failures++
		k.stream.Failures++
		k.events.Emit(components.Event{Kind: components.LoadFailed, Cell: p.Cell.Info.ID, Proxy: p.IsProxy, Err: err})
		k.release(p)
		return
	}
	p.State, p.Failures = Resident, 0
	k.Memory.Count(p, 1)
	k.stream.PeakBytes = max(k.stream.PeakBytes, k.Memory.Total)
	k.events.Emit(p.event(components.LoadFinished))
	if c := p.Cell; p.IsProxy {
		c.proxyEntity = k.cells.proxies.New(components.Proxy{Cell: c.Info.ID})
	} else {
		k.actors.residencyChanged(c)
	}
}

// Cancel abandons a load.
func (k *Packages) Cancel(id PackID) {
	p := k.cells.Pack(id)
	k.disk.Flights = slices.DeleteFunc(k.disk.Flights, func(f Flight) bool { return f.PackID == id })
	p.State, p.Failures = Absent, 0
	k.Mark(wire.Cancelled, id)
	k.letGo(p, components.LoadCancelled)
}

// Unload frees a resident package.
func (k *Packages) Unload(id PackID) {
	p := k.cells.Pack(id)
	p.State = Absent
	k.Memory.Count(p, -1)
	if p.IsProxy {
		k.cells.store.Remove(p.Cell.proxyEntity)
	} else {
		k.actors.residencyChanged(p.Cell)
	}
	k.letGo(p, components.Unloaded)
}

func (k *Packages) letGo(p Pack, kind components.EventKind) {
	if !p.Cell.bare {
		k.stream.Unloads++
	}
	k.stream.changed()
	k.events.Emit(p.event(kind))
	k.release(p)
}
