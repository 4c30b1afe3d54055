package main

import (
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

func init() { register(newSoakCommand) }

func newSoakCommand(app *cli.App) *cobra.Command {
	var flags cli.SoakFlags
	command := &cobra.Command{
		Use:   "soak [WORLD]",
		Short: "Find where a player falls through a floor that has not loaded",
		Long: `Soak proves that no player can meet a floor, wall or ceiling before it has
loaded. Where the proof does not hold, it looks for a real fall. Bots also play
the level, and try to reach its goals. Each finding comes with a cure and a
replay, in the terminal and in report.html.

It exits 0 on a pass, 1 with findings, and 3 if an invariant of the kernel broke.`,
		Example: `  staffa soak tower.glb
  staffa soak tower.glb --set disk.latency=0.5 --seeds 100
  staffa soak world.yaml --route run.csv --route-axes unreal
  staffa soak world.yaml --baseline known.json --junit soak.xml --shard 1/4`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.Run(command.Context(), app, args)
		},
	}
	flags.Add(command)
	return command
}
