// Staffa tests, bakes and shows streamed game worlds. Run "staffa help" for its commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

var commands []cli.NewCommand

// register adds a command. Each command's file calls it from init.
func register(command cli.NewCommand) { commands = append(commands, command) }

func main() {
	root := &cobra.Command{
		Use:   "staffa",
		Short: "Test, bake and show streamed game worlds",
		Long: `Staffa tests, bakes and shows streamed game worlds, with no engine.

WORLD is a world file (.yaml, .yml, .json), a level (.glb, .gltf) or a built
folder. Left out, it is staffa.yaml in the working folder, or else the built-in demo.

Exit codes: 0 clean; 1 findings, a failed expect, or out of date; 2 bad input
or usage; 3 a broken invariant or internal error; 130 interrupted.`,
		Example: `  staffa soak                  # the demo
  staffa soak tower.glb        # where does a player fall through?
  staffa init tower.glb        # a world file to edit`,
	}
	os.Exit(cli.Main(root, commands...))
}
