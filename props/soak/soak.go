// Package soak plays a world with bots, drops a pawn from every ledge, and says
// where the level, its settings or a game's own systems are unsafe. Each finding
// comes with a short replay, and the whole with a report in HTML.
//
//   - To soak a game from go test, use [Check]; from a program, [Run].
//   - To play one finding again, use [Replay].
package soak

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/job"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/report"
	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

// Game is a game's own code. Each field may be nil. Many kernels run at once, so
// keep all state in the kernel, in components that staffa.Register knows.
type Game struct {
	// Setup adds the game's components, commands and systems to each fresh kernel.
	Setup func(k *staffa.Kernel) error
	// Invariants are checked after every step, beside the kernel's.
	Invariants []props.Invariant
	// Play returns the commands to send before a seed's next step, after the bots'.
	// Replays carry them. It must change nothing itself, and draw only from random.
	Play func(k *staffa.Kernel, random *rand.Rand) []components.Command
}

// Options are the flags of staffa soak, and a game. The zero value is that command's default.
type Options struct {
	Game Game

	Seeds    int           // How many to play, counting up from the world's; 0 is 8.
	Duration time.Duration // The simulated time of each seed; 0 is 10 minutes.
	Pawns    int           // The most that a seed plays at once; 0 is 1, or 4 with Chaos.
	NoBots   bool          // Plays no seed.
	NoSweep  bool          // Leaves out the drop from every ledge.
	// Chaos plays seeds alone, under hostile settings and beside twins that must agree. Only invariants count.
	Chaos bool
	// Routes are CSV files of times and positions to follow, in the axes and unit
	// of RouteAxes: staffa (the default), blender, gltf, godot, unity or unreal.
	Routes    []string
	RouteAxes string
	// Shard, from 1 to Shards, plays one part of the soak. With Shards 0 all is played.
	Shard, Shards int

	Baseline string // A file of findings to accept, such as an earlier soak's baseline.json.
	Dir      string // The folder for the report, replays and baseline; empty is staffa-out.
	JUnit    string // A file to write JUnit XML to.
	// Sets are the overrides with which the world was opened, for staffa replay to repeat.
	Sets    []string
	Workers int // 0 is one for each core. It changes no result.

	// Warn, if set, is told before play starts of routes that miss the level.
	Warn func([]components.Warning)
	// Progress, if set, is told from any goroutine of more ticks played, out of about total.
	Progress func(ticks, total int64)
}

var errNoWorld = errors.New("there is no world; pass one from worldgen.Open")

func (o *Options) spec() (spec runner.Spec, err error) {
	spec = runner.Spec{
		Seconds: cmp.Or(o.Duration, runner.DefaultDuration).Seconds(),
		Pawns:   o.Pawns,
		Sweep:   !o.NoSweep,
		Chaos:   o.Chaos,
		Shard:   o.Shard,
		Shards:  o.Shards,
	}
	if !o.NoBots {
		spec.Seeds = cmp.Or(o.Seeds, runner.DefaultSeeds)
	}
	spec.Routes, err = route.ReadAll(o.Routes, o.RouteAxes)
	return spec, err
}

// Run soaks a world, and writes the report, a replay of each finding, and the
// baseline that would accept them. Findings are no error: see [Result.Err].
// If ctx ends, the result is of what was played until then. If a file cannot be
// written, Run returns both the result and the error.
func Run(ctx context.Context, world *worldgen.World, o Options) (*Result, error) {
	if world == nil {
		return nil, errNoWorld
	}
	o.Dir = cmp.Or(o.Dir, job.DefaultDir)
	if err := job.Withdraw(o.Dir, o.JUnit); err != nil {
		return nil, err
	}
	spec, err := o.spec()
	if err != nil {
		return nil, err
	}
	j, err := job.New(world, spec, job.Options{
		Dir: o.Dir, Baseline: o.Baseline, JUnit: o.JUnit, Sets: o.Sets, Workers: o.Workers, Game: trial.Game(o.Game),
	})
	if err != nil {
		return nil, err
	}
	if o.Warn != nil && len(j.Warnings) > 0 {
		o.Warn(j.Warnings)
	}
	var progress trial.Progress
	if total := j.Soak.Ticks(); o.Progress != nil {
		progress = func(ticks int64) { o.Progress(ticks, total) }
	}
	outcome, err := j.Run(ctx, progress)
	if outcome.Result == nil {
		return nil, err
	}
	return newResult(outcome), err
}

// Check is [Run] for a test, which fails with the findings unless the soak passes. It logs any warnings.
// Dir is by default staffa-out/ and the test's name, so that the replays outlast the test.
func Check(t testing.TB, world *worldgen.World, o Options) {
	t.Helper()
	o.Dir = cmp.Or(o.Dir, filepath.Join(job.DefaultDir, t.Name()))
	result, err := Run(t.Context(), world, o)
	if err != nil {
		t.Error(err)
	}
	switch {
	case result == nil:
	case result.Err() != nil:
		t.Error("\n" + result.String())
	default:
		for _, warning := range result.Warnings {
			t.Logf("warning: %s: %s", warning.Kind, warning)
		}
	}
}

// Replay plays a finding's replay in a world and a game, which may have been
// mended since. It passes once no invariant breaks and no finding of that kind
// remains. A command that is now refused is an error. It writes no file.
func Replay(ctx context.Context, world *worldgen.World, path string, game Game) (*Result, error) {
	if world == nil {
		return nil, errNoWorld
	}
	replay, err := replay.OpenIn(world, path, trial.Game(game))
	if err != nil {
		return nil, err
	}
	result, err := replay.Run(ctx)
	if err != nil {
		return nil, err
	}
	return newResult(report.Outcome{Result: result}), nil
}
