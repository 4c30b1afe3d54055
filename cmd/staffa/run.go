package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/worldgen"
)

func init() { register(newRunCommand) }

func newRunCommand(app *cli.App) *cobra.Command {
	var script string
	command := &cobra.Command{
		Use:   "run [WORLD]",
		Short: "Drive a world from a script, standard input or a console",
		Long: `Run starts a world at tick 0 and carries out console commands, one a line.
A script stops at its first mistake (exit 2) or failed expect (exit 1).
In a terminal it is a console with history and completion; type help there.`,
		Example: `  staffa run                                  # a console on the demo
  staffa run world.yaml --script reset.txt    # a scenario as a test
  echo help | staffa run                      # the commands`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runConsole(command.Context(), app, cli.WorldArg(args), script)
		},
	}
	command.Flags().StringVar(&script, "script", "", "read commands from `FILE` (default: standard input)")
	return command
}

func runConsole(ctx context.Context, app *cli.App, worldPath, scriptPath string) error {
	name := "stdin"
	script := app.Stdin
	if scriptPath != "" && scriptPath != "-" {
		file, err := openScript(scriptPath)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		name = scriptPath
		script = file
	}
	r, err := newConsoleRun(ctx, app, worldPath)
	if err != nil {
		return err
	}
	defer r.session.Close()
	if scriptPath == "" && cli.IsTerminal(app.Stdin) && cli.IsTerminal(app.Stdout) {
		err = r.interact(ctx)
	} else {
		err = r.session.Run(ctx, name, script, r.show)
	}
	if err != nil {
		return err
	}
	return r.checker.Sweep()
}

func openScript(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, text.CannotRead(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; give --script a file", path)
	case info.Mode().IsRegular() && info.Size() == 0:
		return nil, fmt.Errorf("%s is empty, so this run would check nothing; give --script a file of commands", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, text.CannotRead(path, err)
	}
	return file, nil
}

// consoleRun is a session whose invariants are checked each tick.
type consoleRun struct {
	app       *cli.App
	session   *console.Session
	checker   *props.Checker
	shownTick int64 // Of the last overlay.
}

func newConsoleRun(ctx context.Context, app *cli.App, worldPath string) (*consoleRun, error) {
	world, err := app.OpenAsBuilt(ctx, worldPath, worldgen.Options{})
	if err != nil {
		return nil, err
	}
	r := &consoleRun{app: app}
	r.session, err = console.New(world, console.Options{
		Workers: app.Workers, Sets: app.Overrides(), Warn: app.Warn,
		AfterStep: func() error { return r.checker.Tick() },
	})
	if err != nil {
		return nil, err
	}
	r.checker = props.NewChecker(r.session.Kernel())
	return r, nil
}

func (r *consoleRun) show(answer console.Answer) error {
	if tick := r.session.Kernel().Tick(); r.session.Debug().Overlay && tick != r.shownTick {
		r.shownTick = tick
		fmt.Fprintln(r.app.Stderr, r.session.Overlay())
	}
	switch {
	case answer == nil:
		return nil
	case r.app.JSON:
		return r.app.PrintJSON(answer)
	}
	_, err := fmt.Fprintln(r.app.Stdout, answer)
	return err
}
