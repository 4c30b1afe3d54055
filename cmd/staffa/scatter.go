package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func init() { register(newScatterCommand) }

func newScatterCommand(app *cli.App) *cobra.Command {
	var flags cli.ScatterFlags
	cmd := &cobra.Command{
		Use:   "scatter [WORLD] --area X0,Y0,X1,Y1 -o PATH",
		Short: "Export the hex layers over an area, for an engine",
		Long: `Scatter evaluates every tile whose centre is in [X0, X1) × [Y0, Y1), writes the
instances, and counts what each filter refused. The same world and area always
give the same bytes, and areas that share an edge fit without a gap or a double.`,
		Example: `  staffa scatter --area -200,-200,200,200 --preview demo.png
  staffa scatter forest.yaml --area 0,0,2000,2000 -o forest.glb
  staffa scatter forest.yaml --area 0,0,2000,2000 --format unreal -o forest.csv`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			job, err := flags.Open(cmd.Context(), app, args)
			if err != nil {
				return err
			}
			return job.Finish(app, func(out scatter.Output, o scatter.Options) (*scatter.Report, error) {
				return job.Export.Write(cmd.Context(), out, o)
			})
		},
	}
	flags.Add(cmd)
	return cmd
}
