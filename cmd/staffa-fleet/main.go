// Staffa-fleet runs soaks and scatters on many machines, through Temporal. Run "staffa-fleet help" for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

func main() {
	root := &cobra.Command{
		Use:   "staffa-fleet",
		Short: "Run soaks and scatters on many machines",
		Long: `Staffa-fleet cuts a soak or a scatter into pieces, runs them on workers through
Temporal, and gives the result that staffa gives on one machine.

Exit codes: 0 clean; 1 findings; 2 bad input or usage, or no server or worker;
3 a broken invariant or internal error; 130 interrupted or cancelled.`,
		Example: `  temporal server start-dev
  staffa-fleet worker
  staffa-fleet soak --seeds 1000`,
	}
	os.Exit(cli.Main(
		root, newWorkerCommand, newSoakCommand, newScatterCommand, newStatusCommand, newCancelCommand, newCleanCommand,
	))
}
