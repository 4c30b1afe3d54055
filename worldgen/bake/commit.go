package bake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Swap is what [Commit] or [Restore] did.
type Swap struct {
	Level string `json:"level"`
	// Backup is where the level's former content is kept. After a restore it is
	// empty, unless the level had been edited since the commit.
	Backup   string               `json:"backup"`
	Changed  bool                 `json:"changed"` // False if the level was that way already.
	Warnings []components.Warning `json:"warnings"`
}

// Commit replaces the level that dir was built from by its persistent rest, after
// copying it to a backup beside it. The folder must be up to date.
//
// It notes its intent, then writes the backup, then replaces the level, each in
// one step. So whenever it is killed, the level or its backup is whole.
func Commit(ctx context.Context, dir string) (*Swap, error) {
	folder, err := journal.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	commit, err := disk.ReadCommit(dir)
	if err != nil {
		return nil, err
	}
	if commit.InForce(dir) {
		level := disk.Resolve(dir, commit.Level)
		return &Swap{Level: level, Backup: level + disk.BackupSuffix}, nil
	}
	c, original, err := committable(ctx, dir)
	if err != nil {
		return nil, err
	}
	swap := &Swap{Level: c.Level.File, Backup: c.Level.File + disk.BackupSuffix, Changed: true}
	rest, err := persistentRest(ctx, dir, c, original, swap)
	if err != nil {
		return nil, err
	}
	note, _ := json.Marshal(disk.Commit{Level: disk.Relative(dir, swap.Level), Original: built.Sum(original), Rest: built.Sum(rest)}) // Strings always marshal.
	for _, step := range []func() error{
		ctx.Err,
		func() error { return folder.Stage(disk.CommitName, append(note, '\n')) },
		func() error { return folder.Commit(nil) },
		func() error { return atomicfile.WriteBytes(swap.Backup, original) },
		func() error { return atomicfile.WriteBytes(swap.Level, rest) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return swap, nil
}

// committable returns a folder's settings and its level's content, if the folder holds all of that.
func committable(ctx context.Context, dir string) (*worldfile.Config, []byte, error) {
	problems, err := Validate(ctx, dir, 0)
	if err != nil {
		return nil, nil, err
	}
	if len(problems) > 0 {
		return nil, nil, fmt.Errorf("%s cannot be committed: %s", dir, problems[0].Message)
	}
	c, err := worldfile.Read(dir)
	if err != nil {
		return nil, nil, err
	}
	if c.Level.File == "" {
		return nil, nil, fmt.Errorf("%s was not built from a level file, so there is none to replace; set level.file and build again", dir)
	}
	if err := disk.CheckWhole(text.Disk, c.Level.File); err != nil {
		return nil, nil, err
	}
	original, err := text.ReadBytes(c.Level.File, gltf.MaxFileBytes)
	return c, original, err
}

// Restore undoes [Commit], to the byte. If the level has been edited since, that version is kept beside it.
func Restore(ctx context.Context, dir string) (*Swap, error) {
	folder, err := journal.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	commit, err := disk.ReadCommit(dir)
	if err != nil {
		return nil, err
	}
	if commit == nil {
		return nothingToRestore(dir)
	}
	swap := &Swap{Level: disk.Resolve(dir, commit.Level), Changed: commit.InForce(dir)}
	if swap.Changed {
		swap.Backup, err = putBack(swap.Level, commit)
		if err != nil {
			return nil, err
		}
	}
	return swap, dropStaleCommit(folder, dir)
}

func nothingToRestore(dir string) (*Swap, error) {
	c, err := worldfile.Read(dir)
	if err != nil {
		return nil, err
	}
	if disk.CheckWhole(text.Disk, c.Level.File) != nil {
		return nil, fmt.Errorf("%s was committed, but not from %s; restore from that folder, or rename %s to the level's name", c.Level.File, dir, c.Level.File+disk.BackupSuffix)
	}
	return &Swap{Level: c.Level.File}, nil
}

// putBack returns where it kept a level that had been edited.
func putBack(level string, commit *disk.Commit) (kept string, err error) {
	original, err := text.ReadBytes(level+disk.BackupSuffix, gltf.MaxFileBytes)
	if err != nil || built.Sum(original) != commit.Original {
		return "", errBackup(level)
	}
	present, err := text.ReadBytes(level, gltf.MaxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if sum := built.Sum(present); err == nil && sum != commit.Rest {
		kept = level + ".edited-" + sum[:8]
		if err := atomicfile.WriteBytes(kept, present); err != nil {
			return "", err
		}
	}
	return kept, atomicfile.WriteBytes(level, original)
}

func errBackup(level string) error {
	return fmt.Errorf("the backup %s is missing or damaged; put it, or the level as it was, back from version control", level+disk.BackupSuffix)
}

// dropStaleCommit removes the backup and the note of a commit that is not in force.
func dropStaleCommit(folder *journal.Folder, dir string) error {
	commit, err := disk.ReadCommit(dir)
	if commit == nil || commit.InForce(dir) {
		return err
	}
	if backup := disk.Resolve(dir, commit.Level) + disk.BackupSuffix; disk.SumOf(backup) == commit.Original {
		if err := os.Remove(backup); err != nil {
			return fmt.Errorf("%w; the level is whole, so delete its backup yourself", err)
		}
	}
	return folder.Commit([]string{disk.CommitName})
}

func checkNotCommitted(dir string) error {
	if info, _ := os.Stat(dir); info == nil || !info.IsDir() {
		return nil
	}
	commit, err := disk.ReadCommit(dir)
	if commit.InForce(dir) {
		return fmt.Errorf("%s is committed: %s holds only its persistent rest, so this would lose its cells; run %s first",
			dir, disk.Resolve(dir, commit.Level), text.Command("staffa", "restore", dir))
	}
	return err
}

// HasBackup reports whether the backup that [Commit] makes of a level lies beside path.
func HasBackup(path string) bool {
	_, err := os.Stat(path + disk.BackupSuffix)
	return err == nil
}
