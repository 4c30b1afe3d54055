package main

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/internal/text"
)

const (
	listedCampaigns = 50
	shownTasks      = 20
)

func newStatusCommand(app *cli.App) *cobra.Command {
	var flags fleetFlags
	cmd := &cobra.Command{
		Use:   "status [ID]",
		Short: "List campaigns and workers, or show one campaign",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			fleet, err := flags.dial(cmd.Context(), silent)
			if err != nil {
				return err
			}
			defer fleet.Client.Close()
			if len(args) == 0 {
				return printOverview(cmd.Context(), app, fleet)
			}
			return printCampaign(cmd.Context(), app, fleet, args[0])
		},
	}
	flags.add(cmd)
	return cmd
}

type overview struct {
	Version   string             `json:"version"`
	Campaigns []campaign.Summary `json:"campaigns"`
	Workers   []campaign.Worker  `json:"workers"`
}

func printOverview(ctx context.Context, app *cli.App, fleet *campaign.Fleet) (err error) {
	o := overview{Version: fleet.Version}
	o.Campaigns, err = fleet.List(ctx, listedCampaigns)
	if err != nil {
		return err
	}
	o.Workers, err = fleet.Workers(ctx)
	if err != nil {
		return err
	}
	if app.JSON {
		return app.PrintJSON(o)
	}
	table := newTable(app.Stdout)
	table.heading(len(o.Campaigns), "No campaigns.", "CAMPAIGN", "STATE", "WORLD", "PIECES", "STARTED")
	for _, c := range o.Campaigns {
		table.row(c.ID, string(c.State), c.World, fmt.Sprint(c.Pieces), c.Started.Local().Format(time.DateTime))
	}
	table.row()
	table.heading(len(o.Workers), "No workers; start one with: staffa-fleet worker", "WORKER", "VERSION")
	for _, w := range o.Workers {
		if w.Version != o.Version {
			w.Version += ", so it refuses campaigns from this " + o.Version
		}
		table.row(w.Name, w.Version)
	}
	return table.Flush()
}

func printCampaign(ctx context.Context, app *cli.App, fleet *campaign.Fleet, id string) error {
	status, err := fleet.Status(ctx, campaign.Run{ID: id})
	if err != nil {
		return err
	}
	if app.JSON {
		return app.PrintJSON(status)
	}
	table := newTable(app.Stdout)
	table.row(fmt.Sprintf("%s: %s of %s, Staffa %s, started %s",
		status.ID, status.Kind, status.World, status.Version, status.Started.Local().Format(time.DateTime)))
	switch status.State {
	case campaign.Failed:
		table.row("failed: " + status.Error)
	case campaign.Cancelled:
		table.row("cancelled")
	case campaign.Running:
		table.row(fmt.Sprintf("running: %d of %d pieces are done", status.Done, status.Pieces))
		table.tasks(status.Tasks)
	case campaign.Done:
		table.row("done: run its command again to fetch the result")
	}
	return table.Flush()
}

type table struct{ *tabwriter.Writer }

func newTable(w io.Writer) table { return table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

func (t table) row(cells ...string) {
	separator := ""
	for _, cell := range cells {
		fmt.Fprint(t, separator, text.Printable(cell))
		separator = "\t"
	}
	fmt.Fprintln(t)
}

func (t table) heading(rows int, ifNone string, cells ...string) {
	if rows == 0 {
		cells = []string{ifNone}
	}
	t.row(cells...)
}

func (t table) tasks(tasks []campaign.Task) {
	t.heading(len(tasks), "No piece is under way; staffa-fleet status shows the workers.", "TASK", "WORKER", "ATTEMPT",
		"LAST ERROR")
	for _, task := range tasks[:min(len(tasks), shownTasks)] {
		if !task.Running {
			task.Worker = "(waiting)"
		}
		t.row(task.Name, task.Worker, fmt.Sprint(task.Attempt), task.LastError)
	}
	if more := len(tasks) - shownTasks; more > 0 {
		t.row(fmt.Sprintf("and %d more; --json lists them all", more))
	}
}
