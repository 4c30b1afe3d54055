//go:build cgo

package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// openWorld opens a built folder from the folder alone. For an older one, for sets that it cannot serve,
// and for what is no folder, it uses the tools' own way.
func openWorld(path string, o shipped.Options, workers int) (world *components.World, folder *shipped.Folder, err error) {
	info, err := os.Stat(path)
	if err != nil && path != "" {
		return nil, nil, boundary.Errorf(boundary.Unreadable, "%w; name a folder that staffa build wrote", err)
	}
	if err == nil && info.IsDir() {
		folder, err = shipped.Open(os.DirFS(path))
		if err == nil {
			world, err = folder.World(o)
		}
		if err == nil {
			world.Source.Path = path
			return world, folder, nil
		}
		if !errors.Is(err, shipped.ErrOlder) && !errors.Is(err, setting.ErrNotOpen) {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	whole, err := worldgen.Open(
		context.Background(), path, worldgen.Options{Workers: workers, NoGeometry: !o.Floors}, o.Sets...,
	)
	if err != nil {
		return nil, nil, err
	}
	if folder != nil && folder.LevelHash != whole.Level.Hash {
		folder = nil
	} else if folder != nil {
		folder.Props = nil // The sets may have changed the meshes.
	}
	return whole.World, folder, nil
}
