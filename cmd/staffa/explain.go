package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func init() { register(newExplainCommand) }

func newExplainCommand(app *cli.App) *cobra.Command {
	var at string
	cmd := &cobra.Command{
		Use:     "explain [WORLD] --at X,Y",
		Short:   "Say why each layer did or did not place a mesh at a point",
		Example: "  staffa explain forest.yaml --at 120,-35",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var point [2]float64
			if err := cli.ParseMetres("--at", "X,Y", at, point[:]); err != nil {
				return err
			}
			world, err := app.Open(cmd.Context(), cli.WorldArg(args), cli.ScatterWorld)
			if err != nil {
				return err
			}
			answer, err := scatter.Explain(world, geom.Vec2{X: point[0], Y: point[1]})
			if err != nil {
				return err
			}
			if app.JSON {
				return app.PrintJSON(answer)
			}
			_, err = io.WriteString(app.Stdout, answer.String())
			return err
		},
	}
	cmd.Flags().StringVar(&at, "at", "", "the point `X,Y`, in metres")
	return cmd
}
