package built

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/level/layout"
)

func damage(dir, name, problem string) error {
	return &Damage{Path: filepath.Join(dir, filepath.FromSlash(name)), Problem: problem}
}

// Read returns a file of a built folder, if it is as the build left it.
func Read(from text.Files, dir string, file File) ([]byte, error) {
	data, err := journal.ReadFile(from, dir, file.Path, max(2*file.Bytes, 1<<20))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, damage(dir, file.Path, "is missing")
	case err != nil:
		return nil, err
	case file.Path == WorldName || file.Path == ManifestName:
		data = bytes.ReplaceAll(data, []byte("\r"), nil) // Version control may have changed the line ends.
	}
	if Sum(data) != file.Sum {
		return nil, damage(dir, file.Path, layout.Changed)
	}
	return data, nil
}

// Check is Read without the content, which it does not hold in memory if all is well.
func Check(dir string, file File) error {
	if found, err := journal.Read(dir, file.Path, Describe); err == nil && found.Sum == file.Sum {
		return nil
	}
	_, err := Read(text.Disk, dir, file)
	return err
}

var buffers = sync.Pool{New: func() any { return new([128 << 10]byte) }}

// Describe is FileOf for a file on disk.
func Describe(path string) (File, error) { return describe(text.Disk, path) }

func describe(from text.Files, path string) (File, error) {
	if info, err := from.Stat(path); err == nil && !info.Mode().IsRegular() {
		return File{}, fmt.Errorf("%s is not a plain file; save it as one", path)
	}
	file, err := from.Open(path)
	if err != nil {
		return File{}, from.CannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	buffer, hasher := buffers.Get().(*[128 << 10]byte), xxh3.New()
	defer buffers.Put(buffer)
	size, err := io.CopyBuffer(hasher, struct{ io.Reader }{file}, buffer[:]) // Bare, the file would bring a buffer of its own.
	if err != nil {
		return File{}, from.CannotRead(path, err)
	}
	return File{Path: path, Bytes: size, Sum: fmt.Sprintf("%x", hasher.Sum128().Bytes())}, nil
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
