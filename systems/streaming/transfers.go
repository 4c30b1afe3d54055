package streaming

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/internal/wire"
)

// A failed load waits firstBackOff seconds, and twice as long after each further failure.
const (
	firstBackOff = 0.25
	maxDoublings = 4
)

// Transfers takes packages in and out of memory, for the systems and for commands.
// Each method calls the game's Loader last, when it needs no pointer any more.
type Transfers struct {
	run    *resource.Run
	events *resource.Events
	stream *Stream
	cells  *Cells
	disk   *Disk
	memory *Memory
}

// NewTransfers finds its resources in a store.
func NewTransfers(store *ecs.World) Transfers {
	return Transfers{
		run:    ecs.GetResource[resource.Run](store),
		events: ecs.GetResource[resource.Events](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
		disk:   ecs.GetResource[Disk](store),
		memory: ecs.GetResource[Memory](store),
	}
}

// start puts a load on the disk. A cell that is not authored has nothing to wait for.
func (t *Transfers) start(id packageID) {
	p := t.cells.packageOf(id)
	started := load{packageID: id}
	if p.cell.Authored {
		p.Attempts++
		started.Progress = t.disk.plan(p, t.memory.files.toFetch(p), t.run)
		t.stream.Loads++
	}
	t.disk.loads = append(t.disk.loads, started)
	t.tellRecorder(wire.Began, id)
	t.begin(p)
}

func (t *Transfers) begin(p cellPackage) {
	p.State = components.PackageLoading
	p.RetryAt = 0
	t.stream.Loading = true
	t.stream.CellsChanged()
	t.events.Emit(p.event(components.LoadRequested))
	if t.isReal(p) {
		t.run.Loader.Load(p.name())
	}
}

// LoadAtOnce brings a cell's Full package in without the simulated disk, and without counting a request.
func (t *Transfers) LoadAtOnce(c *components.Cell) { t.loadAtOnce(fullOf(c).packageID) }

func (t *Transfers) loadAtOnce(id packageID) {
	p := t.cells.packageOf(id)
	t.cells.Activate(p.cell)
	p.Wanted = true
	t.begin(p)
	_, err := t.poll(id, true)
	t.end(id, err)
}

// end applies a load that has ended.
func (t *Transfers) end(id packageID, err error) {
	p := t.cells.packageOf(id)
	t.stream.CellsChanged()
	if err != nil {
		t.fail(p, err)
		return
	}
	p.State = components.PackageResident
	p.Failures = 0
	t.memory.add(p)
	t.stream.PeakBytes = max(t.stream.PeakBytes, t.memory.resident.total)
	t.events.Emit(p.event(components.LoadFinished))
	if p.isProxy {
		p.cell.ProxyEntity = t.cells.proxies.New(components.Proxy{Cell: p.cell.ID})
	} else {
		t.stream.ResidencyChanged = true
	}
}

func (t *Transfers) fail(p cellPackage, err error) {
	backOff := firstBackOff * float64(int(1)<<min(p.Failures, maxDoublings))
	p.State = components.PackageFailed
	p.RetryAt = t.run.Tick + t.run.Ticks(backOff)
	p.Failures++
	t.stream.Failures++

	failed := p.event(components.LoadFailed)
	failed.Err = err
	t.events.Emit(failed)
	t.release(p)
}

// cancel abandons a load.
func (t *Transfers) cancel(id packageID) {
	t.disk.loads = slices.DeleteFunc(t.disk.loads, func(l load) bool { return l.packageID == id })
	p := t.cells.packageOf(id)
	p.State = components.PackageAbsent
	p.Failures = 0
	t.tellRecorder(wire.Cancelled, id)
	t.letGo(p, components.LoadCancelled)
}

// unload frees a package that has been evicted.
func (t *Transfers) unload(id packageID) {
	p := t.cells.packageOf(id)
	p.State = components.PackageAbsent
	p.Evicted = false
	t.memory.remove(p)
	if p.isProxy {
		t.cells.store.Remove(p.cell.ProxyEntity)
	}
	t.letGo(p, components.Unloaded)
}

func (t *Transfers) letGo(p cellPackage, kind components.EventKind) {
	if p.cell.Authored {
		t.stream.Unloads++
	}
	t.stream.CellsChanged()
	t.events.Emit(p.event(kind))
	t.release(p)
}

// isReal reports whether a package has bytes that the game's Loader brings.
func (t *Transfers) isReal(p cellPackage) bool { return t.run.Loader != nil && p.cell.Authored }

// poll asks the Loader how a load is going. One with no real bytes is done.
func (t *Transfers) poll(id packageID, wait bool) (done bool, err error) {
	p := t.cells.packageOf(id)
	if !t.isReal(p) {
		return true, nil
	}
	return t.run.Loader.Poll(p.name(), wait)
}

func (t *Transfers) release(p cellPackage) {
	if t.isReal(p) {
		t.run.Loader.Release(p.name())
	}
}

func (t *Transfers) tellRecorder(mark wire.LoadMark, id packageID) {
	if t.run.OnLoad == nil {
		return
	}
	if p := t.cells.packageOf(id); t.isReal(p) {
		t.run.OnLoad(mark, p.name())
	}
}
