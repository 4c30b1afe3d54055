package bot

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

// floorPatience is how many seconds a pawn that fell through waits, so that the floor's lateness can be measured.
const floorPatience = 30

// walker is a bot's plan for one pawn.
type walker struct {
	name string
	at   geom.Vec3 // As of its last turn.

	// It follows its legs, then takes its leap, and then sends one of its queue each time that the pawn is at rest.
	course
	leap              *walk.Flight
	queue             []components.Command
	velocity, heading geom.Vec2 // As it last told the body.
	explores          bool      // It is bound for goal.
	goal              geom.Vec3
	trail             walk.Trail

	restUntil int64
	awaited   *components.CellID // The cell whose floor it fell through.
	fallen    int                // Ticks in the air, with no plan.
	lost      bool               // It fell out of the level.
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
				w.course = course{}
				w.leap = nil
				w.queue = nil
				b.run(w, geom.Vec2{})
				w.awaited = new(event.Cell)
				w.restUntil = b.after(floorPatience)
			}
		}
	}
}

func (b *Bot) resting(w *walker) bool {
	if w.awaited != nil {
		if cell, ok := b.kernel.Cell(*w.awaited); !ok || cell.Visible || b.kernel.Tick() >= w.restUntil {
			w.awaited = nil
			w.restUntil = 0
		}
	}
	return b.kernel.Tick() < w.restUntil
}

// play gives a pawn its commands for this tick.
func (b *Bot) play(w *walker) {
	pawn, ok := b.kernel.Pawn(w.name)
	if !ok || pawn.Held {
		return
	}
	w.at = pawn.Position
	w.trail.Follow(b.nav.Graph, b.seen, w.at)
	if b.resting(w) {
		return
	}
	if w.explores {
		b.spent++
	}
	if w.lost {
		b.teleport(w)
	}
	if b.steer(w, &pawn) || pawn.Motion == components.Walking || pawn.Motion == components.Falling && !b.fallsOn(w) {
		return
	}
	if w.leap == nil && len(w.queue) == 0 {
		b.decide(w)
	}
	switch {
	case b.steer(w, &pawn):
	case w.leap != nil:
		b.takeOff(w, w.leap)
		w.leap = nil
	case len(w.queue) > 0:
		// Each of these ends a run.
		if _, declares := w.queue[0].(components.SetVelocity); declares {
			b.run(w, geom.Vec2{})
		}
		b.send(w.queue[0])
		w.queue = w.queue[1:]
		w.velocity = geom.Vec2{}
		w.fallen = 0
	default:
		b.run(w, geom.Vec2{})
	}
}

// fallsOn teleports a pawn that has slid about for too long, and reports whether it will.
func (b *Bot) fallsOn(w *walker) bool {
	w.fallen++
	if w.fallen > walk.MaxSeconds*b.world.TickRate {
		b.teleport(w)
		return true
	}
	return false
}

func (b *Bot) decide(w *walker) {
	w.explores = false
	w.fallen = 0
	switch {
	case b.explore(w):
	case b.offLevel(w.at) && b.chance(0.4):
		b.teleport(w) // Terrain never streams, so there is little to find on it.
	default:
		b.movements.perform(b, w)
	}
}

func (w *walker) plan(commands ...components.Command) { w.queue = append(w.queue, commands...) }

func (w *walker) walkTo(to geom.Vec3) { w.plan(components.WalkTo{Pawn: w.name, To: to}) }

// forget drops every plan, which a jump to elsewhere makes wrong.
func (w *walker) forget() { *w = walker{name: w.name, velocity: w.velocity} }
