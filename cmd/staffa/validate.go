package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func init() { register(newValidateCommand) }

type validation struct {
	Valid    bool                 `json:"valid"`
	Problems []components.Warning `json:"problems"`
}

func newValidateCommand(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:   "validate DIR",
		Short: "Check that a built folder is up to date and undamaged",
		Long: "Check a built folder against its sources, and each of its files against the descriptor.\n" +
			"The exit code is 1 if anything differs. Nothing is written.",
		Example: "  staffa validate built",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			problems, err := bake.Validate(cmd.Context(), args[0], app.Workers)
			if err != nil {
				return err
			}
			if len(problems) == 0 {
				return printResult(app, validation{Valid: true}, "%s is up to date and undamaged", args[0])
			}
			const shown = 20
			cli.WriteWarnings(app.Stderr, problems, shown, "validate")
			result := validation{Problems: problems}
			if err := printResult(app, result, "%s is not valid: %s", args[0], problems[0].Message); err != nil {
				return err
			}
			return cli.ErrFailed
		},
	}
}
