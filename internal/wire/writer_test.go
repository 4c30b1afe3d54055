package wire_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/wire"
)

// drawCommands returns one command of every kind and spelling.
func drawCommands(t *rapid.T) []components.Command {
	awkward := rapid.StringOf(rapid.SampledFrom([]rune("a \t\n\"'#$\\“”e\u0301\u00a0")))
	text := func() string { return rapid.OneOf(rapid.String(), awkward).Draw(t, "text") }
	pawn := func() string { return rapid.SampledFrom([]string{components.Player, "a b", "#"}).Draw(t, "pawn") }
	number := func() float64 { return rapid.Float64().Draw(t, "number") }
	share := func() float64 { return rapid.Float64Range(0, 1).Draw(t, "share") }
	index := func() int32 { return rapid.Int32().Draw(t, "index") }
	count := func() int { return rapid.IntRange(0, 1<<30).Draw(t, "count") }
	flag := func() bool { return rapid.Bool().Draw(t, "flag") }
	vec2 := func() geom.Vec2 { return geom.Vec2{X: number(), Y: number()} }
	vec3 := func() geom.Vec3 { return geom.Vec3{X: number(), Y: number(), Z: number()} }
	cell := components.Cells{ID: components.CellID{X: index(), Y: index(), Z: index()}}
	streaming := components.DefaultStreaming()
	streaming.Unload.Below = 20
	streaming.CameraPriority = flag()
	streaming.UpdateInterval = share()
	streaming.MaxResidentBytes = rapid.Int64Range(0, 1<<53).Draw(t, "bytes")
	return []components.Command{
		components.WalkTo{Pawn: pawn(), To: vec3()},
		components.Run{Pawn: pawn(), Velocity: vec2()},
		components.Jump{Pawn: pawn()},
		components.Drop{Pawn: pawn()},
		components.Launch{Pawn: pawn(), Velocity: vec3()},
		components.Drop{Pawn: pawn(), Velocity: vec2()},
		components.MovePawn{Pawn: pawn(), To: vec3()},
		components.Teleport{Pawn: pawn(), To: vec3()},
		components.SetVelocity{Pawn: pawn(), Velocity: vec3()},
		components.SetPitch{Pawn: pawn(), Degrees: number()},
		components.AddPawn{Pawn: pawn(), At: vec3()},
		components.RemovePawn{Pawn: pawn()},
		components.ForceCells{Cells: cell, To: components.ShowFull},
		components.ForceCells{Cells: components.Slice(index()), To: components.ShowProxy},
		components.ForceCells{Cells: cell},
		components.UnforceAll{},
		components.ShowOnly{Cells: cell},
		components.SetStreaming{Streaming: streaming},
		components.SetDisk{
			Disk: components.Disk{Latency: share(), Bandwidth: 1 + share()*1e9, Jitter: share(), FailureRate: share()},
		},
		components.FailLoads{Cells: cell, Count: count()},
		components.AddBan{
			Ban: hexa.Ban{
				Name:   text(),
				Path:   []geom.Vec2{vec2(), vec2()},
				Width:  number(),
				Margin: 2,
				Layers: []string{text(), "margin"},
			},
		},
		components.AddBan{Ban: hexa.Ban{Name: text(), Center: vec2(), Radius: number()}},
		components.AddBan{Ban: hexa.Ban{Name: text(), Polygon: []geom.Vec2{vec2(), vec2(), vec2()}}},
		components.AddBan{Ban: hexa.Ban{Name: text(), Path: []geom.Vec2{vec2(), vec2()}, Width: number()}},
		components.LiftBan{Name: text()},
		components.RemoveTile{Layer: text(), Tile: hexa.Tile{Q: index(), R: index()}},
		components.RemoveFloorTile{Layer: text(), Tile: hexa.Tile{Q: index(), R: index()}, Floor: index()},
		components.RemoveTilesAt{At: vec2()},
		components.ForceDraw{},
		components.DestroyActor{Actor: text()},
		components.PlayClip{Actor: text()},
		components.PlayClip{Actor: text(), Clip: text()},
		components.MoveActor{Actor: text(), To: vec3()},
		components.MoveActor{
			Actor: text(), To: vec3(), Rotation: geom.Quat{X: number(), Y: number(), Z: number(), W: number()},
		},
		components.SetValue{Actor: text(), Key: text(), Value: text()},
		components.SpawnActor{Actor: text(), Class: text(), At: vec3(), Region: text()},
		components.ResetRegion{Region: text(), Container: text()},
		components.Checkpoint{},
		components.TimeLoad{
			Package: components.Package{Cell: cell.ID, Proxy: flag()},
			Ticks:   int64(count() % wire.MaxSteps),
			Fails:   flag(),
		},
		components.StallPass{Layer: text(), Chunks: count()},
		components.IgnoreMoves{},
		components.AtStage{Stage: text(), Command: components.WalkTo{Pawn: pawn(), To: vec3()}},
		components.AtStage{Stage: text(), Command: components.SetStreaming{Streaming: streaming}},
		components.LoadSave{Save: string(rapid.SliceOf(rapid.Byte()).Draw(t, "save"))},
		components.SetDataLayer{Layer: text(), On: flag()},
		components.SetContainer{
			Container: text(),
			State: rapid.SampledFrom([]components.ContainerState{
				components.ContainerLoaded, components.ContainerUnloaded, components.ContainerDropped,
			}).Draw(t, "state"),
		},
		components.GameCommand{Name: text(), Data: text()},
		components.GameCommand{Name: text(), Data: string(must(json.Marshal(map[string]string{text(): text()})))},
		components.EmitEvent{Kind: components.EventKind(text())},
		components.EmitEvent{Kind: components.EventKind(text()), Name: text(), Position: vec3(), Value: number()},
		components.AddWant{Want: components.Want{
			Name: text(), At: vec3(), Band: components.Band{Below: count(), Above: count(), Around: count()},
			Show: rapid.SampledFrom([]components.Presentation{
				components.ShowNothing, components.ShowProxy, components.ShowFull,
			}).Draw(t, "show"),
		}},
		components.LiftWant{Name: text()},
	}
}

func init() { testenv.SeedProperties() }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// readBack parses lines without sending them, as a kernel would refuse most random commands.
func readBack(t *rapid.T, script string) (commands []components.Command) {
	state := wire.State{
		Pawn:     components.Player,
		Settings: wire.Settings{Streaming: components.DefaultStreaming(), Disk: components.DefaultDisk()},
	}
	for line := range strings.Lines(script) {
		_, order, err := wire.Read(line, state)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if order.Use != nil {
			state.Pawn = *order.Use
			continue
		}
		if order.Command == (components.RemovePawn{Pawn: state.Pawn}) {
			state.Pawn = components.Player
		}
		commands = append(commands, order.Command)
	}
	return commands
}

func TestWrittenCommandsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		commands := rapid.Permutation(drawCommands(t)).Draw(t, "order")
		var w wire.Writer
		for _, command := range commands {
			must(0, w.Command(command))
		}
		if diff := cmp.Diff(commands, readBack(t, strings.Join(w.Lines(), "\n"))); diff != "" {
			t.Fatalf("%s\n%s", strings.Join(w.Lines(), "\n"), diff)
		}
	})
}

func TestEveryKindOfCommandIsDrawn(t *testing.T) {
	drawn := map[*wire.Description]bool{wire.Describe(components.ReplaceWorld{}): true}
	for _, command := range rapid.Custom(drawCommands).Example(1) {
		drawn[wire.Describe(command)] = true
	}
	for i := range wire.Commands {
		if !drawn[&wire.Commands[i]] {
			t.Errorf("%s needs a place in drawCommands", wire.Commands[i].Type.Name())
		}
	}
}
