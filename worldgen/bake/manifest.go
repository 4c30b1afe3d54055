package bake

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/manifest"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// CheckManifest returns nil if a folder's manifest still lists the managed actors of its
// sources, and otherwise why not. Unlike [Validate] it lets dressing change.
func CheckManifest(ctx context.Context, dir string, workers int) error {
	d, err := disk.Open(text.Disk, dir)
	if err != nil {
		return err
	}
	stored, err := manifest.Read(d)
	if err != nil {
		return err
	}
	commit, err := disk.ReadCommit(dir)
	if err != nil {
		return err
	}
	if commit.InForce(dir) { // Its level cannot be read again, so any change counts.
		for _, s := range d.Sources {
			if problem := checkSource(dir, s, commit); problem.Kind != "" {
				return errors.New(problem.Message)
			}
		}
		return nil
	}
	fresh, err := manifestOf(ctx, settingsOf(dir, d), workers)
	if err == nil && fresh.ConfigurationHash != stored.ConfigurationHash {
		return fmt.Errorf("%s: the managed actors have changed since the build; run staffa build again", dir)
	}
	return err
}

func manifestOf(ctx context.Context, world string, workers int) (*worldgen.Manifest, error) {
	c, err := worldfile.Read(world)
	if err != nil {
		return nil, err
	}
	s, err := readSource(ctx, c, workers)
	if err != nil {
		return nil, err
	}
	return s.Manifest()
}

// settingsOf returns the outermost world file if any has changed. Otherwise it
// returns the folder, whose settings also hold what the build's --set changed.
func settingsOf(dir string, d *built.Folder) string {
	worldFiles := slices.DeleteFunc(slices.Clone(d.Sources), func(s built.Source) bool { return !s.WorldFile })
	if slices.ContainsFunc(worldFiles, func(s built.Source) bool { return checkSource(dir, s, nil).Kind != "" }) {
		return disk.Resolve(dir, worldFiles[0].Path)
	}
	return dir
}
