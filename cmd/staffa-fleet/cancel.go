package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

func newCancelCommand(app *cli.App) *cobra.Command {
	var flags fleetFlags
	cmd := &cobra.Command{
		Use:   "cancel ID",
		Short: "End a running campaign",
		Long:  `Cancel ends a campaign at once. Its workers drop their pieces at their next heartbeat.`,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			fleet, err := flags.dial(cmd.Context(), silent)
			if err != nil {
				return err
			}
			defer fleet.Client.Close()
			if err := fleet.Cancel(cmd.Context(), args[0]); err != nil {
				return err
			}
			if app.JSON {
				return printID(app, args[0])
			}
			_, err = fmt.Fprintf(app.Stdout, "Cancelled campaign %s.\n", args[0])
			return err
		},
	}
	flags.add(cmd)
	return cmd
}
