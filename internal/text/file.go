package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ReadFile reads and decodes a text file of at most limit bytes.
func ReadFile(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	decoded, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return decoded, nil
}

// ReadBytes is [Files.ReadBytes] on the disk.
func ReadBytes(path string, limit int64) ([]byte, error) { return Disk.ReadBytes(path, limit) }

// ReadBytes reads a file of any kind, and refuses one of more than limit bytes unread.
func (f Files) ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := f.Open(path)
	if err != nil {
		return nil, f.CannotRead(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, f.CannotRead(path, err)
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	}
	var data bytes.Buffer
	if info.Size() <= limit {
		data.Grow(int(max(info.Size(), 0)) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
			return nil, f.CannotRead(path, err)
		}
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes; check that it is the right file, or split it",
			path, limit)
	}
	if bytes.HasPrefix(data.Bytes(), []byte("version https://git-lfs")) {
		return nil, fmt.Errorf("%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`", path)
	}
	return data.Bytes(), nil
}

// CannotRead is [Files.CannotRead] on the disk.
func CannotRead(path string, err error) error { return Disk.CannotRead(path, err) }

// CannotRead words a failure to open or read path. It keeps errors.Is working.
func (f Files) CannotRead(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, ErrOutside) {
		return fmt.Errorf("cannot read %s: %w; put the file inside, and name it by a relative path", path, err)
	}
	if errors.Is(err, fs.ErrNotExist) {
		if name := f.otherCase(path); name != "" {
			return fmt.Errorf("cannot read %s: %w; letter case and accents must match here, so write %q", path, err, name)
		}
	}
	return fmt.Errorf("cannot read %s: %w; check the path", path, err)
}

// otherCase returns what Windows or macOS would take for the first missing part of a path, or "".
func (f Files) otherCase(path string) string {
	dir := filepath.Dir(path)
	name := filepath.Base(path)
	entries, err := call(f, dir, os.ReadDir, fs.ReadDir)
	if errors.Is(err, fs.ErrNotExist) && dir != path {
		return f.otherCase(dir)
	}
	for _, entry := range entries {
		if entry.Name() != name && strings.EqualFold(Compose(entry.Name()), Compose(name)) {
			return entry.Name()
		}
	}
	return ""
}
