package script_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/wire"
)

// unhandled is a command that no kernel knows.
type unhandled struct{ components.Command }

// refusal is what a fresh kernel says to a command, less the command's type.
func refusal(t *testing.T, command components.Command) string {
	k, err := staffa.New(fixture.Tower(4), staffa.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer k.Close()
	return strings.ReplaceAll(fmt.Sprint(k.Do(command)), fmt.Sprintf("%T", command), "")
}

func TestTheKernelHandlesEveryDescribedCommand(t *testing.T) {
	noHandler := refusal(t, unhandled{})
	for _, d := range wire.Commands {
		command := reflect.Zero(d.Type).Interface().(components.Command)
		if at, isAt := command.(components.AtStage); isAt {
			at.Command = components.Checkpoint{} // Or the refusal could be of the missing command.
			command = at
		}
		if refusal(t, command) == noHandler {
			t.Errorf("%T has no handler in the kernel", command)
		}
	}
}
