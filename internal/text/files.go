package text

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Files is where reads go: a file system, or the disk if FS is nil. Paths are
// spelt as package filepath spells them, and in an FS they start from its root.
type Files struct{ FS fs.FS }

// Disk is the machine's own files.
var Disk Files

// ErrOutside is the error for a path that an FS cannot hold.
var ErrOutside = errors.New("it lies outside the file system that the world is read from")

// within returns the name that an FS has for a path.
func within(path string) (string, error) {
	name := filepath.ToSlash(filepath.Clean(path))
	switch {
	case path == "":
		return "", fs.ErrNotExist
	case filepath.IsAbs(path) || !fs.ValidPath(name):
		return "", ErrOutside
	}
	return name, nil
}

// call applies to a path whichever of two like functions suits.
func call[T any](
	f Files, path string, onDisk func(string) (T, error), inFS func(fs.FS, string) (T, error),
) (none T, _ error) {
	if f.FS == nil {
		return onDisk(path)
	}
	name, err := within(path)
	if err != nil {
		return none, err
	}
	return inFS(f.FS, name)
}

// Open opens a file for reading.
func (f Files) Open(path string) (fs.File, error) {
	return call(f, path, func(path string) (fs.File, error) { return os.Open(path) }, fs.FS.Open)
}

// Stat describes a file.
func (f Files) Stat(path string) (fs.FileInfo, error) { return call(f, path, os.Stat, fs.Stat) }

// Exists reports whether a file is known to be there.
func (f Files) Exists(path string) bool {
	_, err := f.Stat(path)
	return err == nil
}

// IsFolder reports whether a path names a folder. An FS that is fetched over HTTP
// has none, or gives a page for one, so a file that it should be holding is proof too.
func (f Files) IsFolder(path, holding string) bool {
	if info, err := f.Stat(path); err == nil && (info.IsDir() || filepath.Ext(path) != "") {
		return info.IsDir()
	}
	return path != "" && f.Exists(filepath.Join(path, holding))
}

// Abs returns a path that does not depend on the working folder.
func (f Files) Abs(path string) (string, error) {
	if f.FS == nil {
		return filepath.Abs(path)
	}
	return filepath.Clean(path), nil
}

// Same reports whether two paths lead to one file.
func (f Files) Same(path, other string) bool {
	if f.FS != nil {
		return filepath.Clean(path) == filepath.Clean(other)
	}
	info, _ := os.Stat(path)
	otherInfo, _ := os.Stat(other)
	return os.SameFile(info, otherInfo)
}
