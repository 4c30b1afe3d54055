package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// forgottenAfter spares a campaign that runs on another server.
const forgottenAfter = 24 * time.Hour

type cleanFlags struct {
	fleet      fleetFlags
	store      storeFlag
	unfinished bool
}

func newCleanCommand(app *cli.App) *cobra.Command {
	var flags cleanFlags
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove finished campaigns from the store",
		Long: `Clean removes the worlds and results of campaigns that are done, or that the
server has forgotten. It leaves whatever another campaign uses.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.clean(cmd.Context(), app) },
	}
	flags.fleet.add(cmd)
	flags.store.add(cmd)
	cmd.Flags().BoolVar(&flags.unfinished, "unfinished", false,
		"also remove failed and cancelled campaigns, which can then not resume")
	return cmd
}

func (f *cleanFlags) clean(ctx context.Context, app *cli.App) error {
	fleet, err := f.fleet.dial(ctx, silent)
	if err != nil {
		return err
	}
	defer fleet.Client.Close()
	objects, err := f.store.open(ctx, "")
	if err != nil {
		return err
	}
	defer func() { _ = objects.Close() }()
	release, err := objects.Hold(ctx, store.Cleaning, func() {
		fmt.Fprintln(app.Stderr, "Waiting for a campaign to start, or for its result to be fetched.")
	})
	if err != nil {
		return err
	}
	defer release()
	cleaned, err := objects.Clean(ctx, func(l *store.Ledger) (bool, error) { return f.finished(ctx, fleet, l) })
	if err != nil {
		return err
	}
	if app.JSON {
		return app.PrintJSON(cleaned)
	}
	_, err = fmt.Fprintf(app.Stdout, "Cleaned %s. Campaigns: %d. Objects: %d, of %s.\n",
		objects, len(cleaned.Campaigns), cleaned.Objects, humanize.Bytes(uint64(cleaned.Bytes)))
	return err
}

func (f *cleanFlags) finished(ctx context.Context, fleet *campaign.Fleet, l *store.Ledger) (bool, error) {
	known := false
	for _, id := range l.Campaigns {
		state, err := fleet.StateOf(ctx, id)
		switch {
		case errors.Is(err, campaign.ErrUnknown):
		case err != nil, state == campaign.Running, state != campaign.Done && !f.unfinished:
			return false, err
		default:
			known = true
		}
	}
	return known || time.Since(l.Written) > forgottenAfter, nil
}
