// Package bot plays a world by sending commands. What a bot does depends only
// on the world, its seed and the kernel's state, on every platform alike.
package bot

import (
	"cmp"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/worldgen"
)

// Options say what a bot may do.
type Options struct {
	// Pawn is the pawn that it plays, which must exist. Empty is the player.
	Pawn string
	// Guests is how many more pawns it may add, play and remove.
	Guests int
	// MoveOnly leaves actors, bans, tiles and regions alone.
	MoveOnly bool
	// Chaos adds what would make findings meaningless: hostile settings, disk faults, overrides and impossible moves.
	Chaos bool
}

// Bot plays one kernel.
type Bot struct {
	world   *worldgen.World
	options Options
	nav     *NavMap
	search  *walk.Search
	ground  floor.Ground // As authored: bots plan without looking at a kernel.
	random  draw.Stream
	explorer

	movements, sideActions mix
	walkers                []*walker
	sideActionEvery        float64 // Mean seconds.
	sideActionAt           int64
	targets                *targets // Nil until the first side action.

	kernel   *staffa.Kernel
	commands []components.Command
}

// New makes a bot, whose seed chooses its mix of actions: some off, the rest weighted.
func New(world *worldgen.World, nav *NavMap, seed int64, options Options) *Bot {
	b := &Bot{
		world:   world,
		options: options,
		nav:     nav,
		search:  nav.NewSearch(),
		random:  draw.Stream(draw.Key(uint64(seed), draw.Name("bot"))),
	}
	b.ground.Reset(world.World, nil)
	b.explorer = explorer{
		seen: nav.NewSeen(), tried: make(walk.Seen, len(nav.Places)/8+1), share: int(uint64(seed) % shares),
	}
	b.movements = chooseMix(&b.random, movementsOn(nav))
	b.sideActions = chooseMix(&b.random, sideActionsFor(options))
	b.walkers = []*walker{{name: cmp.Or(options.Pawn, components.Player)}}
	b.sideActionEvery = b.random.Between(1, 8)
	if options.Chaos {
		b.sideActionEvery = b.random.Between(0.05, 0.8)
	}
	return b
}

// Commands returns what to send before the kernel's next Step, in order. Call
// it once a tick. The list lasts until the next call.
func (b *Bot) Commands(k *staffa.Kernel) []components.Command {
	b.kernel = k
	b.commands = b.commands[:0]
	if b.options.Chaos && k.Tick() == 0 {
		b.worsenStreaming(nil)
		b.worsenDisk(nil)
	}
	b.notice(k.Events())
	if b.options.Chaos && !b.options.MoveOnly {
		b.banInMidPass(k.Events())
	}
	for _, w := range b.walkers {
		b.play(w)
	}
	if k.Tick() >= b.sideActionAt {
		b.sideActionAt = b.after(b.random.Between(0, float64(2*b.sideActionEvery)))
		b.doSideAction()
	}
	return b.commands
}

func (b *Bot) send(command components.Command) { b.commands = append(b.commands, command) }

// after is the tick some seconds from now.
func (b *Bot) after(seconds float64) int64 {
	return b.kernel.Tick() + int64(geom.FloorToInt(seconds*float64(b.world.TickRate)))
}

func (b *Bot) chance(share float64) bool { return b.random.Unit() < share }

func pick[T any](b *Bot, from []T) T { return from[b.random.Below(len(from))] }
