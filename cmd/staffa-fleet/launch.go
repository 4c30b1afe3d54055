package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/job"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
)

const lookEvery = 2 * time.Second

const attachHelp = `

The campaign outlives this command. Run the same command again to attach to it,
or to fetch its result once it is done.`

// launchFlags are what soak and scatter have beyond the local commands' flags.
type launchFlags struct {
	fleet               fleetFlags
	store               storeFlag
	id                  string
	again, detach       bool
	patience, heartbeat time.Duration
}

func (f *launchFlags) add(cmd *cobra.Command) {
	f.fleet.add(cmd)
	f.store.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.id, "id", "", "call the campaign `NAME` (default: from the world, the flags and the version)")
	flags.BoolVar(&f.again, "again", false, "start afresh, even if the campaign is running or done")
	flags.BoolVar(&f.detach, "detach", false, "print the campaign's id, and leave it running")
	flags.DurationVar(&f.patience, "patience", 10*time.Minute,
		"stop waiting after `TIME` with no server or no worker; 0 never does")
	flags.DurationVar(&f.heartbeat, "heartbeat", 30*time.Second,
		"give a worker's pieces to others after `TIME` of silence")
}

func (f *launchFlags) check() error {
	switch {
	case f.heartbeat < campaign.MinHeartbeat || f.heartbeat > time.Hour:
		return fmt.Errorf("--heartbeat is %s; set it between %s and 1h", f.heartbeat, campaign.MinHeartbeat)
	case f.patience < 0:
		return fmt.Errorf("--patience is %s; give a time such as 10m, or 0 to wait for ever", f.patience)
	case f.id != "":
		return checkName("--id", f.id)
	}
	return nil
}

// launch is one campaign, from the client's side.
type launch struct {
	kind  string
	job   job.Job
	world *worldgen.World
	// finish does with the merged result what the local command does.
	finish func(objects *store.Store, result store.Ref) error
}

func (f *launchFlags) run(ctx context.Context, app *cli.App, l launch) error {
	if err := f.check(); err != nil {
		return err
	}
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
	run, err := f.start(ctx, app, fleet, objects, l)
	if err != nil {
		return err
	}
	if f.detach {
		return printID(app, run.ID)
	}
	result, err := f.wait(ctx, app, fleet, run, l.kind)
	if err != nil {
		return err
	}
	release, err := holdAgainstClean(ctx, app, objects)
	if err != nil {
		return err
	}
	defer release()
	return l.finish(objects, result)
}

// holdAgainstClean covers the times in which a campaign needs its objects and the server does not call it running.
func holdAgainstClean(ctx context.Context, app *cli.App, objects *store.Store) (release func(), err error) {
	return objects.Hold(ctx, store.Using, func() { fmt.Fprintln(app.Stderr, "Waiting for a clean of the store to end.") })
}

func (f *launchFlags) start(
	ctx context.Context, app *cli.App, fleet *campaign.Fleet, objects *store.Store, l launch,
) (campaign.Run, error) {
	release, err := holdAgainstClean(ctx, app, objects)
	if err != nil {
		return campaign.Run{}, err
	}
	defer release()
	objects.Rewrite = f.again
	sent, err := l.job.Send(ctx, objects, l.world, fleet.Version, fleet.Queue)
	if err != nil {
		return campaign.Run{}, err
	}
	sent.Campaign = cmp.Or(f.id, l.kind+"-"+sent.Ledger[:12])
	kept, err := objects.Enter(ctx, sent.Ledger, sent.Entry, f.again)
	if err != nil {
		return campaign.Run{}, err
	}
	request := campaign.Request{
		ID:    sent.Campaign,
		Label: campaign.Label{Kind: l.kind, World: filepath.Base(cmp.Or(l.world.Config.Source, "demo")), Work: sent.Work},
		Plan:  campaign.Plan{Job: sent.Result, Pieces: l.job.Pieces, Heartbeat: f.heartbeat},
		Again: f.again,
	}
	run, found, err := fleet.Start(ctx, request)
	if err == nil && run.Done && len(kept) == 0 { // Its result was cleaned away.
		request.Again = true
		run, found, err = fleet.Start(ctx, request)
	}
	kept = slices.DeleteFunc(kept, func(name string) bool { return !strings.HasPrefix(name, l.job.PiecesPrefix()) })
	switch {
	case err != nil:
	case found:
		fmt.Fprintf(app.Stderr, "Attached to campaign %s; --again would start it afresh.\n", run.ID)
	case len(kept) > 0:
		fmt.Fprintf(app.Stderr, "Resumed campaign %s. Pieces: %d, of which the store has %d.\n",
			run.ID, run.Pieces, len(kept))
	default:
		fmt.Fprintf(app.Stderr, "Started campaign %s. Pieces: %d.\n", run.ID, run.Pieces)
	}
	return run, err
}

func (f *launchFlags) wait(
	ctx context.Context, app *cli.App, fleet *campaign.Fleet, run campaign.Run, label string,
) (store.Ref, error) {
	bar := app.Progress(label, int64(run.Pieces))
	result, err := fleet.Wait(ctx, run, campaign.Watch{
		Every: lookEvery, Patience: f.patience,
		Progress: func(done int) { bar.Set(int64(done)) },
		Notice:   func(message string) { fmt.Fprintf(app.Stderr, "warning: %s\n", text.Printable(message)) },
	})
	bar.Close()
	if ctx.Err() != nil {
		fmt.Fprintf(
			app.Stderr,
			"The campaign goes on. Run the same command to attach again, or end it with: staffa-fleet cancel %s\n",
			run.ID,
		)
	}
	return result, err
}

func printID(app *cli.App, id string) error {
	if app.JSON {
		return app.PrintJSON(map[string]string{"id": id})
	}
	_, err := fmt.Fprintln(app.Stdout, id)
	return err
}
