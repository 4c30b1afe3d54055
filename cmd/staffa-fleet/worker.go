package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/job"
)

type workerFlags struct {
	fleet fleetFlags
	store storeFlag
	cache string
}

func newWorkerCommand(app *cli.App) *cobra.Command {
	var flags workerFlags
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do campaigns' pieces until interrupted",
		Long: `Worker does one piece on each of its --workers threads. Run one on each machine.
It needs Temporal and the store, and no copy of any world. It refuses campaigns
from another version of Staffa. An interrupt hands its pieces back.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd.Context(), app) },
	}
	flags.fleet.add(cmd)
	flags.store.add(cmd)
	cmd.Flags().StringVar(&flags.cache, "cache", os.TempDir(),
		"keep worlds being opened, and pieces being written, in `DIR`")
	return cmd
}

func (f *workerFlags) serve(ctx context.Context, app *cli.App) error {
	if err := os.MkdirAll(f.cache, 0o700); err != nil {
		return fmt.Errorf("--cache: %w", err)
	}
	objects, err := f.store.open(ctx, f.cache)
	if err != nil {
		return err
	}
	defer func() { _ = objects.Close() }()
	if err := objects.Check(ctx); err != nil {
		return err
	}
	fleet, err := f.fleet.dial(ctx, newLogger(app, slog.LevelWarn))
	if err != nil {
		return err
	}
	defer fleet.Client.Close()
	return fleet.Serve(
		ctx, &job.Work{Store: objects, Scratch: f.cache, Threads: app.Workers}, app.Workers,
		newLogger(app, slog.LevelInfo),
	)
}

func newLogger(app *cli.App, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if app.JSON {
		return slog.New(slog.NewJSONHandler(app.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(app.Stderr, options))
}
