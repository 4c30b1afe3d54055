// Package cli is what the staffa and staffa-fleet commands share: common flags,
// opening the world, printing, progress and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/internal/output"
)

const maxWorkers = 1024

// Flags are the flags that every command takes.
type Flags struct {
	Sets    []string
	Seed    *int64 // Nil unless given.
	Workers int    // At least 1 once a command runs.
	JSON    bool
	Profile string
}

// Overrides returns --set and --seed as KEY=VALUE, for the world file.
func (f *Flags) Overrides() []string {
	if f.Seed == nil {
		return f.Sets
	}
	return append(slices.Clone(f.Sets), "seed="+strconv.FormatInt(*f.Seed, 10))
}

// App is one run of a program. Its flags are set by the time a command runs.
type App struct {
	Flags
	Stdin  io.Reader
	Stdout io.Writer // Results.
	Stderr io.Writer // Progress and warnings.

	interrupts interrupts
	profile    profile
}

// NewCommand makes one subcommand. Its RunE gets cmd.Context(), which an
// interrupt cancels, and returns an error that [ExitCode] understands.
type NewCommand func(*App) *cobra.Command

// Main runs root with its subcommands on the process's arguments, and returns the exit code.
func Main(root *cobra.Command, commands ...NewCommand) int {
	app := &App{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	return app.Run(root, os.Args[1:], commands...)
}

func (a *App) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.Sets, "set", nil, "change a key of the world file, as `KEY=VALUE` (repeatable)")
	flags.Func("seed", "use `N` as the world's seed", func(value string) error {
		seed, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			return errors.New("give a whole number, such as 7")
		}
		a.Seed = &seed
		return nil
	})
	flags.IntVar(&a.Workers, "workers", 0, "work on `N` threads; results are the same (default: one a core)")
	flags.BoolVar(&a.JSON, "json", false, "print the result as JSON")
	flags.StringVar(&a.Profile, "profile", "", "write a CPU profile for go tool pprof to `FILE`")
}

func (f *Flags) settleWorkers() error {
	if f.Workers < 0 || f.Workers > maxWorkers {
		return fmt.Errorf("--workers is %d; set it between 1 and %d, or leave it out for one a core",
			f.Workers, maxWorkers)
	}
	if f.Workers == 0 {
		f.Workers = runtime.GOMAXPROCS(0)
	}
	return nil
}

// PrintJSON writes a result to standard output as one line, with nil lists as [].
func (a *App) PrintJSON(result any) error { return output.WriteJSON(a.Stdout, result) }
