// Package disk is a built folder as the tools see it: among the machine's files, or those of an fs.FS,
// beside its sources, and perhaps in the middle of a build or a commit.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// ErrNotBuilt is the error for a folder without a descriptor.
var ErrNotBuilt = errors.New("it has no " + built.DescriptorName + "; name a folder that staffa build wrote")

// Open is [built.Open] for a path. It reads through the journal, so it never sees half of a build.
func Open(from text.Files, dir string) (*built.Folder, error) {
	return built.Open(dir, func(path string, limit int64) ([]byte, error) {
		data, err := journal.ReadFile(from, dir, path, limit)
		switch {
		case !errors.Is(err, fs.ErrNotExist):
			return data, err
		case path == built.DescriptorName:
			return nil, fmt.Errorf("%s: %w", dir, ErrNotBuilt)
		}
		return nil, &built.Damage{Path: filepath.Join(dir, filepath.FromSlash(path)), Problem: "is missing"}
	})
}

// WasBuilt reports whether a build has written in a folder, whatever has become of its descriptor.
func WasBuilt(dir string) bool {
	data, _ := journal.ReadFile(text.Disk, dir, built.ActorsName, built.MaxDescriptorBytes)
	if unpacked, err := packing.Unpack(data, built.MaxTableBytes); err == nil {
		data = unpacked
	}
	return bytes.HasPrefix(data, []byte(built.ActorsMark))
}
