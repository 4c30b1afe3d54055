package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props"
)

// sequence is a trial as the commands that it sent.
type sequence struct {
	seed int64 // Of the disk's jitter.
	cues []cue
}

// cue is a command, which may be nil, and the wait after it.
type cue struct {
	command components.Command
	settle  bool
	steps   int64
	// untilFree replaces steps by the length of the player's hold, as found when the cue is played.
	untilFree bool
	// at is where the command's pawn was, and resting whether it was free and on the ground.
	at      geom.Vec3
	resting bool
	until   int64 // In a recording, the tick that its wait ends at.
}

// record plays a trial again, up to a tick, and keeps its commands.
func (s *Soak) record(ctx context.Context, trial Trial, until int64) (sequence, error) {
	if s.recorded != nil {
		return s.recorded.upTo(until), nil
	}
	cues := []cue{{}}
	_, err := s.runTrial(ctx, trial, rig{
		onSend: func(k *staffa.Kernel, command components.Command) {
			cues = append(cues, cueFor(k, command))
		},
		onStep: func(k *staffa.Kernel) error {
			if k.Tick() >= until {
				return errEnough
			}
			return nil
		},
		beforeStep: func() { cues[len(cues)-1].steps++ },
	})
	return sequence{s.seedOf(trial), cues}, err
}

func cueFor(k *staffa.Kernel, command components.Command) cue {
	next := cue{command: command}
	if name, _, ok := asPlayer(command); ok {
		pawn, exists := k.Pawn(name)
		next.at, next.resting = pawn.Position, exists && !pawn.Held && (pawn.Motion == components.Still || pawn.Motion == components.Running)
	}
	return next
}

// asPlayer returns the pawn that a command moves or turns, and the same command for the player.
func asPlayer(command components.Command) (pawn string, same components.Command, ok bool) {
	switch c := unstaged(command).(type) {
	case components.WalkTo:
		pawn, same = c.Pawn, components.WalkTo{To: c.To}
	case components.Drop:
		pawn, same = c.Pawn, components.Drop{Velocity: c.Velocity}
	case components.Run:
		pawn, same = c.Pawn, components.Run{Velocity: c.Velocity}
	case components.Jump:
		pawn, same = c.Pawn, components.Jump{}
	case components.MovePawn:
		pawn, same = c.Pawn, components.MovePawn{To: c.To}
	case components.Teleport:
		pawn, same = c.Pawn, components.Teleport{To: c.To}
	case components.AddPawn:
		pawn, same = c.Pawn, components.Teleport{To: c.At}
	case components.SetVelocity:
		pawn, same = c.Pawn, components.SetVelocity{Velocity: c.Velocity}
	case components.SetPitch:
		pawn, same = c.Pawn, components.SetPitch{Degrees: c.Degrees}
	}
	return cmp.Or(pawn, components.Player), same, same != nil
}

// keeping drops the commands that keep refuses, but none of the time.
func (s sequence) keeping(keep func(i int) bool) sequence {
	kept := make([]cue, 0, len(s.cues))
	for i, c := range s.cues {
		if !keep(i) {
			c.command = nil
		}
		if c.command == nil && !c.settle && len(kept) > 0 {
			kept[len(kept)-1].steps += c.steps
		} else if c != (cue{}) {
			kept = append(kept, c)
		}
	}
	return sequence{s.seed, kept}
}

// outcome is what came of playing a script.
type outcome struct {
	Partial
	// played is the script without what the kernel refused, and without what came after a broken invariant.
	played sequence
	end    geom.Vec3 // Where the player was left.
}

var errUnsettled = errors.New("the world never settles")

func (s sequence) play(ctx context.Context, r rig) (outcome, error) {
	var o outcome
	played := make([]cue, 0, len(s.cues))
	r.world = varied(r.world, func(w *components.World) { w.Seed = s.seed })
	partial, err := r.run(ctx, func(m *monitor) error {
		for _, c := range s.cues {
			played = append(played, c)
			if err := m.playCue(&played[len(played)-1]); err != nil {
				return err
			}
		}
		player, _ := m.kernel.Pawn(components.Player)
		o.end = player.Position
		return nil
	})
	o.Partial, o.played = partial, sequence{s.seed, played}.keeping(func(int) bool { return true })
	return o, err
}

// playCue leaves in a cue only what was really played.
func (m *monitor) playCue(c *cue) error {
	steps := c.steps
	c.steps = 0
	if c.command != nil && !m.send(c.command) {
		c.command = nil
	}
	if c.settle {
		err := m.kernel.SettleWith(m.stepped)
		if _, broken := errors.AsType[*props.Violation](err); err != nil && !broken {
			return errors.Join(errUnsettled, err)
		} else if broken {
			return err
		}
	}
	for c.steps < steps && !c.untilFree || c.untilFree && (c.steps == 0 || m.held()) {
		c.steps++
		if err := m.turn(); err != nil {
			return err
		}
	}
	c.untilFree = false
	return nil
}

// lines spells a script for the console.
func (s sequence) lines() ([]string, error) {
	var w wire.Writer
	for _, c := range s.cues {
		if c.command != nil {
			if err := w.Command(c.command); err != nil {
				return nil, err
			}
		}
		if c.settle {
			w.Settle()
		}
		if c.steps > 0 {
			w.Step(c.steps)
		}
	}
	return slices.Clone(w.Lines()), nil
}
