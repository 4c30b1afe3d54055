package cli

import (
	"context"
	"os"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// DefaultWorldFile is what init writes, and what other commands open when they are given no WORLD.
const DefaultWorldFile = "staffa.yaml"

// WorldArg returns the WORLD among a command's arguments. With none it is the working folder's
// world file, or "" for the demo.
func WorldArg(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	for _, name := range []string{DefaultWorldFile, "staffa.yml", "staffa.json"} {
		// A link that leads nowhere counts, so that it is reported and the demo does not stand in.
		if _, err := os.Lstat(name); err == nil {
			return name
		}
	}
	return ""
}

// Open makes the world that a WORLD argument names, with --set, --seed and --workers, and prints its warnings.
// It refuses a built folder whose sources have changed, since an answer would be about the old ones.
func (a *App) Open(ctx context.Context, path string, o worldgen.Options) (*worldgen.World, error) {
	if err := bake.CheckFresh(ctx, path, a.Workers); err != nil {
		return nil, err
	}
	return a.open(ctx, path, o)
}

// OpenAsBuilt is [App.Open] for the commands with which people look into an old build, or make it again.
func (a *App) OpenAsBuilt(ctx context.Context, path string, o worldgen.Options) (*worldgen.World, error) {
	if err := bake.CheckFresh(ctx, path, a.Workers); err != nil && ctx.Err() == nil {
		a.Warn([]components.Warning{{Kind: bake.OutOfDate, Message: err.Error()}})
	}
	return a.open(ctx, path, o)
}

func (a *App) open(ctx context.Context, path string, o worldgen.Options) (*worldgen.World, error) {
	o.Workers = a.Workers
	world, err := worldgen.Open(ctx, path, o, a.Overrides()...)
	if err != nil {
		return nil, err
	}
	a.Warn(world.Warnings)
	return world, nil
}

// ReadConfig is the first half of Open: the settings, with --set and --seed.
func (a *App) ReadConfig(path string) (*worldfile.Config, error) {
	return worldfile.Read(path, a.Overrides()...)
}
