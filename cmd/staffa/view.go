package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/viewer"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/worldgen"
)

func init() { register(newViewCommand) }

func newViewCommand(app *cli.App) *cobra.Command {
	var address, world string
	var paused bool
	cmd := &cobra.Command{
		Use:   "view [WORLD or REPLAY]",
		Short: "Watch a world stream, or a finding happen, in a browser",
		Long: `Serves the live 3D view and prints its URL, which holds a token. It runs until
you interrupt it. Saving the world file reloads the world.`,
		Example: `  staffa view                      # the demo, played by a bot
  staffa view tower.glb --paused   # its slices, before anything runs
  staffa view staffa-out/fall-through-fall.replay`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options := viewer.Options{Workers: app.Workers, Sets: app.Overrides(), Paused: paused}
			return view(cmd.Context(), app, cli.WorldArg(args), world, address, options)
		},
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:0", "listen on this loopback `ADDRESS`; port 0 is any free one")
	cmd.Flags().BoolVar(&paused, "paused", false, "wait at tick 0, showing how the level is sliced")
	cmd.Flags().StringVar(&world, "world", "", "for a replay, open `WORLD` instead of the one that it names")
	return cmd
}

func view(ctx context.Context, app *cli.App, path, otherWorld, address string, options viewer.Options) error {
	listener, err := viewer.Listen(address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Serve may have closed it.
	world, opened, err := openForView(ctx, app, path, otherWorld)
	if err != nil {
		return err
	}
	options.Replay = opened
	server, err := viewer.New(ctx, listener, world, options)
	if err != nil {
		return err
	}
	if app.JSON {
		err = app.PrintJSON(map[string]string{"url": server.URL()})
	} else {
		fmt.Fprintln(app.Stderr, "Open this in a browser; Ctrl+C stops it.")
		_, err = fmt.Fprintln(app.Stdout, server.URL())
	}
	if err != nil {
		return err
	}
	return errors.Join(server.Serve(ctx), ctx.Err())
}

func openForView(ctx context.Context, app *cli.App, path, otherWorld string) (*worldgen.World, *replay.Replay, error) {
	if !replay.IsAt(path) {
		if otherWorld != "" {
			return nil, nil, errors.New("--world is for a replay; name the replay, or give the world without --world")
		}
		world, err := app.OpenAsBuilt(ctx, path, worldgen.Options{})
		return world, nil, err
	}
	opened, err := replay.Open(ctx, path, replay.Options{Workers: app.Workers, World: otherWorld, Sets: app.Overrides()})
	if err != nil {
		return nil, nil, err
	}
	warnIfWorldChanged(app, opened)
	if opened.Recorded() {
		// A recording names no finding, so the view stops at the worst that it turns out to have.
		result, err := opened.Run(ctx)
		if err != nil {
			return nil, nil, err
		}
		if len(result.Findings) > 0 {
			opened.Finding = result.Findings[0].Sighting
		}
	}
	return opened.World, opened, nil
}
