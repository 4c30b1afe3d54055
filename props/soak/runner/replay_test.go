package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

func TestAReplayFindsItsWorldAndNoticesAChange(t *testing.T) {
	project := filepath.Dir(cliff(t))
	t.Chdir(project)
	sets := []string{"level={file: level.gltf}", "terrain=null", "layers=[]", "disk.latency=5"}
	s, seen := play(t, soaktest.Open(t, "", sets...), ledges)
	f := find(
		t, must(s.Finish(t.Context(), seen, FinishOptions{Dir: "out", Sets: sets})), finding.FallThrough,
		finding.CauseFall,
	)

	t.Chdir(t.TempDir())
	if err := os.Rename(project, "moved"); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("moved", "out", filepath.Base(f.Replay))
	if r := replayOf(t, path); find(t, r, finding.FallThrough, finding.CauseFall).Actor != "Ramp_03" ||
		r.WorldChanged || !replay.IsAt(path) {
		t.Errorf("moved with its level: %q, changed: %v", messages(r), r.WorldChanged)
	}
	mended := soaktest.Level(
		t, soaktest.Floor("Ledge_12", geom.Vec3{Z: 45}), soaktest.Floor("Net", geom.Vec3{X: 3, Z: 44}),
	)
	if err := os.Rename(mended, filepath.Join("moved", "level.gltf")); err != nil {
		t.Fatal(err)
	}
	if r := replayOf(t, path); r.Verdict != finding.Pass || !r.WorldChanged {
		t.Errorf("after an edit: %q, changed: %v", messages(r), r.WorldChanged)
	}
}

func TestAReplayHoldsNoAbsolutePath(t *testing.T) {
	level := cliff(t)
	project := filepath.Dir(level)
	t.Chdir(project)
	for _, sets := range [][]string{
		{"level.file=" + level, "disk.latency=5"},
		{"level={file: " + project + "/./level.gltf}", "disk.latency=5"},
	} {
		s, seen := play(t, soaktest.Open(t, level, sets...), ledges)
		f := find(
			t, must(s.Finish(t.Context(), seen, FinishOptions{Dir: "out", Sets: sets})), finding.FallThrough,
			finding.CauseFall,
		)
		content := must(os.ReadFile(f.Replay))
		if strings.Contains(string(content), filepath.Base(filepath.Dir(project))) {
			t.Errorf("the replay names its folder:\n%s", content)
		}
		downloaded := filepath.Join(t.TempDir(), "from-ci", "fall.replay")
		if err := atomicfile.WriteBytes(downloaded, content); err != nil {
			t.Fatal(err)
		}
		if r := replayOf(t, downloaded); r.Verdict != finding.Fail || r.WorldChanged {
			t.Errorf("moved alone, and run from the project: %s, changed: %v", r.Verdict, r.WorldChanged)
		}
	}
}

func TestARecordingHoldsNoAbsolutePath(t *testing.T) {
	level := cliff(t)
	t.Chdir(filepath.Dir(level))
	k := must(staffa.New(soaktest.Open(t, level, "level.file="+level).World, staffa.Options{}))
	defer k.Close()
	var recording strings.Builder
	if err := k.Record(&recording).Close(); err != nil {
		t.Fatal(err)
	}
	if want := `{"world":"level.gltf","sets":["level.file=level.gltf",`; !strings.Contains(recording.String(), want) {
		t.Errorf("got %.200s, want %s", &recording, want)
	}
}

func TestARecordingOrReplayBeginsWhereItDid(t *testing.T) {
	pit := soaktest.Floor("Pit", geom.Vec3{X: 60, Z: -9})
	hall := soaktest.Floor("Hall", geom.Vec3{})
	for _, x := range []float64{6, 12} {
		hall.Quads = append(hall.Quads, soaktest.Floor("", geom.Vec3{X: x}).Quads...)
	}
	world := soaktest.Open(t, soaktest.Level(t, pit, hall))
	elsewhere := trial.WorldWith(world, func(w *components.World) { w.Start = geom.Vec3{X: 1, Y: 2} })
	path := filepath.Join(t.TempDir(), "run.replay")
	if err := replay.Write(
		path, elsewhere, replay.Header{Finding: finding.Sighting{Kind: finding.FallThrough}}, []string{"sim.Step 1"},
	); err != nil {
		t.Fatal(err)
	}
	var recording strings.Builder
	kernel := must(staffa.New(elsewhere.World, staffa.Options{}))
	if err := kernel.Record(&recording).Close(); err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{string(must(os.ReadFile(path))), recording.String()} {
		// Files that name no start began on the lowest triangle of floor.
		older := strings.Replace(content, `,"start":[1,2,0]`, "", 1)
		for content, want := range map[string]geom.Vec3{content: elsewhere.Start, older: {X: 61, Y: -1, Z: -9}} {
			if err := atomicfile.WriteBytes(path, []byte(content)); err != nil {
				t.Fatal(err)
			}
			if start := must(replay.OpenIn(
				world, path, trial.Game{},
			)).World.Start; start.Sub(want).Length() > 1e-9 || world.Start.Z != 0 {
				t.Errorf("it begins at %v, want %v:\n%.200s", start, want, content)
			}
		}
	}
}

func TestAChaoticSeedReplaysThroughTheConsoleToTheBit(t *testing.T) {
	sets := soaktest.SmallDemo()
	s := must(New(soaktest.Open(t, "", sets...), Spec{Seeds: 3, Seconds: 20, Chaos: true}))
	for seed := range s.spec.Seeds {
		id := finding.TrialID{Source: finding.FromBot, Index: seed}
		path := filepath.Join(t.TempDir(), "chaos.replay")
		whole := must(s.record(t.Context(), id, s.Ticks()))
		if err := replay.Write(
			path, s.world,
			replay.Header{
				Sets: sets, Seed: whole.Seed, Chaos: true, Finding: finding.Sighting{Kind: finding.BrokenInvariant},
			},
			must(whole.Lines()),
		); err != nil {
			t.Fatal(err)
		}
		want := must(trial.Options{
			World: trial.WorldWith(s.world, func(w *components.World) { w.Seed = whole.Seed }), Chaos: true,
		}.Run(t.Context(), s.botDriver(must(s.NavMap(t.Context(), 0)), whole.Seed)))
		if got := replayOf(t, path); got.Verdict != finding.Pass || got.Hash != fmt.Sprintf("%016x", want.Hash) {
			t.Errorf("seed %d: %s with the hash %s, want %016x", seed, got.Verdict, got.Hash, want.Hash)
		}
	}
}

func TestANameCannotAddLinesToAReplay(t *testing.T) {
	const name = "<script>=cmd()\nsim.Step 9"
	level := soaktest.Level(t, soaktest.Floor("Top", geom.Vec3{Z: 45}), soaktest.Floor(name, geom.Vec3{X: 3, Z: 5}))
	f := find(t, soakOf(t, level, ledges, "disk.latency=5"), finding.FallThrough, finding.CauseFall)
	read := must(replay.Open(t.Context(), f.Replay, replay.Options{}))
	if strings.Join(read.Lines, "\n") != strings.Join(f.Script, "\n") || read.Finding.Actor != f.Actor ||
		!strings.HasPrefix(f.Actor, "<script>=cmd()") {
		t.Errorf("the script %q of %q reads back as %q of %q", f.Script, f.Actor, read.Lines, read.Finding.Actor)
	}
}
