package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/job"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/report"
)

func init() { register(newReplayCommand) }

func newReplayCommand(app *cli.App) *cobra.Command {
	var world string
	var recording job.RecordingOptions
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Run a soak's replay or a game's recording, and find its faults",
		Long: `Replay opens the world that a soak played, with the same --set, and runs the
script of one finding. It exits as the soak did while a finding of that kind
remains, and 0 once it is cured. It warns if the world has changed since.

Given a game's recording, it plays that with every check, and then does as soak
does: it shrinks each finding to a short replay, and writes a report.`,
		Example: `  staffa replay staffa-out/fall-through-fall.replay
  staffa replay staffa-out/fall-through-fall.replay --set streaming.preload.below=4`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			opened, err := replay.Open(command.Context(), args[0], replay.Options{
				Workers: app.Workers, World: world, Sets: app.Overrides(), Interpreter: console.Interpreter,
			})
			if err != nil {
				return err
			}
			warnIfWorldChanged(app, opened)
			if opened.Recorded() {
				recording.Workers = app.Workers
				outcome, err := job.OfRecording(command.Context(), opened, recording)
				if outcome.Result == nil {
					return err
				}
				return app.Verdict(outcome, err)
			}
			result, err := opened.Run(command.Context())
			if err != nil {
				return err
			}
			return app.Verdict(report.Outcome{Result: result}, nil)
		},
	}
	command.Flags().StringVar(&world, "world", "", "open `WORLD` instead of the one that the replay names")
	command.Flags().StringVarP(&recording.Dir, "output", "o", job.DefaultDir,
		"for a recording, write report.html and replays into `DIR`")
	command.Flags().BoolVar(&recording.Coverage, "coverage", false,
		"for a recording, also measure the floor that it visited, which takes longer")
	return command
}

func warnIfWorldChanged(app *cli.App, opened *replay.Replay) {
	if opened.WorldChanged {
		app.Warn([]components.Warning{{
			Kind: "world-changed",
			Message: "the world has changed since this replay was written, so it may take another course; " +
				"soak again to be sure",
		}})
	}
}
