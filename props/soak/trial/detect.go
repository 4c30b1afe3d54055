package trial

import (
	"math"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// detector follows one kernel's events, counts them, and notes findings.
type detector struct {
	kernel *staffa.Kernel
	world  *worldgen.World
	seen   finding.Partial
	// judging is off under chaos, where findings mean nothing.
	judging  bool
	patience int64 // In ticks.
	tick     int64
	skipped  int64 // Ticks that loaded saves have leapt over.

	passes int         // Begun since one last finished.
	graph  *walk.Graph // If it is set, the detector notes the floor that pawns come near.
	// envelope is set for a recording, whose moves are held to it.
	envelope     *proof.Envelope
	pawns        []*pawnHistory
	byName       map[string]*pawnHistory
	lateContacts []finding.Place // Late contacts whose collision is not solid yet.
	cellDetector
}

func newDetector(k *staffa.Kernel, world *worldgen.World, judging bool) *detector {
	return &detector{
		kernel: k, world: world, judging: judging, byName: map[string]*pawnHistory{}, patience: TicksIn(world, world.Config.Soak.Patience),
		cellDetector: cellDetector{cells: make([]cellHistory, len(world.Level.Cells))},
	}
}

func (w *detector) trackVisits(graph *walk.Graph) { w.graph, w.seen.Visited = graph, graph.NewSeen() }

func (w *detector) seconds(ticks int64) float64 { return float64(ticks) / float64(w.world.TickRate) }

func (w *detector) note(place finding.Place) {
	if w.judging {
		w.seen.Note(place)
	}
}

func (w *detector) sent(command components.Command) {
	if w.seen.Coverage.Commands++; !w.judging {
		w.markCommand(command)
	}
	switch c := withoutStage(command).(type) {
	case components.LoadSave:
		// The events that follow restate the pawns and the cells.
		w.close()
		clear(w.byName)
		w.skipped += w.kernel.Tick() - w.tick
		w.tick, w.pawns, w.lateContacts, w.cellDetector = w.kernel.Tick(), nil, nil, cellDetector{cells: make([]cellHistory, len(w.cells))}
	case components.WalkTo:
		w.seen.Coverage.Walks++
		w.pawn(c.Pawn).runs = false
	case components.Run:
		if w.pawn(c.Pawn).runs = true; c.Velocity != (geom.Vec2{}) {
			w.seen.Coverage.Walks++
		}
	case components.Jump:
		w.seen.Coverage.Jumps++
		if f := w.pawn(c.Pawn); !f.inAir {
			f.runs, f.stoodBefore = true, f.at
		}
	case components.MovePawn:
		w.pawn(c.Pawn).runs = false
		w.checkSpeed(w.pawn(c.Pawn), c.To)
	case components.Teleport:
		w.seen.Coverage.Teleports++
		w.teleported(w.pawn(c.Pawn), c.To)
	case components.Drop:
		w.dropped(w.pawn(c.Pawn))
	}
}

func (w *detector) stepped() {
	w.tick = w.kernel.Tick()
	events := w.kernel.Events()
	if len(events) > 0 {
		w.seen.Hash = digest(w.seen.Hash+uint64(w.tick), events)
	}
	for i := range events {
		if !w.judging {
			w.markEvent(&events[i])
		}
		switch event := &events[i]; event.Kind {
		case components.PawnMoved:
			w.moved(w.pawn(event.Name))
		case components.PassFinished:
			w.seen.Coverage.ScatterPasses++
		case components.RegionReset:
			w.seen.Coverage.Resets++
		case components.BudgetShort:
			w.stale = true
		case components.PawnAdded, components.PawnRemoved, components.PawnArrived, components.PawnReleased,
			components.PawnLanded, components.PawnFellOut, components.FellThrough, components.PassedThrough:
			w.pawnEvent(event)
		case components.LoadRequested, components.LoadFinished, components.LoadFailed, components.LoadCancelled, components.Unloaded,
			components.CellShown, components.CellHidden, components.ProxyShown, components.ProxyHidden:
			w.cellEvent(event)
		default:
		}
	}
	if w.judging && (w.stale || w.unsettled) {
		w.scan()
	}
}

func withoutStage(command components.Command) components.Command {
	if at, ok := command.(components.AtStage); ok {
		return at.Command
	}
	return command
}

// close notes what has gone on too long, though it has not ended.
func (w *detector) close() {
	for _, place := range w.lateContacts {
		w.noteLateContact(place, true)
	}
	for i := range w.faults {
		w.endFault(&w.faults[i], true)
	}
	for _, pawn := range w.kernel.Pawns() {
		if pawn.Held {
			w.noteHold(&pawn, w.tick-pawn.HeldAt, true)
		}
	}
	w.seen.PeakBytes = w.kernel.Stats().PeakResidentBytes
}

// digest hashes events, but for their entities, which a restored kernel numbers differently.
func digest(sum uint64, events []components.Event) uint64 {
	for i := range events {
		e := &events[i]
		place := math.Float64bits(e.Position.X) + 3*math.Float64bits(e.Position.Y) + 5*math.Float64bits(e.Position.Z)
		if sum = draw.Mix(sum + place); e.Kind == components.PawnMoved {
			continue
		}
		counts := uint64(e.Cell.X) + uint64(e.Cell.Y)<<8 + uint64(e.Cell.Z)<<16 + uint64(e.Index)<<32 + uint64(len(e.Instances))<<48
		sum = draw.Mix(sum + draw.Name(string(e.Kind)) + 3*draw.Name(e.Name) + 5*math.Float64bits(e.Value) + 7*counts)
	}
	return sum
}
