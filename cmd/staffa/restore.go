package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func init() { register(newRestoreCommand) }

func newRestoreCommand(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:     "restore DIR",
		Short:   "Undo a commit: put the source level back, to the byte",
		Example: "  staffa restore built",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			swap, err := bake.Restore(cmd.Context(), args[0])
			switch {
			case err != nil:
				return err
			case !swap.Changed:
				return printResult(app, swap, "%s is not committed, so there is nothing to restore", args[0])
			case swap.Backup != "":
				return printResult(app, swap, "%s is restored; the edits made since the commit are in %s",
					swap.Level, swap.Backup)
			}
			return printResult(app, swap, "%s is restored", swap.Level)
		},
	}
}
