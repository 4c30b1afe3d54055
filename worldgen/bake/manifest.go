package bake

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/built"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// ManifestIsCurrent reports whether a folder's manifest still lists the managed actors of its
// sources. Unlike [Validate] it lets dressing change. Sources that cannot be read make it false.
func ManifestIsCurrent(ctx context.Context, dir string, workers int) (bool, error) {
	d, err := built.ReadDescriptor(dir)
	if err != nil {
		return false, nil
	}
	stored, err := d.ReadManifest(dir)
	if err != nil {
		return false, nil
	}
	commit, err := built.ReadCommit(dir)
	if err != nil {
		return false, err
	}
	if commit.InForce(dir) { // Its level cannot be read again, so any change counts.
		return !slices.ContainsFunc(d.Sources, func(s built.Source) bool { return checkSource(dir, s, commit).Kind != "" }), nil
	}
	c, err := worldfile.Read(settingsOf(dir, d))
	if err != nil {
		return false, nil
	}
	s, err := readSource(ctx, c, workers)
	if err != nil {
		return false, ctx.Err()
	}
	fresh, err := s.Manifest()
	return err == nil && fresh.ConfigurationHash == stored.ConfigurationHash, err
}

// settingsOf returns the outermost world file if any has changed. Otherwise it
// returns the folder, whose settings also hold what the build's --set changed.
func settingsOf(dir string, d *built.Descriptor) string {
	worldFiles := slices.DeleteFunc(slices.Clone(d.Sources), func(s built.Source) bool { return !s.WorldFile })
	if slices.ContainsFunc(worldFiles, func(s built.Source) bool { return checkSource(dir, s, nil).Kind != "" }) {
		return built.Resolve(dir, worldFiles[0].Path)
	}
	return dir
}
