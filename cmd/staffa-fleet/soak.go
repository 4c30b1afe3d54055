package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/job"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

func newSoakCommand(app *cli.App) *cobra.Command {
	var (
		flags      cli.SoakFlags
		fleet      launchFlags
		pieceSeeds int64
	)
	cmd := &cobra.Command{
		Use:   "soak [WORLD]",
		Short: "Soak a world on the fleet",
		Long: `Soak plays what staffa soak plays, on the workers. It then shrinks the findings,
and writes the report and the replays, on this machine.` + attachHelp,
		Example: `  staffa-fleet soak tower.glb --seeds 100000 --junit soak.xml`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			local, err := flags.Open(ctx, app, args)
			if err != nil {
				return err
			}
			pieces, err := job.NewSoak(local.Spec, pieceSeeds)
			if err != nil {
				return err
			}
			finish := func(objects *store.Store, result store.Ref) error {
				partial, err := job.SoakResult(ctx, objects, result)
				if err != nil {
					return err
				}
				return app.Verdict(local.Finish(ctx, partial))
			}
			return fleet.run(ctx, app, launch{"soak", pieces, local.World, finish})
		},
	}
	flags.Add(cmd)
	fleet.add(cmd)
	cmd.Flags().Int64Var(&pieceSeeds, "piece-seeds", 0, "put at most `N` seeds in a piece (default: by --duration)")
	return cmd
}
