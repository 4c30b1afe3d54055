package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

func init() { register(newDiffCommand) }

func newDiffCommand(app *cli.App) *cobra.Command {
	var flags cli.DiffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW --area X0,Y0,X1,Y1",
		Short: "Show what a change to a world file did to its hex layers",
		Long: `Diff evaluates two worlds over an area, and counts each layer's instances that
are the same, added, removed or changed. It exits 1 if any differ. --set and
--seed apply to both.`,
		Example: `  git show main:forest.yaml > old.yaml
  staffa diff old.yaml forest.yaml --area 0,0,500,500 --preview changes.png`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.Run(cmd.Context(), app, args[0], args[1]) },
	}
	flags.Add(cmd)
	return cmd
}
