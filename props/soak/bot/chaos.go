package bot

import (
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

// chaosActions is the side actions of chaos. The kernel must stay sound under them, though no level would stay safe.
var chaosActions = []action{
	{do: (*Bot).worsenStreaming, weight: 1},
	{do: (*Bot).worsenDisk, weight: 1},
	{do: (*Bot).failLoads, weight: 2},
	{do: (*Bot).force, weight: 2},
	{do: (*Bot).showOnly, weight: 1},
	{do: (*Bot).unforce, weight: 2, always: true},
	{do: (*Bot).displace, weight: 5, always: true},
	{do: (*Bot).fling, weight: 1},
	{do: (*Bot).dropContainer, weight: 1},
}

// MaxChaosLatency is the longest, in seconds, that a chaotic disk keeps a request waiting.
const MaxChaosLatency = 4

func (b *Bot) band(most int) components.Band {
	return components.Band{
		Below: b.random.Below(most + 1), Above: b.random.Below(most + 1), Around: b.random.Below(min(most, 2) + 1),
	}
}

func (b *Bot) worsenStreaming(*walker) {
	budgets := []int{0, 0, 1, 1, 2, 3}
	s := components.Streaming{
		Full:                b.band(2),
		Preload:             b.band(3),
		HLOD:                b.band(5),
		Unload:              b.band(2),
		HysteresisCells:     b.random.Below(3),
		HysteresisDistance:  pick(b, []float64{0, 0.5, 3}),
		UpdateInterval:      pick(b, []float64{0, 0.1, 0.1, 0.5}),
		MaxLoadsPerUpdate:   pick(b, budgets),
		MaxUnloadsPerUpdate: pick(b, budgets),
		MaxFullCells:        pick(b, budgets),
		MaxHLODCells:        pick(b, budgets),
		PredictionSeconds:   pick(b, []float64{0, 1, 4}),
		KeepBelowOnFall:     b.chance(0.5),
		PrioritizeAbove:     b.chance(0.5),
		CameraPriority:      b.chance(0.5),
		HoldOnTeleport:      b.chance(0.5),
		HoldForFloor:        b.world.Streaming.HoldForFloor,
	}
	s.Unload.Below += max(s.Full.Below+s.HysteresisCells, s.Preload.Below, s.HLOD.Below)
	s.Unload.Above += max(s.Full.Above+s.HysteresisCells, s.Preload.Above, s.HLOD.Above)
	s.Unload.Around += max(s.Full.Around+s.HysteresisCells, s.Preload.Around, s.HLOD.Around)
	if level := b.world.Level; len(level.Cells) > 0 && b.chance(0.3) {
		s.MaxResidentBytes = 1 + int64(b.random.Below(4))*level.CellBytes(&level.Cells[b.random.Below(len(level.Cells))])
	}
	b.send(components.SetStreaming{Streaming: s})
}

// worsenDisk draws a jitter of up to the whole latency, so that loads end out of order.
func (b *Bot) worsenDisk(*walker) {
	b.send(components.SetDisk{Disk: components.Disk{
		Latency:     pick(b, []float64{0, 0.02, 0.1, 0.5, MaxChaosLatency / 2}),
		Bandwidth:   pick(b, []float64{1e5, 1e7, 1e9}),
		Jitter:      pick(b, []float64{0, 0.5, 1, 1}),
		FailureRate: pick(b, []float64{0, 0, 0.1, 0.5, 0.9}),
	}})
}

// someCells prefers the pawn's neighbourhood, where an override meets the bands.
func (b *Bot) someCells(w *walker) (components.Cells, bool) {
	level := b.world.Level
	if len(level.Cells) == 0 {
		return components.Cells{}, false
	}
	i := b.random.Below(len(level.Cells))
	if b.chance(0.7) {
		near, _ := level.FindCell(level.Grid.CellAt(w.at))
		i = min(max(near+b.random.Below(5)-2, 0), len(level.Cells)-1)
	}
	if b.chance(0.3) {
		return components.Slice(level.Cells[i].ID.Z), true
	}
	return components.Cells{ID: level.Cells[i].ID}, true
}

func (b *Bot) failLoads(w *walker) {
	if cells, ok := b.someCells(w); ok {
		b.send(components.FailLoads{Cells: cells, Count: 1 + b.random.Below(3)})
	}
}

func (b *Bot) force(w *walker) {
	if cells, ok := b.someCells(w); ok {
		forms := []components.Presentation{components.ShowFull, components.ShowProxy, components.ShowNothing}
		b.send(components.ForceCells{Cells: cells, To: pick(b, forms)})
	}
}

func (b *Bot) showOnly(w *walker) {
	if cells, ok := b.someCells(w); ok && b.chance(0.3) {
		b.send(components.ShowOnly{Cells: cells})
	}
}

// banInMidPass now and then bans or lifts just as a pass has started, which chance alone seldom does.
func (b *Bot) banInMidPass(events []components.Event) {
	if slices.ContainsFunc(events, func(e components.Event) bool { return e.Kind == components.PassStarted }) &&
		b.chance(0.1) {
		b.ban(b.walkers[0])
	}
}

func (b *Bot) unforce(*walker) { b.send(components.UnforceAll{}) }

// displace takes a pawn elsewhere whatever it is doing, often only a cell or two, so that loads are
// cancelled and wanted again.
func (b *Bot) displace(w *walker) {
	to := b.anywhere()
	if reach := float64(3 * b.world.Level.Grid.Height); b.chance(0.6) {
		to = w.at.XY().WithZ(w.at.Z + b.random.Between(-reach, reach))
	}
	if !b.inPlay(to) {
		return
	}
	*w = walker{name: w.name}
	if b.chance(0.5) {
		b.send(components.Teleport{Pawn: w.name, To: to})
	} else {
		b.send(components.MovePawn{Pawn: w.name, To: to})
	}
}

func (b *Bot) fling(w *walker) {
	velocity := geom.Vec3{X: b.random.Between(-60, 60), Y: b.random.Between(-60, 60), Z: b.random.Between(-60, 60)}
	switch b.random.Below(4) {
	case 0:
		*w = walker{name: w.name}
		b.send(components.Drop{Pawn: w.name, Velocity: velocity.XY().Scale(0.1)})
	case 1:
		w.forget()
		w.leap = &walk.Flight{Velocity: velocity.XY().Scale(0.5), Jumps: true}
	default:
		b.send(components.SetVelocity{Pawn: w.name, Velocity: velocity})
	}
}

func (b *Bot) dropContainer(*walker) {
	if len(b.targets.containers) == 0 || b.chance(0.8) {
		return
	}
	name := pick(b, b.targets.containers).Name
	b.send(components.SetContainer{Container: name, State: components.ContainerDropped})
	b.targets.containers = slices.DeleteFunc(b.targets.containers, func(c components.Container) bool {
		return c.Name == name || strings.HasPrefix(c.Name, name+"/")
	})
}
