package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/tune"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
)

func init() { register(newTuneCommand) }

// logEvery is how often a log, which shows no bar, hears of progress.
const logEvery = 10 * time.Second

func newTuneCommand(app *cli.App) *cobra.Command {
	var out string
	var options tune.Options
	command := &cobra.Command{
		Use:   "tune [WORLD]",
		Short: "Find the cheapest streaming settings that are safe",
		Long: `Tune searches cell size, bands, prediction and request budgets for the lowest
peak memory with which the proof holds, plays its answer, and writes a world
file with it. It keeps the proxies' reach in metres, both hystereses, Full of at
least 1, cells of at least 2 m and a proved margin of at least 0.1 s.

It exits 1, and writes nothing, if nothing is safe.`,
		Example: `  staffa tune tower.glb -o tower.yaml
  staffa tune world.yaml --set disk.latency=0.3 -o console.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(out))) {
				return fmt.Errorf("-o is %q, but tune writes YAML; give a name that ends in .yaml", out)
			}
			world, err := app.Open(command.Context(), cli.WorldArg(args), worldgen.Options{})
			if err != nil {
				return err
			}
			if len(world.Level.Cells) == 0 {
				return errors.New("the world has no level that streams, so there is nothing to tune; give it a level.file")
			}
			const steps = 100
			bar := app.Progress("tune", steps)
			logged := time.Now()
			options.Workers = app.Workers
			options.Progress = func(share float64, candidates int) {
				bar.Set(int64(share * steps))
				if !cli.IsTerminal(app.Stderr) && time.Since(logged) > logEvery {
					fmt.Fprintf(app.Stderr, "tune: about %.0f%% done, after %d candidates\n", 100*share, candidates)
					logged = time.Now()
				}
			}
			result, err := tune.Run(command.Context(), world, options)
			bar.Close()
			if result == nil {
				return err
			}
			return cmp.Or(finishTune(app, result, out), err)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&out, "out", "o", "staffa-tuned.yaml", "write the world file to `FILE`")
	flags.IntVar(&options.Seeds, "seeds", runner.DefaultSeeds, "play the answer on `N` seeds")
	flags.IntVar(&options.Pawns, "pawns", 0, "let each seed play up to `N` pawns at once (default 1)")
	cli.AddDurationFlag(command, &options.Seconds)
	return command
}

// finishTune prints the result even if the file cannot be written, so that the search is not lost.
func finishTune(app *cli.App, result *tune.Result, out string) error {
	answer := struct {
		*tune.Result
		tune.Written
		File string `json:"file"`
	}{Result: result}
	outcome := cli.ErrFailed
	if result.Safe || result.Interrupted {
		answer.Written, outcome = tune.Write(result.Config, out)
	}
	if outcome == nil {
		answer.File = out
	}
	if app.JSON {
		return errors.Join(app.PrintJSON(answer), outcome)
	}
	result.Text(app.Stdout)
	if outcome != nil {
		return outcome
	}
	note := ""
	switch {
	case answer.Backup != "":
		note = ", and kept what was there as " + answer.Backup
	case answer.Edited && len(app.Overrides()) > 0:
		note = ", changing only the cell size and streaming; give any other --set again when you use it"
	case answer.Edited:
		note = ", changing only the tuned keys"
	}
	fmt.Fprintln(app.Stdout, text.Printable("Wrote "+out+note))
	return nil
}
