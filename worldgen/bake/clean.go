package bake

import (
	"context"
	"errors"
	"slices"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
)

// Clean removes the files that a build wrote in dir, and no others, and counts
// them. It refuses while the level is committed, as the cells are then its only copy in use.
func Clean(ctx context.Context, dir string) (removed int, err error) {
	folder, err := journal.Open(ctx, dir)
	if err != nil {
		return 0, err
	}
	defer folder.Close()
	if err := checkNotCommitted(dir); err != nil {
		return 0, err
	}
	d, err := disk.Open(text.Disk, dir)
	if errors.Is(err, disk.ErrNotBuilt) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	if err := dropStaleCommit(folder, dir); err != nil {
		return 0, err
	}
	names := []string{built.DescriptorName} // First, so that no reader takes what is left for a build.
	for _, file := range d.Files() {
		names = append(names, file.Path)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !folder.Exists(name) })
	return len(names), folder.Commit(names)
}
