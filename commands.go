package staffa

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/systems"
)

// Do applies a command at once. If it returns an error, nothing has changed.
// The command's events come with those of the next Step.
func (k *Kernel) Do(command components.Command) error {
	if k.closed {
		return errClosed
	}
	err := k.apply(command)
	k.used = true
	if err == nil && k.recorder != nil {
		k.recorder.sent(command, string(k.sendingStage()))
	}
	return err
}

// sendingStage is the stage from which a command comes. It is empty between steps.
func (k *Kernel) sendingStage() systems.Stage {
	if !k.stepping {
		return ""
	}
	return cmp.Or(k.stage, systems.React)
}

// apply offers a command to each group of systems. What is left concerns several groups, or none.
func (k *Kernel) apply(command components.Command) error {
	if handled, err := k.pawns.Do(command); handled {
		return err
	}
	if handled, err := k.streaming.Do(command); handled {
		return err
	}
	if handled, err := k.actors.Do(command); handled {
		return err
	}
	switch c := command.(type) {
	case components.AddBan, components.LiftBan:
		return k.changeBans(c)
	case components.RemoveTile, components.RemoveFloorTile,
		components.RemoveTilesAt, components.ForceDraw, components.StallPass:
		return k.scatter.Do(c)
	case components.ResetRegion:
		return k.pawns.KeepFree(func() error { return k.actors.Reset(c, k.scatter.ResetRegion) })
	case components.ReplaceWorld:
		return k.replaceWorld(c.World)
	case components.LoadSave:
		_, err := k.Load(strings.NewReader(c.Save))
		return err
	case components.AtStage:
		return k.putOff(c)
	case components.GameCommand:
		return k.handlers.handle(c)
	case components.EmitEvent:
		return k.emitGameEvent(c)
	}
	return fmt.Errorf("%T is not a command; pass one of package components, by value", command)
}

func (k *Kernel) emitGameEvent(c components.EmitEvent) error {
	if err := cmp.Or(check.Text(string(c.Kind), c.Name), check.Position(c.Position)); err != nil {
		return err
	}
	if !c.Kind.IsGames() {
		return fmt.Errorf("the event kind %q could be the kernel's; put a dot in it, as in \"game.%s\"", c.Kind, c.Kind)
	}
	if math.IsNaN(c.Value) || math.IsInf(c.Value, 0) {
		return fmt.Errorf("the event %s has the value %v, which a replay could not keep; give a finite one", c.Kind, c.Value)
	}
	k.log.Emit(components.Event{Kind: c.Kind, Name: c.Name, Position: c.Position, Value: c.Value})
	return nil
}
