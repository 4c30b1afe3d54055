// Package spool keeps, in a temporary file, what must be written later and may not fit in memory.
package spool

import (
	"bufio"
	"fmt"
	"io"
	"os"
)

// File takes writes, and then gives them back.
type File struct {
	*bufio.Writer
	file *os.File
}

// New returns an empty File, which the caller must close.
func New() (*File, error) {
	file, err := os.CreateTemp("", "staffa-*.bin")
	if err != nil {
		return nil, fmt.Errorf("%w; set TMPDIR to a folder with room", err)
	}
	_ = os.Remove(file.Name()) // Where the system allows this, not even a kill leaves it behind.
	return &File{bufio.NewWriterSize(file, 1<<18), file}, nil
}

// WriteTo copies out all that was written.
func (f *File) WriteTo(w io.Writer) (int64, error) {
	if err := f.Flush(); err != nil {
		return 0, err
	}
	if _, err := f.file.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	return io.Copy(w, f.file)
}

// Close removes the file.
func (f *File) Close() {
	_ = f.file.Close()
	_ = os.Remove(f.file.Name())
}
