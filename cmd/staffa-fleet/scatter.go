package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/job"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func newScatterCommand(app *cli.App) *cobra.Command {
	var (
		flags      cli.ScatterFlags
		fleet      launchFlags
		pieceTiles int64
	)
	cmd := &cobra.Command{
		Use:   "scatter [WORLD] --area X0,Y0,X1,Y1 -o PATH",
		Short: "Export the hex layers over an area, on the fleet",
		Long: `Scatter evaluates the tiles on the workers, and joins their pieces on this
machine into the bytes that staffa scatter writes.` + attachHelp,
		Example: `  staffa-fleet scatter continent.yaml --area 0,0,100000,100000 -o trees.csv`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			local, err := flags.Open(ctx, app, args)
			if err != nil {
				return err
			}
			pieces, err := job.NewScatter(local.Spec, local.Export.Tiles(), pieceTiles)
			if err != nil {
				return err
			}
			finish := func(objects *store.Store, result store.Ref) error {
				return local.Finish(app, func(out scatter.Output, o scatter.Options) (*scatter.Report, error) {
					return job.Join(ctx, objects, result, local.Export, out, o)
				})
			}
			return fleet.run(ctx, app, launch{"scatter", pieces, local.World, finish})
		},
	}
	flags.Add(cmd)
	fleet.add(cmd)
	cmd.Flags().Int64Var(&pieceTiles, "piece-tiles", 0, "put about `N` tiles in a piece (default: by the area)")
	return cmd
}
