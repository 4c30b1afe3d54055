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
		kernel:       k,
		world:        world,
		judging:      judging,
		byName:       map[string]*pawnHistory{},
		patience:     TicksIn(world, world.Config.Soak.Patience),
		cellDetector: cellDetector{cells: make([]cellHistory, len(world.Level.Cells))},
	}
}

func (d *detector) trackVisits(graph *walk.Graph) {
	d.graph = graph
	d.seen.Visited = graph.NewSeen()
}

func (d *detector) seconds(ticks int64) float64 { return float64(ticks) / float64(d.world.TickRate) }

func (d *detector) note(place finding.Place) {
	if d.judging {
		d.seen.Note(place)
	}
}

func (d *detector) sent(command components.Command) {
	d.seen.Coverage.Commands++
	if !d.judging {
		d.markCommand(command)
	}
	switch c := withoutStage(command).(type) {
	case components.LoadSave:
		// The events that follow restate the pawns and the cells.
		d.close()
		clear(d.byName)
		d.skipped += d.kernel.Tick() - d.tick
		d.tick = d.kernel.Tick()
		d.pawns = nil
		d.lateContacts = nil
		d.cellDetector = cellDetector{cells: make([]cellHistory, len(d.cells))}
	case components.WalkTo:
		d.seen.Coverage.Walks++
		d.pawn(c.Pawn).runs = false
	case components.Run:
		d.pawn(c.Pawn).runs = true
		if c.Velocity != (geom.Vec2{}) {
			d.seen.Coverage.Walks++
		}
	case components.Jump:
		d.seen.Coverage.Jumps++
		if f := d.pawn(c.Pawn); !f.inAir {
			f.runs = true
			f.stoodBefore = f.at
		}
	case components.MovePawn:
		d.pawn(c.Pawn).runs = false
		d.checkSpeed(d.pawn(c.Pawn), c.To)
	case components.Teleport:
		d.seen.Coverage.Teleports++
		d.teleported(d.pawn(c.Pawn), c.To)
	case components.Drop:
		d.dropped(d.pawn(c.Pawn))
	}
}

func (d *detector) stepped() {
	d.tick = d.kernel.Tick()
	events := d.kernel.Events()
	if len(events) > 0 {
		d.seen.Hash = digest(d.seen.Hash+uint64(d.tick), events)
	}
	for i := range events {
		if !d.judging {
			d.markEvent(&events[i])
		}
		switch event := &events[i]; event.Kind {
		case components.PawnMoved:
			d.moved(d.pawn(event.Name))
		case components.PassFinished:
			d.seen.Coverage.ScatterPasses++
		case components.RegionReset:
			d.seen.Coverage.Resets++
		case components.BudgetShort:
			d.stale = true
		case components.PawnAdded, components.PawnRemoved, components.PawnArrived, components.PawnReleased,
			components.PawnLanded, components.PawnFellOut, components.FellThrough, components.PassedThrough:
			d.pawnEvent(event)
		case components.LoadRequested, components.LoadFinished, components.LoadFailed, components.LoadCancelled,
			components.Unloaded,
			components.CellShown, components.CellHidden, components.ProxyShown, components.ProxyHidden:
			d.cellEvent(event)
		default:
		}
	}
	if d.judging && (d.stale || d.unsettled) {
		d.scan()
	}
}

func withoutStage(command components.Command) components.Command {
	if at, ok := command.(components.AtStage); ok {
		return at.Command
	}
	return command
}

// close notes what has gone on too long, though it has not ended.
func (d *detector) close() {
	for _, place := range d.lateContacts {
		d.noteLateContact(place, true)
	}
	d.endHoles(true)
	for i := range d.faults {
		d.endFault(&d.faults[i], true)
	}
	for _, pawn := range d.kernel.Pawns() {
		if pawn.Held {
			d.noteHold(&pawn, d.tick-pawn.HeldAt, true)
		}
	}
	d.seen.PeakBytes = d.kernel.Stats().PeakResidentBytes
}

// digest hashes events, but for their entities, which a restored kernel numbers differently.
func digest(sum uint64, events []components.Event) uint64 {
	for i := range events {
		e := &events[i]
		place := math.Float64bits(e.Position.X) + 3*math.Float64bits(e.Position.Y) + 5*math.Float64bits(e.Position.Z)
		sum = draw.Mix(sum + place)
		if e.Kind == components.PawnMoved {
			continue
		}
		counts := uint64(e.Cell.X) + uint64(e.Cell.Y)<<8 + uint64(e.Cell.Z)<<16 + uint64(e.Index)<<32 +
			uint64(len(e.Instances))<<48
		sum = draw.Mix(sum + draw.Name(string(e.Kind)) + 3*draw.Name(e.Name) + 5*math.Float64bits(e.Value) + 7*counts)
	}
	return sum
}
