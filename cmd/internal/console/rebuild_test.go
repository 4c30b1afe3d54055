package console

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const spiral = "level: {spiral: {height: 80, actors: 100}}\npartition: {cell_height: 10}\n"

// openSpiral returns a session and a function that saves its world file anew.
func openSpiral(t *testing.T, o Options) (s *Session, save func(string)) {
	path := filepath.Join(t.TempDir(), "world.yaml")
	save = func(content string) { must(0, os.WriteFile(path, []byte(content), 0o666)) }
	save(spiral)
	return start(t, must(worldgen.Open(t.Context(), path, worldgen.Options{})), o), save
}

func TestRebuildHLODTakesRatios(t *testing.T) {
	s, _ := openSpiral(t, Options{})
	run(t, s, "vp.RebuildHLOD simplified 0.5 0.25 0.1")
	if len(s.World().Config.Partition.Proxy.Ratios) != 3 {
		t.Errorf("got %+v", s.World().Config.Partition.Proxy)
	}
}

func TestRebuildsEndInOneCommandAndKeepState(t *testing.T) {
	for line, changed := range map[string]func(*components.Level) bool{
		"vp.SetCellHeight 2000cm":                       func(l *components.Level) bool { return l.Grid.Height == 20 },
		"vp.BuildFromSelectedVolume -99 -99 0 99 99 29": func(l *components.Level) bool { return len(l.Cells) <= 5 },
		// Simplified, it takes 62 kB.
		"vp.RebuildHLOD merged": func(l *components.Level) bool { return l.Cells[0].ProxyBytes > 100_000 },
	} {
		var sent []components.Command
		s, _ := openSpiral(t, Options{AfterCommand: func(c components.Command) { sent = append(sent, c) }})
		run(
			t, s,
			"disk.Set latency 0.25\nactor.Spawn box Crate 0 0 1\n"+line+"\nsim.Settle\nactor.Dump box\nexpect copies == 1",
		)
		if len(sent) != 3 || !changed(s.Kernel().World().Level) || s.Kernel().Disk().Latency != 0.25 {
			t.Errorf("%s: %d commands, cells %+v, disk %+v", line, len(sent), s.World().Level.Cells, s.Kernel().Disk())
		}
		run(t, s, "vp.Rebuild")
		if !changed(s.Kernel().World().Level) || s.Kernel().Disk().Latency != 0.25 {
			t.Errorf("vp.Rebuild undid %s", line)
		}
	}
}

func TestValidateFollowsContent(t *testing.T) {
	s, save := openSpiral(t, Options{})
	for _, step := range []struct{ content, script string }{
		{spiral + "# a comment\n", "vp.SetCellHeight 20\nvp.Validate\nexpect valid == true"},
		{
			spiral + "actors: [{match: Decor*, solid: false}]\npawn: {height: 1}",
			"vp.Validate\nexpect valid == false\nworld.Inspect\nexpect manifest == valid",
		},
		{
			spiral + "actors: [{match: Coin*, policy: keep}]",
			"world.Inspect\nexpect manifest == requires_rebuild\nvp.Rebuild\nworld.Inspect\nexpect manifest == valid",
		},
		{"broken: [", "vp.Validate\nexpect valid == false\nexpect problems.length == 1"},
	} {
		save(step.content)
		run(t, s, step.script)
	}
	before := s.World()
	if _, err := try(t, s, "vp.Rebuild"); err == nil || s.World() != before {
		t.Errorf("a broken file gave %v", err)
	}
}

func TestTeleportToCell(t *testing.T) {
	s, _ := openSpiral(t, Options{})
	run(
		t, s,
		"vp.TeleportToCell 40\npawn.Dump\nexpect position.z == 405\nvp.TeleportToCell 6\npawn.Dump\nexpect cell == 0,0,6",
	)
	pawn, _ := s.Kernel().Pawn("")
	step := geom.Vec3{Z: 0.2}
	if _, found := s.World().Floors.Scene.Cast(pawn.Position.Add(step), pawn.Position.Sub(step), nil); !found {
		t.Errorf("%v is on no floor", pawn.Position)
	}
}

// FuzzScript wants no panic and no broken invariant, whatever the lines.
func FuzzScript(f *testing.F) {
	for _, w := range words {
		f.Add("sim.Step 9\nvp.DumpCells\n" + w.name + " 1 2 3\n" + w.name + " Coin_0001 1 2 3\n" + w.name + " 5\n" +
			w.name + "\nsim.Step 9")
	}
	f.Add("actor.Spawn $\"a\\n\" 'b c' 0 0 1 r\nactor.Dump $\"a\\n\"\nexpect cell.z == [0]\nworld.Reset r\n" +
		"expect removed >= 1")
	config := must(worldfile.Read("", "level.spiral={height: 30, actors: 30}", "layers.rocks=null", "layers.houses=null",
		"layers.trees.radius=3"))
	world := must(worldgen.Generate(f.Context(), config, worldgen.Options{Workers: 1}))
	f.Fuzz(func(t *testing.T, script string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var checker *props.Checker
		steps := 0
		s := start(t, world, Options{Workers: 1, NoFiles: true, AfterStep: func() error {
			steps++
			if steps > 500 {
				cancel()
			}
			return checker.Tick()
		}})
		checker = props.NewChecker(s.Kernel())
		for line := range strings.Lines(script) {
			answer, err := s.Exec(ctx, line)
			if violation, broken := errors.AsType[*props.Violation](errors.Join(err, checker.Sweep())); broken {
				t.Fatal(violation)
			}
			if answer != nil && strings.ContainsRune(answer.String(), '\x1b') {
				t.Fatalf("an answer can steer a terminal: %q", answer)
			}
			Complete(line)
		}
	})
}

func TestRebuildsWriteToTheBuiltFolderOnlyWhenAsked(t *testing.T) {
	source, save := openSpiral(t, Options{})
	if _, err := try(t, source, "vp.Rebuild write"); err == nil || !strings.Contains(err.Error(), "staffa build") {
		t.Errorf("with no built folder: %v", err)
	}
	dir := t.TempDir()
	must(bake.Build(t.Context(), source.World().Config, dir, bake.Options{}))
	onDisk := func() *worldgen.World { return must(worldgen.Open(t.Context(), dir, worldgen.Options{})) }
	if _, err := try(t, start(t, onDisk(), Options{NoFiles: true}), "vp.RebuildHLOD write"); err == nil {
		t.Error("a console that may not touch files wrote")
	}
	slow := []string{"disk.latency=3"}
	s := start(t, must(worldgen.Open(t.Context(), dir, worldgen.Options{}, slow...)), Options{Sets: slow})
	run(t, s, "vp.RebuildHLOD write merged\nexpect rebuilt > 0")
	if onDisk().Config.Partition.Proxy.Method != "merged" || onDisk().Disk.Latency == 3 {
		t.Errorf("the folder has %+v and %+v", onDisk().Config.Partition.Proxy, onDisk().Disk)
	}
	save(strings.Replace(spiral, "height: 80", "height: 160", 1))
	cells := len(onDisk().Level.Cells)
	run(t, s, "vp.Rebuild\nvp.Validate\nexpect valid == false\nvp.Rebuild write\nvp.Validate\nexpect valid == true")
	if now := len(onDisk().Level.Cells); now <= cells || len(s.World().Level.Cells) != now ||
		s.Kernel().Disk().Latency != 3 {
		t.Errorf("%d cells became %d on disk, and %d in the session", cells, now, len(s.World().Level.Cells))
	}
}
