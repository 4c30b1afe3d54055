package staffa

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems"
)

// System is a game's own system. It is given, once each, the events since it last
// ran: those of the rest of the last tick come first. It may send commands, but not call Step.
type System interface {
	Step(k *Kernel, events []components.Event)
}

// AddSystem adds a system to the end of every later Step, in the stage [systems.React].
func (k *Kernel) AddSystem(system System) { _ = k.AddSystemAt(systems.React, system) }

// AddSystemAt adds a system to a stage of every later Step, after those that are
// there. [Kernel.Systems] names it by its type.
func (k *Kernel) AddSystemAt(stage systems.Stage, system System) (err error) {
	if system == nil {
		return errors.New("the system is nil; pass one")
	}
	name := strings.TrimLeft(fmt.Sprintf("%T", system), "*")
	k.schedule, err = k.schedule.With(stage, name, k.profiler.wrap(&gameSystem{kernel: k, system: system, stage: stage}))
	return err
}

// gameSystem fits a game's system to the schedule.
type gameSystem struct {
	kernel *Kernel
	system System
	reader resource.Reader
	stage  systems.Stage
}

func (s *gameSystem) Step() {
	k := s.kernel
	k.stage = s.stage
	s.system.Step(k, k.log.Unread(&s.reader))
	k.stage = ""
}

// deferred is a system that sends the commands of AtStage.
type deferred []components.Command

func (d *deferred) Step(k *Kernel, _ []components.Event) {
	commands := *d
	*d = nil
	for _, command := range commands {
		_ = k.Do(command) // A replay that has been cut down may have lost what it needs.
	}
}

func (k *Kernel) putOff(c components.AtStage) error {
	stage := systems.Stage(c.Stage)
	if k.deferred[stage] == nil {
		queue := &deferred{}
		if err := k.AddSystemAt(stage, queue); err != nil {
			return err
		}
		k.deferred[stage] = queue
	}
	*k.deferred[stage] = append(*k.deferred[stage], c.Command)
	return nil
}

// Command names a game's own command, whose arguments are a T:
//
//	const Ring staffa.Command[Bell] = "ring"
//
// The arguments always travel as JSON, so that a replay sends exactly what was sent.
type Command[T any] string

// With returns the command for [Kernel.Do], which refuses it if JSON could not hold the arguments.
func (c Command[T]) With(arguments T) components.GameCommand {
	data, _ := json.Marshal(arguments)
	return components.GameCommand{Name: string(c), Data: string(data)}
}

// Handle says what the command does in a kernel. A handler may send other
// commands, and should change nothing if it returns an error.
func (c Command[T]) Handle(k *Kernel, handler func(T) error) error {
	if lost := registry.LostInJSON(reflect.TypeFor[T]()); lost != "" {
		return fmt.Errorf("command %q would lose %s in a replay; send plain exported data", string(c), lost)
	}
	if err := check.Name(string(c)); err != nil {
		return err
	}
	if handler == nil || k.handlers[string(c)] != nil {
		return fmt.Errorf("command %q has no handler or two; give it one", string(c))
	}
	k.handlers[string(c)] = func(data string) error {
		var arguments T
		if err := json.Unmarshal([]byte(data), &arguments); err != nil {
			return fmt.Errorf("command %q needs a %T as JSON, with no NaN or infinity in it: %w", string(c), arguments, err)
		}
		return handler(arguments)
	}
	return nil
}

// handlers are those of a game's commands, by name.
type handlers map[string]func(data string) error

func (h handlers) handle(c components.GameCommand) error {
	if handler := h[c.Name]; handler != nil {
		return handler(c.Data)
	}
	return fmt.Errorf("nothing handles the command %q, which is a game's own; run it in that game", c.Name)
}

// Register makes a game's component type part of the world's state, under a
// name that saves will use. Call it before the first Step or Load.
//
// On an actor the component survives streaming, and a reset restores it with the
// actor. On a pawn, or an entity of the game's own, it is saved, loaded and
// hashed. T is stored as JSON, so it must be plain exported data with finite
// numbers; entities, whose ids do not survive a load, are refused.
func Register[T any](k *Kernel, name string) error {
	if k.closed {
		return errClosed
	}
	if k.run.Tick > 0 || k.restored {
		return fmt.Errorf("component %q comes too late; register it before the first Step or Load", name)
	}
	return registry.Add[T](k.registry, name)
}
