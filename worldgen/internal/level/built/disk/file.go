package disk

import (
	"fmt"
	"io"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// Check verifies one of a folder's files. If all is well, it does not hold the file in memory.
func Check(folder *built.Folder, dir string, file built.File) error {
	if found, err := journal.Read(dir, file.Path, Describe); err == nil && found.Sum == file.Sum {
		return nil
	}
	_, err := folder.Read(file)
	return err
}

var buffers = sync.Pool{New: func() any { return new([128 << 10]byte) }}

// Describe is [built.FileOf] for a file on disk.
func Describe(path string) (built.File, error) { return describe(text.Disk, path) }

func describe(from text.Files, path string) (built.File, error) {
	if info, err := from.Stat(path); err == nil && !info.Mode().IsRegular() {
		return built.File{}, fmt.Errorf("%s is not a plain file; save it as one", path)
	}
	file, err := from.Open(path)
	if err != nil {
		return built.File{}, from.CannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	hasher := xxh3.New()
	buffer := buffers.Get().(*[128 << 10]byte)
	defer buffers.Put(buffer)
	// Bare, the file would bring a buffer of its own.
	size, err := io.CopyBuffer(hasher, struct{ io.Reader }{file}, buffer[:])
	if err != nil {
		return built.File{}, from.CannotRead(path, err)
	}
	return built.File{Path: path, Bytes: size, Sum: built.StreamedSum(hasher)}, nil
}

// SumOf returns the Sum of a file on disk, or "" if it cannot be read.
func SumOf(path string) string {
	file, _ := Describe(path)
	return file.Sum
}

// Relative returns an absolute path as a folder stores it, so that a project can move as a whole.
func Relative(dir, path string) string {
	dir, _ = filepath.Abs(dir) // Without a working folder, Rel fails and the path stays absolute.
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Resolve undoes Relative.
func Resolve(dir, stored string) string {
	path := filepath.FromSlash(stored)
	if filepath.IsAbs(path) {
		return path
	}
	dir, _ = filepath.Abs(dir)
	return filepath.Join(dir, path)
}
