package disk

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
)

// CommitName is the file in which a folder notes that its level was replaced.
const CommitName = "commit.json"

// BackupSuffix is added to a level's name for its backup. That lies beside the
// level and not in the built folder, which people delete without a thought.
const BackupSuffix = ".staffa-backup"

// Commit is the content of commit.json.
type Commit struct {
	Level    string `json:"level"`    // From the folder.
	Original string `json:"original"` // The Sum of the level as it was,
	Rest     string `json:"rest"`     // and of what replaced it.
}

// ReadCommit returns nil for a folder without one.
func ReadCommit(dir string) (*Commit, error) {
	data, err := journal.ReadFile(text.Disk, dir, CommitName, 1<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var c Commit
	if json.Unmarshal(data, &c) != nil || c.Level == "" || c.Original == "" {
		return nil, fmt.Errorf("%s is damaged; copy the level's %s file over the level, and delete both it and %s",
			filepath.Join(dir, CommitName), BackupSuffix, CommitName)
	}
	return &c, nil
}

// InForce reports whether the level is replaced. It is not where a commit or a restore was cut short.
func (c *Commit) InForce(dir string) bool {
	return c != nil && SumOf(Resolve(dir, c.Level)) != c.Original
}

// CheckWhole returns an error if a level has been replaced by its persistent rest, from whichever folder.
func CheckWhole(from text.Files, level string) error {
	if level == "" {
		return nil
	}
	backup, err := describe(from, level+BackupSuffix)
	if err != nil {
		return nil //nolint:nilerr // With no backup, there was no commit.
	}
	if present, _ := describe(from, level); present.Sum != backup.Sum {
		return fmt.Errorf("%s is committed, and holds only its persistent rest, so this would lose its cells; "+
			"run staffa restore on its built folder first", level)
	}
	return nil
}
