package console

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/script/answer"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func init() { testenv.SeedProperties() }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t testing.TB, world *worldgen.World, o Options) *Session {
	s := must(New(world, o))
	t.Cleanup(s.Close)
	return s
}

// tower has 30 cells of 10 m, a meadow, and two pickups.
func tower(t testing.TB, o Options) *Session {
	world := fixture.Tower(30,
		fixture.Managed("Gold coin", 105, components.PolicyRestore, "lower"),
		fixture.Managed("hut/door", 105, components.PolicyRestore, "lower"))
	world.Field = fixture.Meadow("meadow")
	world.Start = geom.Vec3{Z: 105}
	return start(t, &worldgen.World{World: world, Config: worldfile.Default()}, o)
}

func try(t testing.TB, s *Session, script string) (last Answer, err error) {
	err = s.Run(t.Context(), "script", strings.NewReader(script), func(answer Answer) error {
		if answer != nil {
			last = answer
		}
		return nil
	})
	return last, err
}

func run(t testing.TB, s *Session, script string) Answer {
	t.Helper()
	last, err := try(t, s, script)
	if err != nil {
		t.Fatal(err)
	}
	return last
}

func TestWordsReachTheKernel(t *testing.T) {
	for name, script := range map[string]string{
		"the body": `sim.Settle
			pawn.Run 1 0
			pawn.Jump
			sim.Step 20
			pawn.Dump
			expect motion == falling
			sim.Step 60
			pawn.Dump
			expect motion == running
			pawn.Reach -4 4 105
			expect reachable == yes
			pawn.Reach 0 0 115
			expect reachable == no`,
		"bands": `sim.Settle
			vp.DumpCells
			expect cells.length == 30
			expect cells.10.state == full
			expect cells[8].resident == true
			expect cells.0,0,14.state == hlod
			expect cells.-1.id == [0, 0, 29]
			vp.SetFullRange 9 0
			vp.SetHLODRange 9 12
			sim.Settle
			vp.DumpState
			expect pawn_cell.z == 10
			expect full_cells == 11
			expect hlod_cells == 11`,
		"forces": `vp.ForceCellFull 25
			vp.ForceCellHLOD 0,0,10
			sim.Settle
			vp.DumpCells
			expect cells.25.state == full
			expect cells.10.state == hlod
			vp.UnforceCell 25
			vp.ShowOnlyCell 3
			vp.UnforceAll
			sim.Settle
			vp.DumpCells
			expect cells.25.state == unloaded`,
		"systems": `sim.Step
			sim.Systems
			expect systems.length > 1
			expect systems.0.stage != ""
			vp.ProfileStreaming
			expect steps == 1
			expect systems.0.total_ns >= 0`,
		"wants": `vp.Want scope full 0 0 255
			game.Emit bell.rung
			sim.Settle
			vp.DumpCells
			expect cells.25.state == full
			vp.Unwant scope
			sim.Settle
			vp.DumpCells
			expect cells.25.state == unloaded`,
		"disk": `disk.Set latency 500ms jitter 0
			disk.Fail 10 1
			sim.Step 20
			vp.DumpState
			expect held == true
			sim.Step 0.5s
			vp.DumpState
			expect tick == 50
			expect failures == 1`,
		"pawns": `pawn.Add "Second Pawn" 0 0 205
			pawn.Use 'Second Pawn'
			sim.Settle
			pawn.WalkTo 3 0 205
			sim.Settle
			pawn.Dump
			expect position == 3,0,205
			pawn.Remove “Second Pawn”
			pawn.Dump
			expect name == player`,
		"actors": `SIM.SETTLE # in any case
			actor.Set hut/door open Yes
			actor.Dump door
			expect values.open == Yes
			expect values.open != yes
			expect values.shut == null
			actor.Destroy "Gold coin"
			world.Container hut DROP
			world.Reset lower
			expect matched == 2
			expect respawned >= 1
			actor.Spawn box#2 Crate 0 0 101 lower
			actor.Dump box#2
			expect presence == Loaded`,
		"tiles": `hex.Ban camp 0 0 3
			hex.BanPath road 2 0 0 9 9
			hex.Unban road
			hex.RemoveTile grass 3 -2
			sim.Settle
			hex.DumpState
			expect layers.grass.ghosts > 0
			expect layers.grass.removed == 1
			expect bans.length == 1`,
	} {
		t.Run(name, func(t *testing.T) { run(t, tower(t, Options{}), script) })
	}
}

func TestMistakesNameLineAndFix(t *testing.T) {
	for line, want := range map[string]string{
		"vp.DumpCels":                 `unknown command "vp.DumpCels"; did you mean "vp.DumpCells"?`,
		"settle":                      `did you mean "sim.Settle"?`,
		"pawn.Move 1 2":               "an argument is missing (usage: pawn.Move X Y Z)",
		"pawn.Move 1 2 NaN":           `argument 3 is "NaN"; give a finite number`,
		"pawn.Move 1,5 2 3":           "a comma could mark decimals",
		"actor.Destroy Gold coin":     "put quotes round a name with spaces",
		`actor.Destroy "Gold coin`:    "a quote is not closed",
		"sim.Step -1":                 "from 0 to 100000000",
		"sim.Step 1e12":               "from 0 to 100000000",
		"vp.ForceCellFull 1,2":        "give a cell as Z or X,Y,Z",
		"pawn.Use playr":              `did you mean "player"?`,
		"disk.Set latncy 1":           `disk.Set: unknown key "latncy" in disk; did you mean "latency"?`,
		"vp.Set unload.below 0":       "vp.Set: streaming.unload.below is 0",
		"world.DataLayer night maybe": "give one of on, off",
		"sim.Save a.save":             "reads or writes files",
		"vp.Rebuild":                  "reads or writes files",
		"expect hsh == 1":             `no field "hsh"; did you mean "hash"?`,
		"expect tick = 1":             "give one of ==, !=",
		"expect tick < soon":          "compares numbers",
		strings.Repeat("x", 1<<20+1):  "the line is longer than",
	} {
		s := tower(t, Options{NoFiles: true})
		before := s.Kernel().Hash()
		_, err := try(t, s, "sim.Hash\n\n"+line+"\nsim.Step")
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "script:3: ") || !strings.Contains(got, want) ||
			errors.As(err, &script.Failure{}) {
			t.Errorf("%.40s: got %v, want %s", line, err, want)
		}
		if s.Kernel().Hash() != before {
			t.Errorf("%.40s changed the world", line)
		}
	}
}

func TestExpectCanFail(t *testing.T) {
	s := tower(t, Options{})
	run(t, s, "sim.Step 5\nvp.DumpState\nhelp")
	for test, holds := range map[string]bool{
		"tick == 5":           true,
		"tick == 5.0":         true,
		"tick != 4":           true,
		"tick < 6":            true,
		"tick <= 5":           true,
		"tick > 4":            true,
		"tick >= 5":           true,
		"tick == 4":           false,
		"tick != 5":           false,
		"tick < 5":            false,
		"tick <= 4":           false,
		"tick > 5":            false,
		"tick >= 6":           false,
		"pawn_cell == 0,0,10": true,
		"pawn_cell == 0,0":    false,
		"pawn_cell.3 != 0":    false,
		"pawn > 0":            false,
		"pawn == other":       false,
	} {
		if _, err := s.Exec(t.Context(), "expect "+test); (err == nil) != holds ||
			!holds && !errors.As(err, &script.Failure{}) {
			t.Errorf("expect %s: %v", test, err)
		}
	}
}

func TestAWorldThatNeverSettlesIsAFailure(t *testing.T) {
	_, err := try(t, tower(t, Options{}), "disk.Set failure_rate 1\nsim.Settle")
	if !errors.As(err, &script.Failure{}) {
		t.Errorf("got %v", err)
	}
}

func TestStepsCanBeInterrupted(t *testing.T) {
	for _, line := range []string{"sim.Step 100000000", "sim.Settle"} {
		ctx, cancel := context.WithCancel(t.Context())
		s := tower(t, Options{AfterStep: func() error {
			cancel()
			return nil
		}})
		if _, err := s.Exec(ctx, line); !errors.Is(err, context.Canceled) || errors.As(err, &script.Failure{}) ||
			s.Kernel().Tick() != 1 {
			t.Errorf("%s: %v at tick %d", line, err, s.Kernel().Tick())
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	s := tower(t, Options{})
	path := wire.Quote(filepath.Join(t.TempDir(), "my game.save"))
	saved := run(t, s, "sim.Step 3\nsim.Save "+path+"\nsim.Step 9\nsim.Hash")
	if loaded := run(t, s, "pawn.Move 0 0 0\nsim.Load "+path+"\nsim.Step 9\nsim.Hash"); loaded.String() != saved.String() {
		t.Errorf("saved:\n%s\nloaded:\n%s", saved, loaded)
	}
}

func TestAnswersAsText(t *testing.T) {
	type row struct {
		Name string    `json:"name"`
		At   geom.Vec2 `json:"at"`
	}
	answer := must(answer.With(struct {
		Count int      `json:"count"`
		None  []string `json:"none"`
		Rows  []row    `json:"rows"`
	}{Count: 2, Rows: []row{{"<a>\x1b\t", geom.Vec2{X: 1.23456, Y: -1e-9}}, {}}}, nil))
	const want = "count  2\nnone   []\nrows:\n  name       at\n  <a>\\x1b\\t  [1.235, 0]\n  -          [0, 0]"
	if answer.String() != want {
		t.Errorf("got\n%s\nwant\n%s", answer, want)
	}
}

func TestDebugSwitches(t *testing.T) {
	s := tower(t, Options{})
	run(t, s, "vp.Debug 1\nvp.DebugDraw")
	if s.Debug() != (Debug{Overlay: true}) {
		t.Errorf("got %+v", s.Debug())
	}
}

func TestComplete(t *testing.T) {
	for line, want := range map[string]string{
		"vp.dumpc":              "vp.DumpCells",
		"help sim.H":            "help sim.Hash",
		"disk.Set lat":          "disk.Set latency",
		"vp.Set full.b":         "vp.Set full.below",
		"world.Container hut d": "world.Container hut drop",
		"nothing ":              "",
	} {
		if got := strings.Join(Complete(line), "|"); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestEveryWordIsDocumented(t *testing.T) {
	page := string(must(os.ReadFile(filepath.Join(testenv.Root(), "docs", "console.md"))))
	for _, w := range words {
		if !strings.Contains(strings.ReplaceAll(page, `\|`, "|"), "`"+w.usage()+"`") {
			t.Errorf("docs/console.md lacks %s", w.usage())
		}
	}
	_, example, _ := strings.Cut(page, "```console-script\n")
	example, _, _ = strings.Cut(example, "```")
	if run(t, start(t, must(worldgen.Open(t.Context(), "", worldgen.Options{})), Options{}), example) == nil {
		t.Error("the page's example did not run")
	}
}

func TestARecordedRunReplays(t *testing.T) {
	var w wire.Writer
	first := tower(t, Options{
		AfterStep: func() error {
			w.Step(1)
			return nil
		},
		AfterCommand: func(command components.Command) { must(0, w.Command(command)) },
	})
	run(
		t, first,
		"pawn.Add b 0 0 5\npawn.Use b\nsim.Step 7\nsim.Step 3\npawn.Pitch 30\npawn.Remove b\nvp.SetFullRange 2 2\n"+
			"pawn.Drop 1 0\nsim.Step 99",
	)
	second := tower(t, Options{})
	run(t, second, strings.Join(w.Lines(), "\n"))
	if second.Kernel().Hash() != first.Kernel().Hash() || w.Lines()[1] != "sim.Step 10" {
		t.Errorf("this did not replay:\n%s", strings.Join(w.Lines(), "\n"))
	}
	if w.Command(components.ReplaceWorld{}) == nil {
		t.Error("ReplaceWorld was written")
	}
}
