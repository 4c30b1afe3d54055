package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen"
)

func init() { register(newAnalyzeCommand) }

func newAnalyzeCommand(app *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:     "analyze [WORLD]",
		Aliases: []string{"analyse"},
		Short:   "Count a level's actors, triangles and cells, and warn of what streams badly",
		Long: `Cut a level into cells and report what they hold. Nothing is written.
With --json the report lists every cell and every warning.`,
		Example: `  staffa analyze tower.glb
  staffa analyze tower.glb --set partition.cell_height=10 --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			defer addHeadroom()()
			world, err := app.Open(cmd.Context(), cli.WorldArg(args), worldgen.Options{
				SkipProxies: true, SkipFloors: true,
			})
			if err != nil {
				return err
			}
			if app.JSON {
				return app.PrintJSON(world.Analyze())
			}
			_, err = fmt.Fprintln(app.Stdout, world.Analyze())
			return err
		},
	}
}
