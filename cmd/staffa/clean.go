package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func init() { register(newCleanCommand) }

func newCleanCommand(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:     "clean DIR",
		Short:   "Remove what a build wrote, and nothing else",
		Example: "  staffa clean built",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			removed, err := bake.Clean(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return printResult(app, map[string]int{"removed": removed}, "%s: removed %d files", args[0], removed)
		},
	}
}
