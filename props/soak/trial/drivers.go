package trial

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/worldgen"
)

// Driver plays a trial, by sending commands and stepping.
type Driver func(*Monitor) error

// holdPatience is how many seconds a route or a fall waits for a hold that may never end.
const holdPatience = 120

// Bot has a bot, and the game's own Play, send commands for some seconds.
func Bot(nav *bot.NavMap, seed int64, options bot.Options, seconds float64) Driver {
	return func(m *Monitor) error {
		player := bot.New(m.World, nav, seed, options)
		m.detector.seen.Visited = player.Seen()
		random := rand.New(new(draw.Stream(draw.Key(uint64(seed), draw.Name("game")))))
		for range max(TicksIn(m.World, seconds), 1) {
			for _, command := range player.Commands(m.kernel) {
				m.send(command)
			}
			var own []components.Command
			if m.Game.Play != nil {
				own = m.Game.Play(m.kernel, random)
			}
			if err := m.step(own...); err != nil {
				return err
			}
		}
		return nil
	}
}

// Seek plays until a seeker has nowhere left to go, and then stops the body.
func Seek(seeker *bot.Seeker) Driver {
	return func(m *Monitor) error {
		for !m.stuck() {
			commands, goesOn := seeker.Commands(m.kernel)
			if !goesOn {
				break
			}
			if err := m.step(commands...); err != nil {
				return err
			}
		}
		return m.step(components.Run{})
	}
}

// Route moves the player along a route, which it holds to the envelope.
func Route(r *route.Route, graph *walk.Graph, envelope *proof.Envelope) Driver {
	return func(m *Monitor) error {
		m.detector.trackVisits(graph)
		m.detector.checkRouteSpeed(envelope, r.Points)
		for follower := r.Follow(m.World); !follower.Done() && !m.stuck(); {
			if err := m.step(follower.Commands(m.kernel)...); err != nil {
				return err
			}
		}
		return nil
	}
}

// Fall sets off as soon as the hold ends, when the least has been loaded.
func Fall(fall *walk.Flight) Driver {
	return func(m *Monitor) error {
		if err := m.sendAndWait(components.Teleport{To: fall.From}); err != nil || m.stuck() {
			return err
		}
		commands := []components.Command{components.Run{Velocity: fall.Velocity}}
		if fall.Jumps {
			commands = append(commands, components.Jump{})
		}
		for tick := int32(1); tick <= fall.Ticks && !m.stuck(); tick++ {
			if tick == fall.Ticks && fall.Brakes {
				commands = append(commands, components.Run{}) // Its replay then ends with the landing.
			}
			err := m.step(commands...)
			for err == nil && m.held() {
				err = m.step()
			}
			if err != nil {
				return err
			}
			commands = commands[:0]
			if tick == fall.SteerAt {
				commands = append(commands, components.Run{Velocity: fall.Steer})
			}
		}
		if player, _ := m.kernel.Pawn(components.Player); player.Motion == components.Still {
			return nil
		}
		return m.sendAndWait(components.Run{})
	}
}

// Console plays a console script. Path is for messages, and the interpreter may be nil.
func Console(path, content string, interpreter Interpreter) Driver {
	return func(m *Monitor) error {
		d := script.New(m.kernel)
		d.AfterStep = m.stepped
		d.AfterCommand = m.sent
		play := d.Play
		if interpreter != nil {
			play = interpreter(d, m.World)
		}
		for i, line := range strings.Split(content, "\n") {
			if err := cmp.Or(play(m.ctx, line), m.ctx.Err()); err != nil {
				return fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
		}
		return nil
	}
}

// sendAndWait sends the player a command, and steps until it is free and at rest.
func (m *Monitor) sendAndWait(command components.Command) error {
	err := m.step(command)
	for left := TicksIn(m.World, holdPatience+walk.MaxSeconds); left > 0 && err == nil && !m.stuck(); left-- {
		if player, _ := m.kernel.Pawn(components.Player); !player.Held && player.Motion == components.Still {
			break
		}
		err = m.step()
	}
	return err
}

// held reports whether the player is held, and may yet be released.
func (m *Monitor) held() bool {
	player, _ := m.kernel.Pawn(components.Player)
	return player.Held && !m.stuck()
}

func (m *Monitor) stuck() bool {
	player, _ := m.kernel.Pawn(components.Player)
	return player.Held && m.kernel.Tick()-player.HeldAt > TicksIn(m.World, holdPatience)+m.detector.patience
}

// Interpreter returns what carries out each line of a replay.
type Interpreter func(*script.Driver, *worldgen.World) func(ctx context.Context, line string) error
