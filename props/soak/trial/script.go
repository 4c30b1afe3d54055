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
		next.At = pawn.Position
		next.Resting = exists && !pawn.Held && (pawn.Motion == components.Still || pawn.Motion == components.Running)
	}
	return next
}

// AsPlayer returns the pawn that a command moves or turns, and the same command for the player.
func AsPlayer(command components.Command) (pawn string, same components.Command, ok bool) {
	switch c := withoutStage(command).(type) {
	case components.WalkTo:
		pawn = c.Pawn
		same = components.WalkTo{To: c.To}
	case components.Drop:
		pawn = c.Pawn
		same = components.Drop{Velocity: c.Velocity}
	case components.Run:
		pawn = c.Pawn
		same = components.Run{Velocity: c.Velocity}
	case components.Jump:
		pawn = c.Pawn
		same = components.Jump{}
	case components.Launch:
		pawn = c.Pawn
		same = components.Launch{Velocity: c.Velocity}
	case components.MovePawn:
		pawn = c.Pawn
		same = components.MovePawn{To: c.To}
	case components.Teleport:
		pawn = c.Pawn
		same = components.Teleport{To: c.To}
	case components.AddPawn:
		pawn = c.Pawn
		same = components.Teleport{To: c.At}
	case components.SetVelocity:
		pawn = c.Pawn
		same = components.SetVelocity{Velocity: c.Velocity}
	case components.SetPitch:
		pawn = c.Pawn
		same = components.SetPitch{Degrees: c.Degrees}
	}
	return cmp.Or(pawn, components.Player), same, same != nil
}

// Filter drops the commands that keep refuses, but none of the time.
func (s Script) Filter(keep func(i int) bool) Script {
	kept := make([]Entry, 0, len(s.Entries))
	for i, e := range s.Entries {
		if !keep(i) {
			e.Command = nil
		}
		if e.Command == nil && !e.Settle && len(kept) > 0 {
			kept[len(kept)-1].Steps += e.Steps
		} else if e != (Entry{}) {
			kept = append(kept, e)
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
func (s Script) Play(ctx context.Context, options Options) (Outcome, error) {
	var o Outcome
	played := make([]Entry, 0, len(s.Entries))
	options.World = WorldWith(options.World, func(w *components.World) { w.Seed = s.Seed })
	partial, err := options.Run(ctx, func(m *Monitor) error {
		for _, e := range s.Entries {
			played = append(played, e)
			if err := m.playEntry(&played[len(played)-1]); err != nil {
				return err
			}
		}
		player, _ := m.kernel.Pawn(components.Player)
		o.end = player.Position
		return nil
	})
	o.Partial = partial
	o.Played = Script{s.Seed, played}.Filter(func(int) bool { return true })
	return o, err
}

// playEntry leaves in an entry only what was really played.
func (m *Monitor) playEntry(e *Entry) error {
	steps := e.Steps
	e.Steps = 0
	if e.Command != nil && !m.send(e.Command) {
		e.Command = nil
	}
	if e.Settle {
		err := m.kernel.SettleWith(m.stepped)
		if _, broken := errors.AsType[*props.Violation](err); broken {
			return err
		}
		if err != nil {
			return errors.Join(errUnsettled, err)
		}
	}
	waiting := func() bool {
		if e.UntilFree {
			return e.Steps == 0 || m.held()
		}
		return e.Steps < steps
	}
	for waiting() {
		e.Steps++
		if err := m.step(); err != nil {
			return err
		}
	}
	e.UntilFree = false
	return nil
}

// Lines spells a script for the console.
func (s Script) Lines() ([]string, error) {
	var w wire.Writer
	for _, e := range s.Entries {
		if e.Command != nil {
			if err := w.Command(e.Command); err != nil {
				return nil, err
			}
		}
		if e.Settle {
			w.Settle()
		}
		if e.Steps > 0 {
			w.Step(e.Steps)
		}
	}
	return slices.Clone(w.Lines()), nil
}

// UpTo cuts a recording after the last time that it reached a tick, which a loaded save may repeat.
func (s *Script) UpTo(tick int64) Script {
	end := len(s.Entries)
	for i, e := range s.Entries {
		if e.Until-e.Steps < tick && tick <= e.Until {
			end = i + 1
		}
	}
	return Script{s.Seed, s.Entries[:end]}
}
