package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func init() { register(newCommitCommand) }

func newCommitCommand(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:   "commit DIR",
		Short: "Replace the source level by its persistent rest, after a backup",
		Long: `Replace the level that DIR was built from by what never streams, so that an engine
can load it beside the cells. The level is first copied to LEVEL.staffa-backup.
Until staffa restore, DIR cannot be built again or cleaned.`,
		Example: "  staffa commit built",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			swap, err := bake.Commit(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			app.Warn(swap.Warnings)
			if !swap.Changed {
				return printResult(app, swap, "%s is committed already; its backup is %s", swap.Level, swap.Backup)
			}
			return printResult(app, swap, "%s now holds only its persistent rest; its backup is %s",
				swap.Level, swap.Backup)
		},
	}
}
