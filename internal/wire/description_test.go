package wire_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/wire"
)

func TestEveryCommandIsDescribedOnce(t *testing.T) {
	var declared, described []string
	for _, path := range must(filepath.Glob(filepath.Join(testenv.Root(), "components", "*.go"))) {
		for _, declaration := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Name.Name == "command" {
				declared = append(declared, method.Recv.List[0].Type.(*ast.Ident).Name)
			}
		}
	}
	for _, d := range wire.Commands {
		described = append(described, d.Type.Name())
	}
	slices.Sort(declared)
	slices.Sort(described)
	if diff := cmp.Diff(declared, described); diff != "" {
		t.Errorf("declared (-) and described (+) commands differ:\n%s", diff)
	}
}

func TestCommandsAreNumberedFromOneWithNoGap(t *testing.T) {
	var numbers []int
	for _, d := range wire.Commands {
		if d.Number != 0 {
			numbers = append(numbers, d.Number)
		}
	}
	slices.Sort(numbers)
	for i, number := range numbers {
		if number != i+1 {
			t.Fatalf("the numbers are %v; give a new command the next one", numbers)
		}
	}
}

func TestAWorldCannotBeWritten(t *testing.T) {
	var w wire.Writer
	for _, command := range []components.Command{
		components.ReplaceWorld{},
		components.AtStage{Stage: "react", Command: components.ReplaceWorld{}},
	} {
		if w.Command(command) == nil || len(w.Lines()) > 0 {
			t.Errorf("%T was written as %q", command, w.Lines())
		}
	}
}

func TestSetTakesBandsAndDefaultsAsAWorldFileDoes(t *testing.T) {
	usual := components.DefaultStreaming()
	inForce := usual
	inForce.Full = components.Band{Below: 2, Above: 2, Around: 2}
	for line, want := range map[string]components.Band{
		`vp.Set Full.Below 0`:                {Below: 0, Above: 2, Around: 2},
		`vp.Set full "{below: 0, above: 1}"`: {Below: 0, Above: 1, Around: 2},
		`vp.Set full.below null`:             {Below: usual.Full.Below, Above: 2, Around: 2},
		`vp.Set full null`:                   usual.Full,
	} {
		_, order, err := wire.Read(line, wire.State{Settings: wire.Settings{Streaming: inForce}})
		if got := order.Command.(components.SetStreaming).Streaming.Full; err != nil || got != want {
			t.Errorf("%s: got %v and %v, want %v", line, got, err, want)
		}
	}
}

// One function both reads and writes a command, so a round trip cannot show that two of its fields are swapped.
func TestFieldsKeepTheirPlacesInALine(t *testing.T) {
	at := geom.Vec3{X: 1, Y: 2, Z: 3}
	for want, command := range map[string]components.Command{
		"actor.Set door open yes":         components.SetValue{Actor: "door", Key: "open", Value: "yes"},
		"actor.Spawn box Crate 1 2 3 up":  components.SpawnActor{Actor: "box", Class: "Crate", At: at, Region: "up"},
		"world.Reset up hut":              components.ResetRegion{Region: "up", Container: "hut"},
		"game.Emit bell.rung big 1 2 3 4": components.EmitEvent{Kind: "bell.rung", Name: "big", Position: at, Value: 4},
		`game.Do ring '{"n":1}'`:          components.GameCommand{Name: "ring", Data: `{"n":1}`},
		"hex.RemoveTile trees 1 2 3": components.RemoveFloorTile{
			Layer: "trees", Tile: hexa.Tile{Q: 1, R: 2}, Floor: 3,
		},
		"actor.Move box 1 2 3 4 5 6 7": components.MoveActor{
			Actor: "box", To: at, Rotation: geom.Quat{X: 4, Y: 5, Z: 6, W: 7},
		},
		"hex.Ban camp 1 2 3 margin 4 layers trees": components.AddBan{
			Ban: hexa.Ban{Name: "camp", Center: at.XY(), Radius: 3, Margin: 4, Layers: []string{"trees"}},
		},
		"vp.Want scope hlod 1 2 3 4 5 6": components.AddWant{Want: components.Want{
			Name: "scope", Show: components.ShowProxy, At: at, Band: components.Band{Below: 4, Above: 5, Around: 6},
		}},
	} {
		var w wire.Writer
		if err := w.Command(command); err != nil || !slices.Equal(w.Lines(), []string{want}) {
			t.Errorf("got %q and %v, want %q", w.Lines(), err, want)
		}
	}
}
