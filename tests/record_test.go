package tests

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/job"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/systems"
)

// moodyLoader ends each load after as many polls as a function says, and fails it if that is negative.
type moodyLoader struct {
	polls func() int
	left  map[c.Package]int
}

func moody(polls func() int) *moodyLoader { return &moodyLoader{polls, map[c.Package]int{}} }

func (l *moodyLoader) Load(p c.Package)    { l.left[p] = l.polls() }
func (l *moodyLoader) Release(p c.Package) { delete(l.left, p) }

func (l *moodyLoader) Poll(p c.Package, wait bool) (bool, error) {
	l.left[p]--
	switch {
	case l.left[p] < -100:
		return true, errors.New("the network is down")
	case wait:
		return true, nil
	}
	return l.left[p] <= 0, nil
}

// replayedHashes plays a recording in a kernel with no game and no Loader.
func replayedHashes(t tester, world *c.World, recording string) (hashes []uint64) {
	t.Helper()
	read, err := wire.ReadRecording(recording)
	if err != nil {
		t.Fatal(err)
	}
	settings := setting.Open{Streaming: world.Streaming, Disk: world.Disk}
	equal(t, "the header's settings", settings.Set(read.Sets...), nil)
	recorded := *world
	recorded.Streaming = settings.Streaming
	r := start(t, &recorded)
	r.checker.SweepEvery = 20
	d := script.New(r.Kernel)
	d.AfterStep = func() error {
		hashes = append(hashes, r.Hash())
		return r.checker.Tick()
	}
	for line := range strings.SplitSeq(read.Script, "\n") {
		if err := d.Play(context.Background(), line); err != nil {
			t.Fatalf("%.80s: %v", line, err)
		}
	}
	return hashes
}

func TestARecordingRepeatsARealTimeRunHashForHash(t *testing.T) {
	stalls := 0
	rapid.Check(t, func(t *rapid.T) {
		world, random := fixture.Tower(12, coin), draw.Stream(rapid.Uint64().Draw(t, "seed"))
		world.Field, world.Disk.FailureRate = fixture.Meadow("lower"), 0.1
		setting.SetGuard(&world.Streaming, rapid.SampledFrom([]string{"auto", "true", "false"}).Draw(t, "guard"))
		world.Field.Layers[0].Radius = 20
		loader := moody(func() int { return random.Below(30) - 1000*(random.Below(9)/8) })
		k, err := staffa.New(world, staffa.Options{Loader: loader, RealTime: rapid.IntRange(0, 3).Draw(t, "real time") > 0})
		equal(t, "starting", err, nil)
		defer k.Close()
		equal(t, "handling", ring.Handle(k, func(b bell) error { return k.Do(c.Teleport{To: at(b.Loud)}) }), nil)
		var due c.Command
		equal(t, "adding", k.AddSystemAt(rapid.SampledFrom(stages).Draw(t, "stage"), systemFunc(func(k *staffa.Kernel, _ []c.Event) {
			if due != nil {
				_, due = k.Do(due), nil
			}
		})), nil)

		var written, saved bytes.Buffer
		var recorder *staffa.Recorder
		var hashes []uint64
		from, keep := rapid.IntRange(0, 2).Draw(t, "from"), rapid.SampledFrom([]time.Duration{0, time.Second / 2}).Draw(t, "keep")
		for turn := range 12 {
			if turn == from {
				recorder, hashes = k.Record(&written), nil
				if keep > 0 {
					recorder.KeepLast(keep)
				}
			}
			switch rapid.IntRange(0, 9).Draw(t, "deed") {
			case 0:
				equal(t, "saving", k.Save(&saved), nil)
			case 1:
				_, _ = k.Load(&saved)
			case 2:
				equal(t, "ringing", k.Do(ring.With(bell{Loud: 85})), nil)
			case 3, 4, 5:
				due = drawCommand(t)
			default:
				_ = k.Do(drawCommand(t))
			}
			for range rapid.IntRange(1, 12).Draw(t, "ticks") {
				runtime.Gosched()
				k.Step()
				hashes = append(hashes, k.Hash())
			}
		}
		equal(t, "closing", recorder.Close(), nil)
		stalls += strings.Count(written.String(), "hex.Stall")
		replayed := replayedHashes(t, world, written.String())
		if kept := len(replayed); keep > 0 && kept >= min(30, len(hashes)) && kept <= 45 {
			hashes = hashes[len(hashes)-kept:]
		}
		if !slices.Equal(replayed, hashes) {
			t.Fatalf("%d steps gave other hashes than the %d recorded:\n%s", len(replayed), len(hashes), &written)
		}
	})
	t.Logf("passes waited for their workers %d times", stalls)
}

// gatedGround keeps the hex layers' workers waiting until it is opened.
type gatedGround chan struct{}

func (g gatedGround) Heights(_, _, out []float64) {
	<-g
	clear(out)
}

func TestARecordingHoldsBackAPassAsItsWorkersDid(t *testing.T) {
	world, gate := fixture.Tower(1), make(gatedGround)
	world.Field = fixture.Meadow()
	world.Field.Ground = gate
	k, err := staffa.New(world, staffa.Options{RealTime: true})
	equal(t, "starting", err, nil)
	var written bytes.Buffer
	var hashes []uint64
	k.Record(&written)
	step := func() error {
		hashes = append(hashes, k.Hash())
		return nil
	}
	for range 9 {
		k.Step()
		_ = step()
	}
	close(gate)
	equal(t, "settling", k.SettleWith(step), nil)
	k.Close()
	equal(t, "the same hashes", slices.Equal(replayedHashes(t, world, written.String()), hashes), true)
	equal(t, "with no stalls", slices.Equal(replayedHashes(t, world, strings.ReplaceAll(written.String(), "hex.Stall", "#")), hashes), false)
}

// recordAFall plays a game that paces a ledge for a while, and then drops its own pawn 100 m on a network of 3 s.
func recordAFall(t *testing.T) (path, recording string) {
	level := soaktest.Level(t, append(soaktest.Shelves(11)[1:], soaktest.Floor("Bottom", at(5)), soaktest.Floor("Ledge", at(105)))...)
	world := soaktest.Open(t, level, "partition.cell_height=10", "pawn.start=[0, 0, 105]",
		"streaming.keep_below_on_fall=false", "streaming.hold_for_floor=false", "soak.patience=60")
	k, err := staffa.New(world.World, staffa.Options{Loader: moody(func() int { return 180 }), RealTime: true})
	equal(t, "starting", err, nil)
	var written bytes.Buffer
	k.Record(&written)
	z, speed := 105.0, 0.0
	equal(t, "adding", k.AddSystemAt(systems.Input, systemFunc(func(k *staffa.Kernel, _ []c.Event) {
		to := at(z)
		to.X = float64(k.Tick()%100) / 50
		if k.Tick() > 2000 {
			speed += 9.81 / 60
			z, to.X = z-speed/60, 0
		}
		equal(t, "moving", errors.Join(k.Do(c.MovePawn{To: to}), k.Do(c.SetVelocity{Velocity: at(-speed)})), nil)
	})), nil)
	for z > -5 {
		k.Step()
	}
	// The game crashes, and closes nothing.
	recording = written.String()
	k.Close()
	path = filepath.Join(t.TempDir(), "bug.recording")
	equal(t, "writing", os.WriteFile(path, []byte(recording[:len(recording)-20]), 0o666), nil)
	return path, recording
}

func TestAFallThroughInACutRecordingIsFoundAndShrunk(t *testing.T) {
	path, recording := recordAFall(t)
	equal(t, "it is a replay", replay.IsAt(path), true)
	opened, err := replay.Open(t.Context(), path, replay.Options{})
	if err != nil || opened.WorldChanged {
		t.Fatalf("got %+v, %v", opened, err)
	}
	outcome, err := job.OfRecording(t.Context(), opened, job.RecordingOptions{Dir: t.TempDir(), Workers: 1})
	if err != nil || len(outcome.Findings) != 1 {
		t.Fatalf("got %+v, %v", outcome.Result, err)
	}
	equal(t, "no disk model is claimed", strings.Contains(strings.Join(outcome.Assumptions, ""), "latency"), false)
	found := outcome.Findings[0]
	if found.Kind != finding.FallThrough || found.Actor != "Bottom" || len(found.Script) > 20 || !strings.Contains(strings.Join(found.Script, "\n"), "disk.Time 0,0,0 full 180") {
		t.Fatalf("of %d lines, got %+v", strings.Count(recording, "\n"), found)
	}
	short, err := replay.Open(t.Context(), found.Replay, replay.Options{})
	equal(t, "opening the short replay", err, nil)
	again, err := short.Run(t.Context())
	if err != nil || len(again.Findings) == 0 || again.Findings[0].Actor != "Bottom" {
		t.Errorf("%s\ngave %+v, %v", strings.Join(found.Script, "\n"), again, err)
	}

}

func TestARecordingsFloorIsMeasuredOnlyIfThatIsAsked(t *testing.T) {
	path, _ := recordAFall(t)
	opened, err := replay.Open(t.Context(), path, replay.Options{})
	equal(t, "opening", err, nil)
	for _, coverage := range []bool{false, true} {
		outcome, err := job.OfRecording(t.Context(), opened, job.RecordingOptions{Dir: t.TempDir(), Coverage: coverage})
		equal(t, "playing", err, nil)
		equal(t, "floor was visited", outcome.Coverage.VisitedArea > 0, coverage)
		equal(t, "the finding is in reach", outcome.Findings[0].Reachable, finding.Yes)
	}
}

func TestARecordingOpensWhereverItIsCut(t *testing.T) {
	var written bytes.Buffer
	world := fixture.Tower(3)
	r := startWith(t, world, staffa.Options{Loader: moody(func() int { return 3 }), RealTime: true})
	recorder := r.Record(&written)
	r.step(5).do(c.AddPawn{Pawn: "é"}).step(5)
	equal(t, "closing", recorder.Close(), nil)
	whole, steps := written.String(), 0
	for cut := strings.Index(whole, "}\n") + 2; cut <= len(whole); cut += 3 {
		got := len(replayedHashes(t, world, whole[:cut]))
		equal(t, "more gives fewer steps", got < steps, false)
		steps = got
	}
	equal(t, "steps", len(replayedHashes(t, world, whole)), 10)
	_, err := wire.ReadRecording(strings.Replace(whole, "recording 1", "recording 2", 1))
	wantError(t, err, "upgrade Staffa")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestARecordingThatFailsLetsTheGameGoOn(t *testing.T) {
	r := start(t, fixture.Tower(3))
	recorder := r.Record(fullDisk{})
	r.settle()
	wantError(t, recorder.Close(), "the disk is full")
	recorder = r.Record(&bytes.Buffer{})
	r.do(c.ReplaceWorld{World: fixture.Tower(2)}).settle()
	wantError(t, recorder.Close(), "the world was replaced")
}
