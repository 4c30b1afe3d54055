package trial

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

const (
	twinWorkers = 3
	// These ticks are primes, so that saves fall on every phase of the update interval.
	restoreEvery = 251
	compareEvery = 61
)

// twins follow a kernel's commands, and must stay in step with it.
type twins struct {
	original *staffa.Kernel
	threaded *staffa.Kernel // It has more workers.
	restored *staffa.Kernel // It is loaded again and again from the original's saves.
	refusal  error
	save     bytes.Buffer
}

func newTwins(original *staffa.Kernel) (*twins, error) {
	threaded, err := staffa.New(original.World(), staffa.Options{Workers: twinWorkers})
	if err != nil {
		return nil, err
	}
	restored, err := staffa.New(original.World(), staffa.Options{Workers: 1})
	if err != nil {
		threaded.Close()
		return nil, err
	}
	return &twins{original: original, threaded: threaded, restored: restored}, nil
}

func (t *twins) close() {
	t.threaded.Close()
	t.restored.Close()
}

func (t *twins) broken(twin *staffa.Kernel, format string, args ...any) error {
	invariant := finding.InvariantWorkers
	if twin == t.restored {
		invariant = finding.InvariantRestore
	}
	return &props.Violation{Invariant: invariant, Tick: t.original.Tick(), Witness: fmt.Sprintf(format, args...)}
}

func (t *twins) send(command components.Command) {
	for _, twin := range [2]*staffa.Kernel{t.threaded, t.restored} {
		if err := twin.Do(command); err != nil && t.refusal == nil {
			t.refusal = t.broken(twin, "the twin refused a command that the original took: %v", err)
		}
	}
}

func (t *twins) step() error {
	if t.refusal != nil {
		return t.refusal
	}
	tick := t.original.Tick()
	events := digest(0, t.original.Events())
	for _, twin := range [2]*staffa.Kernel{t.threaded, t.restored} {
		twin.Step()
		restating := twin == t.restored && tick > 1 && tick%restoreEvery == 1
		if !restating && digest(0, twin.Events()) != events {
			return t.broken(twin, "the twin has %s where the original has %s",
				firstOther(twin.Events(), t.original.Events()), firstOther(t.original.Events(), twin.Events()))
		}
	}
	switch {
	case tick%restoreEvery == 0:
		return t.restore()
	case tick%compareEvery == 0:
		return t.compare()
	}
	return nil
}

// firstOther describes the first event that is not the same in another list.
func firstOther(events, others []components.Event) string {
	for i, e := range events {
		if i >= len(others) || digest(0, events[i:i+1]) != digest(0, others[i:i+1]) {
			return fmt.Sprintf("%s of %q in cell %s at %v", e.Kind, e.Name, e.Cell, e.Position)
		}
	}
	return "no more events"
}

func (t *twins) compare() error {
	want := t.original.Hash()
	for _, twin := range [2]*staffa.Kernel{t.threaded, t.restored} {
		if got := twin.Hash(); got != want {
			return t.broken(twin, "the twin's hash is %016x, and the original's %016x", got, want)
		}
	}
	return nil
}

func (t *twins) restore() error {
	if err := t.compare(); err != nil {
		return err
	}
	t.save.Reset()
	err := t.original.Save(&t.save)
	if err == nil {
		_, err = t.restored.Load(&t.save)
	}
	if err != nil {
		return t.broken(t.restored, "a save did not load: %v", err)
	}
	return nil
}

// converge stops the faults and the pawns, but keeps the hostile budgets. The world must then come to rest, whole.
func (m *Monitor) converge() error {
	m.stopFaults()
	seconds := m.convergenceBound()
	for left := TicksIn(m.World, seconds); left > 0; left-- {
		if err := m.step(); err != nil {
			return err
		}
		if m.kernel.Settled() {
			return errors.Join(m.checkAtRest(), m.twins.compare())
		}
	}
	stats := m.kernel.Stats()
	return m.broken(
		finding.InvariantConverge,
		"%.0f s after the faults stopped the world is not at rest: %d loads are in flight and %d queued", seconds,
		stats.InFlight, stats.Queued,
	)
}

// stopFaults is no part of a replay's commands: every chaotic run ends with it.
func (m *Monitor) stopFaults() {
	m.OnSend = nil
	m.BeforeStep = nil
	m.send(components.UnforceAll{})
	m.send(components.SetDisk{Disk: components.Disk{Latency: 0.02, Bandwidth: 1e12}})
	for _, cell := range m.kernel.Cells() {
		m.send(components.FailLoads{Cells: components.Cells{ID: cell.ID}})
	}
	for _, pawn := range m.kernel.Pawns() {
		m.send(components.MovePawn{Pawn: pawn.Name, To: pawn.Position})
		m.send(components.SetVelocity{Pawn: pawn.Name})
	}
}

// convergenceBound allows for the last slow or doomed load and its back-off, and
// then for an update for each package that must go or come.
func (m *Monitor) convergenceBound() float64 {
	const backOff, packagesPerCell = 10, 4
	interval := max(m.kernel.Streaming().UpdateInterval, 1/float64(m.World.TickRate))
	return backOff + bot.MaxChaosLatency + float64(2*m.World.Disk.Latency) +
		float64(interval*float64(packagesPerCell*len(m.kernel.Cells())))
}

// checkAtRest checks that each cell shows what is wanted of it, and that nothing keeps a pawn from its own.
func (m *Monitor) checkAtRest() error {
	for cell := range m.kernel.ActiveCells() {
		if cell.Visible != (cell.Wanted == components.ShowFull) ||
			cell.ProxyVisible != (cell.Wanted == components.ShowProxy) {
			return m.broken(finding.InvariantConverge, "at rest, cell %v is %s though it is wanted as %q",
				cell.ID, cell.State, cell.Wanted)
		}
	}
	for _, pawn := range m.kernel.Pawns() {
		if cell, ok := m.kernel.Cell(pawn.Cell); ok && !cell.Visible {
			return m.broken(finding.InvariantConverge, "at rest, cell %v is %s though pawn %s is in it",
				cell.ID, cell.State, pawn.Name)
		}
	}
	return nil
}
