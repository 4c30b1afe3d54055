package runner

import (
	"context"
	"math/rand/v2"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/route"
)

// driver plays a trial, by sending commands and stepping.
type driver func(*monitor) error

// holdPatience is how many seconds a route or a fall waits for a hold that may never end.
const holdPatience = 120

func (s *Soak) driver(ctx context.Context, trial Trial) (driver, error) {
	if trial.Source == FromSweep {
		ledges, err := s.sweep(ctx, 0)
		if err != nil {
			return nil, err
		}
		return fallDriver(&ledges.Falls[trial.Index%len(ledges.Falls)]), nil
	}
	atlas, err := s.Atlas(ctx, 0)
	switch {
	case err != nil:
		return nil, err
	case trial.Source == FromRoute:
		return s.routeDriver(atlas, &s.spec.Routes[trial.Index]), nil
	}
	return s.botDriver(atlas, s.seedOf(trial)), nil
}

func (s *Soak) botDriver(atlas *bot.Atlas, seed int64) driver {
	return func(m *monitor) error {
		player := bot.New(s.world, atlas, seed, bot.Options{Guests: s.spec.pawns() - 1, Chaos: s.spec.Chaos})
		m.watch.seen.Visited = player.Seen()
		random := rand.New(new(draw.Stream(draw.Key(uint64(seed), draw.Name("game")))))
		for range max(ticksIn(s.world, s.spec.Seconds), 1) {
			for _, command := range player.Commands(m.kernel) {
				m.send(command)
			}
			var own []components.Command
			if s.game.Play != nil {
				own = s.game.Play(m.kernel, random)
			}
			if err := m.turn(own...); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *Soak) routeDriver(atlas *bot.Atlas, r *route.Route) driver {
	return func(m *monitor) error {
		m.watch.follow(atlas.Graph)
		m.watch.paceRoute(&s.level.Envelope, r.Points)
		for follower := r.Follow(s.world); !follower.Done() && !m.stuck(); {
			if err := m.turn(follower.Commands(m.kernel)...); err != nil {
				return err
			}
		}
		return nil
	}
}

// fallDriver sets off as soon as the hold ends, when the least has been loaded.
func fallDriver(fall *walk.Flight) driver {
	return func(m *monitor) error {
		if err := m.carryOut(components.Teleport{To: fall.From}); err != nil || m.stuck() {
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
			err := m.turn(commands...)
			for err == nil && m.held() {
				err = m.turn()
			}
			if err != nil {
				return err
			}
			if commands = commands[:0]; tick == fall.SteerAt {
				commands = append(commands, components.Run{Velocity: fall.Steer})
			}
		}
		if player, _ := m.kernel.Pawn(components.Player); player.Motion == components.Still {
			return nil
		}
		return m.carryOut(components.Run{})
	}
}

// carryOut sends the player a command, and steps until it is free and at rest.
func (m *monitor) carryOut(command components.Command) error {
	err := m.turn(command)
	for left := ticksIn(m.world, holdPatience+walk.MaxSeconds); left > 0 && err == nil && !m.stuck(); left-- {
		if player, _ := m.kernel.Pawn(components.Player); !player.Held && player.Motion == components.Still {
			break
		}
		err = m.turn()
	}
	return err
}

// held reports whether the player is held, and may yet be released.
func (m *monitor) held() bool {
	player, _ := m.kernel.Pawn(components.Player)
	return player.Held && !m.stuck()
}

func (m *monitor) stuck() bool {
	player, _ := m.kernel.Pawn(components.Player)
	return player.Held && m.kernel.Tick()-player.HeldAt > ticksIn(m.world, holdPatience)+m.watch.patience
}
