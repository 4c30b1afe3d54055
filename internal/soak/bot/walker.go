package bot

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// floorPatience is how many seconds a pawn that fell through waits, so that the floor's lateness can be measured.
const floorPatience = 30

// walker is a bot's plan for one pawn.
type walker struct {
	name string
	at   geom.Vec3 // As of its last turn.

	queue     []components.Command // One is sent each time that the pawn is at rest.
	restUntil int64
	awaited   *components.CellID // The cell whose floor it fell through.
	lost      bool               // It fell out of the level.

	trek
}

func (b *Bot) notice(events []components.Event) {
	for i := range events {
		event := &events[i]
		if event.Kind != components.FellThrough && event.Kind != components.PawnFellOut {
			continue
		}
		for _, w := range b.walkers {
			switch {
			case w.name != event.Name:
			case event.Kind == components.PawnFellOut:
				w.lost = true
			case !b.options.Chaos:
				w.awaited, w.restUntil = new(event.Cell), b.after(floorPatience)
			}
		}
	}
}

func (b *Bot) resting(w *walker) bool {
	if w.awaited != nil {
		if cell, ok := b.kernel.Cell(*w.awaited); !ok || cell.Visible || b.kernel.Tick() >= w.restUntil {
			w.awaited, w.restUntil = nil, 0
		}
	}
	return b.kernel.Tick() < w.restUntil
}

// play gives a pawn that is at rest its next command.
func (b *Bot) play(w *walker) {
	if b.resting(w) {
		return
	}
	pawn, ok := b.kernel.Pawn(w.name)
	if !ok || pawn.Held || pawn.Motion != components.Still {
		return
	}
	w.at = pawn.Position
	switch {
	case w.lost:
		b.teleport(w)
	case len(w.queue) > 0:
	case w.strides > 0:
		b.stride(w)
	case b.ground.OffLevel(w.at) && b.chance(0.4):
		b.teleport(w) // Terrain never streams, so there is little to find on it.
	default:
		b.habits.perform(b, w)
	}
	if len(w.queue) > 0 {
		b.send(w.queue[0])
		w.queue = w.queue[1:]
	}
}

func (w *walker) plan(commands ...components.Command) { w.queue = append(w.queue, commands...) }

func (w *walker) walkTo(to geom.Vec3) { w.plan(components.WalkTo{Pawn: w.name, To: to}) }

// forget drops every plan, which a jump to elsewhere makes wrong.
func (w *walker) forget() { *w = walker{name: w.name} }
