package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/job"
	"github.com/staffa-sim/staffa/props/soak/report"
	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
)

// SoakFlags are the flags of a soak, here or on a fleet.
type SoakFlags struct {
	options job.Options
	spec    runner.Spec
	noSweep bool
	routes  []string
	axes    string
}

// Add gives a command the flags.
func (f *SoakFlags) Add(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVar(&f.spec.Seeds, "seeds", runner.DefaultSeeds, "play `N` seeds, counting up from the world's")
	AddDurationFlag(command, &f.spec.Seconds)
	flags.IntVar(&f.spec.Pawns, "pawns", 0, "let each seed play up to `N` pawns at once (default 1, or 4 with --chaos)")
	flags.BoolVar(&f.noSweep, "no-sweep", false, "leave out the test falls onto cells that are not proved")
	flags.StringArrayVar(&f.routes, "route", nil, "also follow the times and positions in `CSV` (repeatable)")
	flags.StringVar(&f.axes, "route-axes", "",
		"the `ENGINE` whose axes and unit the routes use: "+strings.Join(route.Engines(), ", ")+" (default staffa)")
	flags.BoolVar(&f.spec.Chaos, "chaos", false, "let each seed pick hostile settings and faults; only invariants count")
	flags.Func("shard", "play only part `I/N` of the soak, such as 1/4", f.setShard)
	flags.StringVar(&f.options.Baseline, "baseline", "", "accept the known findings in `FILE`")
	flags.StringVarP(&f.options.Dir, "output", "o", job.DefaultDir, "write report.html and replays into `DIR`")
	flags.StringVar(&f.options.JUnit, "junit", "", "write JUnit XML to `FILE`")
}

// AddDurationFlag gives a command --duration, in seconds.
func AddDurationFlag(command *cobra.Command, seconds *float64) {
	*seconds = runner.DefaultDuration.Seconds()
	command.Flags().Func("duration", "play each seed for this simulated `TIME`, such as 90s or 24h (default 10m)",
		func(value string) (err error) {
			*seconds, err = strconv.ParseFloat(value, 64)
			if err == nil {
				return nil
			}
			duration, err := text.ParseDuration(value)
			if err != nil {
				return errors.New("give a time such as 90s, 10m or 24h")
			}
			*seconds = duration.Seconds()
			return nil
		})
}

func (f *SoakFlags) setShard(value string) error {
	index, total, _ := strings.Cut(value, "/")
	var badIndex, badTotal error
	f.spec.Shard, badIndex = strconv.Atoi(index)
	f.spec.Shards, badTotal = strconv.Atoi(total)
	if badIndex != nil || badTotal != nil || f.spec.Shards < 1 {
		return errors.New("give a part and the number of parts, from 1/4 to 4/4 say")
	}
	return nil
}

// check finds what is wrong with the flags alone, before the world takes time to open.
func (f *SoakFlags) check() error {
	counted := f.spec
	counted.Routes = make([]route.Route, len(f.routes))
	_, badAxes := route.ReadAll(nil, f.axes)
	return cmp.Or(job.Withdraw(f.options.Dir, f.options.JUnit), badAxes, counted.Validate())
}

// Open makes the job that the flags ask for, of the WORLD among args.
func (f *SoakFlags) Open(ctx context.Context, app *App, args []string) (*job.Job, error) {
	f.spec.Sweep = !f.noSweep
	if err := f.check(); err != nil {
		return nil, err
	}
	world, err := app.Open(ctx, WorldArg(args), worldgen.Options{SkipProxyParts: true})
	if err != nil {
		return nil, err
	}
	// The soak needs these sizes, and here an interrupt can end the work on them.
	if _, err := world.MostFetched(ctx); err != nil {
		return nil, err
	}
	f.spec.Routes, err = route.ReadAll(f.routes, f.axes)
	if err != nil {
		return nil, err
	}
	f.options.Sets = app.Overrides()
	f.options.Workers = app.Workers
	j, err := job.New(world, f.spec, f.options)
	if err != nil {
		return nil, err
	}
	app.Warn(j.Warnings)
	return j, nil
}

// Run plays the whole soak on this machine, prints the verdict, and returns the error to exit with.
func (f *SoakFlags) Run(ctx context.Context, app *App, args []string) error {
	j, err := f.Open(ctx, app, args)
	if err != nil {
		return err
	}
	// The bar starts with the first tick, so that making the walk graph does not count in its pace.
	var bar Progress
	var started sync.Once
	outcome, err := j.Run(ctx, func(ticks int64) {
		started.Do(func() { bar = app.Progress("soak", j.Soak.Ticks()) })
		bar.Add(ticks)
	})
	bar.Close()
	if outcome.Result == nil {
		return err
	}
	return app.Verdict(outcome, err)
}

// Verdict prints an outcome, and returns the error to exit with. Unwritten is why a file is missing, if one is.
func (a *App) Verdict(outcome report.Outcome, unwritten error) error {
	if !a.JSON {
		fmt.Fprint(a.Stdout, outcome)
	} else if err := a.PrintJSON(outcome); err != nil {
		return err
	}
	switch err := outcome.Err(); {
	case unwritten != nil && ExitCode(err) != ExitInternal:
		return unwritten
	case errors.Is(err, finding.ErrFindings):
		return ErrFailed
	default:
		return err
	}
}
