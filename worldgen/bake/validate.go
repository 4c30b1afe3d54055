package bake

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// The kinds of problem that [Validate] finds.
const (
	OutOfDate = "descriptor-out-of-date"
	Damaged   = "damaged"
)

// Validate returns a folder's problems: sources that have changed since the build,
// and files that are not as it left them. It fails only if dir is no built folder that it can read.
func Validate(ctx context.Context, dir string, workers int) ([]components.Warning, error) {
	d, err := disk.Open(text.Disk, dir)
	if _, damaged := errors.AsType[*built.Damage](err); damaged {
		return []components.Warning{{Kind: Damaged, Message: err.Error()}}, nil
	}
	if err != nil {
		return nil, err
	}
	commit, err := disk.ReadCommit(dir)
	if err != nil {
		return nil, err
	}
	if !commit.InForce(dir) {
		commit = nil
	}
	files := d.Files()
	problems := make([]components.Warning, len(d.Sources)+len(files))
	err = parallel.For(ctx, workers, len(problems), func(_, i int) error {
		if i < len(d.Sources) {
			problems[i] = checkSource(dir, d.Sources[i], commit)
		} else if err := disk.Check(d, dir, files[i-len(d.Sources)]); err != nil {
			problems[i] = components.Warning{Kind: Damaged, Message: err.Error()}
		}
		return nil
	})
	problems = slices.DeleteFunc(problems, func(p components.Warning) bool { return p.Kind == "" })
	if err != nil || len(problems) > 0 || commit != nil {
		return problems, err
	}
	return checkArrivals(ctx, dir, d, workers)
}

func checkSource(dir string, s built.Source, commit *disk.Commit) components.Warning {
	path, want, fix := disk.Resolve(dir, s.Path), s.Sum, "; run staffa build again"
	if commit != nil {
		fix = "; run staffa restore, and then staffa build"
	}
	if commit != nil && s.Path == commit.Level {
		want = commit.Rest
		if disk.SumOf(path+disk.BackupSuffix) != commit.Original {
			return components.Warning{Kind: Damaged, Message: errBackup(path).Error()}
		}
	}
	switch disk.SumOf(path) {
	case want:
		return components.Warning{}
	case "":
		return components.Warning{Kind: OutOfDate, Message: path + " is gone, or cannot be read" + fix}
	}
	return components.Warning{Kind: OutOfDate, Message: path + " has changed since the build" + fix}
}

// checkArrivals looks for a texture that the build went without, and that is there now.
// No list of the files that were read can show that, so it reads the level again.
func checkArrivals(ctx context.Context, dir string, d *built.Folder, workers int) ([]components.Warning, error) {
	if !slices.ContainsFunc(d.Report.Warnings, func(w components.Warning) bool { return strings.HasPrefix(w.Kind, "missing-") }) {
		return nil, nil
	}
	c, err := worldfile.Read(dir)
	if err != nil {
		return nil, err
	}
	s, err := readSource(ctx, c, workers)
	if err != nil {
		return []components.Warning{{Kind: OutOfDate, Message: err.Error()}}, ctx.Err()
	}
	var problems []components.Warning
	for _, now := range s.listed(dir) {
		if !slices.ContainsFunc(d.Sources, func(then built.Source) bool { return then.Path == now.Path }) {
			problems = append(problems, components.Warning{Kind: OutOfDate, Message: disk.Resolve(dir, now.Path) + " was missing at the build; run staffa build again"})
		}
	}
	return problems, nil
}
