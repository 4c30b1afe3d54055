// Package job takes a soak from its inputs to its files. The staffa command and package props/soak
// each make a job and run it here; the fleet plays one on many machines, and finishes it here.
package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/props/soak/baseline"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/report"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

// DefaultDir is where a soak writes unless it is told otherwise.
const DefaultDir = "staffa-out"

const baselineName = "baseline.json"

// Options say where a job's files are. Baseline and JUnit may be empty.
type Options struct {
	Dir, Baseline, JUnit string
	Sets                 []string
	Workers              int
	Game                 trial.Game
}

// Job is a soak that is ready to run.
type Job struct {
	World    *worldgen.World
	Spec     runner.Spec
	Soak     *runner.Soak
	Warnings []components.Warning

	started time.Time
	junit   string
	options runner.FinishOptions
}

// New checks every input. It makes the output folders now, so that a long soak cannot be lost for want of one.
func New(world *worldgen.World, spec runner.Spec, o Options) (*Job, error) {
	if world.Config.FS == nil {
		if err := bake.CheckFresh(context.Background(), world.Config.Source, o.Workers); err != nil {
			return nil, err
		}
	}
	plain, err := runner.New(world, spec)
	if err != nil {
		return nil, err
	}
	ofGame, err := plain.Of(o.Game)
	if err != nil {
		return nil, err
	}
	j := &Job{
		World:   world,
		Spec:    spec,
		Soak:    ofGame,
		started: time.Now(),
		junit:   o.JUnit,
		options: runner.FinishOptions{Dir: o.Dir, Sets: o.Sets, Workers: o.Workers},
	}
	if o.Baseline != "" {
		j.options.Baseline, err = baseline.Read(o.Baseline)
		if err != nil {
			return nil, err
		}
	}
	if err := checkAxes(world, spec.Routes); err != nil {
		return nil, err
	}
	if err := makeFolders(o.Dir, filepath.Dir(o.JUnit)); err != nil {
		return nil, err
	}
	j.Warnings = append(j.Warnings, j.options.Baseline.Warnings(world)...)
	for i := range spec.Routes {
		if warning, ok := spec.Routes[i].Misfit(world); ok {
			j.Warnings = append(j.Warnings, warning)
		}
	}
	j.options.Warnings = j.Warnings
	return j, nil
}

// RecordingOptions say how a recording is played.
type RecordingOptions struct {
	Dir      string
	Workers  int
	Coverage bool // Measures the floor that its pawns visited.
}

// OfRecording plays a game's recording, and finishes it as a soak.
func OfRecording(ctx context.Context, recording *replay.Replay, o RecordingOptions) (report.Outcome, error) {
	if err := errors.Join(Withdraw(o.Dir, ""), makeFolders(o.Dir)); err != nil {
		return report.Outcome{}, err
	}
	played, seen, err := runner.OfRecording(ctx, recording, o.Coverage, o.Workers)
	if err != nil {
		return report.Outcome{}, err
	}
	j := &Job{
		World:   recording.World,
		Soak:    played,
		options: runner.FinishOptions{Dir: o.Dir, Sets: recording.Sets(), Workers: o.Workers},
	}
	outcome, err := j.Finish(ctx, seen)
	outcome.WorldChanged = recording.WorldChanged
	return outcome, err
}

func makeFolders(dirs ...string) error {
	for _, dir := range dirs {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return fmt.Errorf("cannot make the folder %q: %w; choose another", dir, errors.Unwrap(err))
		}
	}
	return nil
}

// Run plays the whole soak on this machine, and finishes it. Progress may be nil.
// If ctx ends, the outcome is of what was played until then. It has no Result if play failed.
func (j *Job) Run(ctx context.Context, progress trial.Progress) (report.Outcome, error) {
	seen, err := j.Soak.Run(ctx, j.Soak.Whole(), j.options.Workers, progress)
	if err != nil && ctx.Err() == nil {
		return report.Outcome{}, finding.Bug{Err: err}
	}
	return j.Finish(ctx, seen)
}

// Finish shrinks the findings and writes every file, even if ctx has ended. There is a result even with an error.
func (j *Job) Finish(ctx context.Context, seen finding.Partial) (report.Outcome, error) {
	result, err := j.Soak.Finish(ctx, seen, j.options)
	return report.Outcome{Result: result}, errors.Join(err, j.write(result))
}

func (j *Job) write(result *finding.Result) error {
	path, err := filepath.Abs(filepath.Join(j.options.Dir, reportName))
	if err == nil {
		err = atomicfile.Write(path, func(w io.Writer) error { return report.HTML(w, j.World, result, time.Now()) })
	}
	if err == nil {
		result.Report = path
	}
	// The baseline in use is never replaced, or a new finding would accept itself.
	if !result.Interrupted && !result.Chaos &&
		j.options.Baseline.Path() != filepath.Join(filepath.Dir(path), baselineName) {
		err = errors.Join(err, baseline.Write(filepath.Join(j.options.Dir, baselineName), result))
	}
	if j.junit != "" {
		err = errors.Join(err, atomicfile.Write(j.junit, func(w io.Writer) error {
			return report.JUnit(w, result, time.Since(j.started))
		}))
	}
	return err
}
