package bake

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/relpath"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
)

// CheckFresh returns an error, with the command that mends it, if path is a built folder whose sources have
// changed. Unlike [Validate] it passes over a source that is not there, since a folder may travel alone.
// It is nil for anything but a built folder that can be read.
func CheckFresh(ctx context.Context, path string, workers int) error {
	if !text.Disk.IsFolder(path, built.WorldName) {
		return nil
	}
	d, err := disk.Open(text.Disk, path)
	if err != nil {
		return nil //nolint:nilerr // Opening it says what is wrong.
	}
	commit, err := disk.ReadCommit(path)
	if err != nil {
		return err
	}
	if !commit.InForce(path) {
		commit = nil
	}
	problem, err := findStale(ctx, path, d, commit, workers)
	if problem == "" || err != nil {
		return err
	}
	command := text.Command("staffa", "build", rebuildFrom(path, d), "-o", path)
	if commit != nil {
		command = text.Command("staffa", "restore", path) + " && " + command
	}
	return fmt.Errorf("%s is out of date: %s; run %s", path, problem, command)
}

// findStale words the first way in which a folder is not what its sources now make, or returns "".
func findStale(ctx context.Context, dir string, d *built.Folder, commit *disk.Commit, workers int) (string, error) {
	changed := make([]bool, len(d.Sources))
	err := parallel.For(ctx, workers, len(d.Sources), func(_, i int) error {
		source := d.Sources[i]
		sum := disk.SumOf(disk.Resolve(dir, source.Path))
		committed := commit != nil && source.Path == commit.Level && sum == commit.Rest
		changed[i] = sum != "" && sum != source.Sum && !committed
		return nil
	})
	if i := slices.Index(changed, true); i >= 0 {
		return relpath.From(".", disk.Resolve(dir, d.Sources[i].Path)) + " has changed since the build", err
	}
	// A folder from an earlier release may lack an instance whose file was missing.
	skipped := func(w components.Warning) bool { return w.Kind == "missing-instance" }
	if i := slices.IndexFunc(d.Report.Warnings, skipped); i >= 0 {
		return fmt.Sprintf("it was built without the instance %q", d.Report.Warnings[i].Actor), err
	}
	return "", err
}

// rebuildFrom is the WORLD to build again. The folder itself keeps any --set of its build, so it is preferred.
func rebuildFrom(dir string, d *built.Folder) string {
	settings := settingsOf(dir, d)
	if settings == dir || !text.Disk.Exists(settings) {
		return dir
	}
	return filepath.FromSlash(relpath.From(".", settings))
}
