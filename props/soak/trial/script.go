package trial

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
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// Script is a trial as the commands that it sent.
type Script struct {
	Seed    int64 // Of the disk's jitter.
	Entries []Entry
}

// Entry is a command, which may be nil, and the wait after it.
type Entry struct {
	Command components.Command
	Settle  bool
	Steps   int64
	// UntilFree replaces steps by the length of the player's hold, as found when the entry is played.
	UntilFree bool
	// At is where the command's pawn was, and resting whether it was free and on the ground.
	At      geom.Vec3
	Resting bool
	Until   int64 // In a recording, the tick that its wait ends at.
}

// NewEntry notes a command, and how its pawn stands.
func NewEntry(k *staffa.Kernel, command components.Command) Entry {
	next := Entry{Command: command}
	if name, _, ok := AsPlayer(command); ok {
		pawn, exists := k.Pawn(name)
		next.At, next.Resting = pawn.Position, exists && !pawn.Held && (pawn.Motion == components.Still || pawn.Motion == components.Running)
	}
	return next
}

// AsPlayer returns the pawn that a command moves or turns, and the same command for the player.
func AsPlayer(command components.Command) (pawn string, same components.Command, ok bool) {
	switch c := withoutStage(command).(type) {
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

// Filter drops the commands that keep refuses, but none of the time.
func (s Script) Filter(keep func(i int) bool) Script {
	kept := make([]Entry, 0, len(s.Entries))
	for i, c := range s.Entries {
		if !keep(i) {
			c.Command = nil
		}
		if c.Command == nil && !c.Settle && len(kept) > 0 {
			kept[len(kept)-1].Steps += c.Steps
		} else if c != (Entry{}) {
			kept = append(kept, c)
		}
	}
	return Script{s.Seed, kept}
}

// Outcome is what came of playing a script.
type Outcome struct {
	finding.Partial
	// Played is the script without what the kernel refused, and without what came after a broken invariant.
	Played Script
	end    geom.Vec3 // Where the player was left.
}

var errUnsettled = errors.New("the world never settles")

// Play plays the script on a fresh kernel, with every check.
func (s Script) Play(ctx context.Context, r Options) (Outcome, error) {
	var o Outcome
	played := make([]Entry, 0, len(s.Entries))
	r.World = WorldWith(r.World, func(w *components.World) { w.Seed = s.Seed })
	partial, err := r.Run(ctx, func(m *Monitor) error {
		for _, c := range s.Entries {
			played = append(played, c)
			if err := m.playEntry(&played[len(played)-1]); err != nil {
				return err
			}
		}
		player, _ := m.kernel.Pawn(components.Player)
		o.end = player.Position
		return nil
	})
	o.Partial, o.Played = partial, Script{s.Seed, played}.Filter(func(int) bool { return true })
	return o, err
}

// playEntry leaves in an entry only what was really played.
func (m *Monitor) playEntry(c *Entry) error {
	steps := c.Steps
	c.Steps = 0
	if c.Command != nil && !m.send(c.Command) {
		c.Command = nil
	}
	if c.Settle {
		err := m.kernel.SettleWith(m.stepped)
		if _, broken := errors.AsType[*props.Violation](err); broken {
			return err
		}
		if err != nil {
			return errors.Join(errUnsettled, err)
		}
	}
	for c.Steps < steps && !c.UntilFree || c.UntilFree && (c.Steps == 0 || m.held()) {
		c.Steps++
		if err := m.step(); err != nil {
			return err
		}
	}
	c.UntilFree = false
	return nil
}

// Lines spells a script for the console.
func (s Script) Lines() ([]string, error) {
	var w wire.Writer
	for _, c := range s.Entries {
		if c.Command != nil {
			if err := w.Command(c.Command); err != nil {
				return nil, err
			}
		}
		if c.Settle {
			w.Settle()
		}
		if c.Steps > 0 {
			w.Step(c.Steps)
		}
	}
	return slices.Clone(w.Lines()), nil
}

// UpTo cuts a recording after the last time that it reached a tick, which a loaded save may repeat.
func (s *Script) UpTo(tick int64) Script {
	end := len(s.Entries)
	for i, c := range s.Entries {
		if c.Until-c.Steps < tick && tick <= c.Until {
			end = i + 1
		}
	}
	return Script{s.Seed, s.Entries[:end]}
}
