// Package journal changes many files of a folder as one step.
//
// New files gather in a staging folder. Renaming that to the pending folder is
// the step: before it readers see only old files, and after it only new ones,
// because they look in the pending folder first. The files then move into
// place, and if that is cut short, whoever next opens the folder finishes it.
// Each stage is flushed to the disk before the next, so a power cut is like a kill.
package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

const (
	staging  = ".staffa-staging"
	pending  = ".staffa-pending"
	files    = "files"  // Within either: the new files.
	obsolete = "remove" // Within either: the names to remove, one to a line.
)

// Read applies read to the present version of a file, given by a path with forward slashes.
func Read[T any](dir, name string, read func(path string) (T, error)) (T, error) {
	if result, err := read(filepath.Join(dir, pending, files, filepath.FromSlash(name))); !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	return read(filepath.Join(dir, filepath.FromSlash(name)))
}

// ReadFile returns the present content of a file of at most limit bytes.
func ReadFile(from text.Files, dir, name string, limit int64) ([]byte, error) {
	read := func(path string) ([]byte, error) { return from.ReadBytes(path, limit) }
	if from.FS != nil { // No build writes to one, and over HTTP the look would double the requests.
		return read(filepath.Join(dir, filepath.FromSlash(name)))
	}
	return Read(dir, name, read)
}

// Folder is a folder that no other process is changing. Nothing done through it reaches outside, even by a link.
type Folder struct {
	dir    string
	root   *os.Root
	unlock func()
	// flushed, if set, is told of each file and folder that is flushed.
	flushed func(name string)
}

// Open waits for its turn at a folder, and finishes or drops what an earlier process left.
func Open(ctx context.Context, dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, text.CannotRead(dir, err)
	}
	f := &Folder{dir: dir, root: root, unlock: func() {}}
	unlock, err := lock(ctx, root)
	if err != nil {
		_ = root.Close()
		return nil, f.explain(err)
	}
	f.unlock = unlock
	if err := errors.Join(root.RemoveAll(staging), f.finish()); err != nil {
		f.Close()
		return nil, f.explain(err)
	}
	return f, nil
}

// Close drops what was staged and not committed, and lets the next process in.
func (f *Folder) Close() {
	_ = f.root.RemoveAll(staging) // The next Open tries again.
	f.unlock()
	_ = f.root.Close()
}

func (f *Folder) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("cannot write in %s: %w; choose another folder, or make room", f.dir, err)
}

// Exists reports whether something has this name.
func (f *Folder) Exists(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// Stage adds a file to the next Commit. It is safe for concurrent use.
func (f *Folder) Stage(name string, data []byte) error {
	// What would stop the move must show now, while the old state still stands.
	switch info, err := f.root.Lstat(name); {
	case err == nil && info.IsDir():
		return f.explain(fmt.Errorf("%s is a folder", name))
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return f.explain(err)
	}
	staged := path.Join(staging, files, name)
	err := f.write(staged, data)
	if err != nil {
		_ = f.root.Remove(staged) // Or a Commit without it would put half of it in place.
	}
	return f.explain(err)
}

// ReadFile returns a file as it will be after the next Commit. It is safe for concurrent use.
func (f *Folder) ReadFile(name string) ([]byte, error) {
	data, err := f.root.ReadFile(path.Join(staging, files, name))
	if errors.Is(err, fs.ErrNotExist) {
		return f.root.ReadFile(name)
	}
	return data, err
}

func (f *Folder) write(name string, data []byte) error {
	err := f.root.WriteFile(name, data, 0o666)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return f.root.WriteFile(name, data, 0o666)
}

// Commit puts the staged files in place, and removes others, in order, with any folders that this empties.
func (f *Folder) Commit(remove []string) error {
	if err := f.seal(remove); err != nil {
		return f.explain(err)
	}
	return f.explain(f.finish())
}

func (f *Folder) seal(remove []string) error {
	if err := f.write(path.Join(staging, obsolete), []byte(strings.Join(remove, "\n"))); err != nil {
		return err
	}
	if err := f.flushStaged(); err != nil {
		return err
	}
	if err := f.root.Rename(staging, pending); err != nil {
		return err
	}
	return f.flushFolders(".")
}

// finish may be cut short and run again any number of times.
func (f *Folder) finish() error {
	if !f.Exists(pending) {
		return nil
	}
	const staged = pending + "/" + files
	changed := map[string]bool{".": true} // Folders.
	err := fs.WalkDir(f.root.FS(), staged, func(from string, entry fs.DirEntry, err error) error {
		if err != nil || from == staged {
			return unlessMissing(err)
		}
		to := strings.TrimPrefix(from, staged+"/")
		if !entry.IsDir() {
			return f.root.Rename(from, to)
		}
		changed[to] = true
		if f.Exists(to) {
			return f.root.MkdirAll(to, 0o777) // This refuses a file in the folder's place.
		}
		return cmp.Or(f.root.Rename(from, to), fs.SkipDir) // A new folder moves as one.
	})
	if err != nil {
		return err
	}
	list, err := f.root.ReadFile(path.Join(pending, obsolete))
	if unlessMissing(err) != nil {
		return err
	}
	for name := range strings.FieldsSeq(string(list)) {
		changed[path.Dir(name)] = true
		if err := f.remove(name); err != nil {
			return err
		}
	}
	// The pending folder is the only record of the change until the moves are on the disk.
	if err := f.flushFolders(slices.Sorted(maps.Keys(changed))...); err != nil {
		return err
	}
	return f.root.RemoveAll(pending)
}

func (f *Folder) remove(name string) error {
	if info, err := f.root.Lstat(name); err == nil && !info.IsDir() {
		if err := f.root.Remove(name); err != nil {
			return err
		}
	}
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err == nil && info.IsDir() {
			_ = f.root.Remove(dir) // It stays if it holds anything.
		}
	}
	return nil
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
