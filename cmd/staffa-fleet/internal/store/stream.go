package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/staffa-sim/staffa/internal/atomicfile"
)

// Put stores what fill writes, however large. If fill fails, nothing is stored.
func (s *Store) Put(ctx context.Context, fill func(io.Writer) error) (Ref, error) {
	if s.folder != "" {
		ref, err := s.putByRename(fill)
		return s.note(ref), s.cannotWrite(err)
	}
	spool, err := os.CreateTemp(s.scratch, "staffa-object-*")
	if err != nil {
		return Ref{}, err
	}
	_ = os.Remove(spool.Name()) // Where the system allows this, not even a kill leaves it behind.
	defer func() {
		_ = spool.Close()
		_ = os.Remove(spool.Name())
	}()
	ref, err := hashInto(spool, fill)
	if err != nil {
		return Ref{}, err
	}
	return s.note(ref), s.upload(ctx, ref, io.NewSectionReader(spool, 0, ref.Size))
}

// putByRename writes the bytes once. A bucket cannot, as it needs their name before it takes them.
func (s *Store) putByRename(fill func(io.Writer) error) (Ref, error) {
	file, err := os.Create(filepath.Join(s.folder, rand.Text()+atomicfile.TempSuffix))
	if err != nil {
		return Ref{}, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	ref, err := hashInto(file, fill)
	if err := errors.Join(err, file.Close()); err != nil {
		return Ref{}, err
	}
	path := filepath.Join(s.folder, filepath.FromSlash(ref.key()))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Ref{}, err
	}
	return ref, os.Rename(file.Name(), path)
}

func hashInto(w io.Writer, fill func(io.Writer) error) (Ref, error) {
	sum := newDigest()
	err := fill(io.MultiWriter(w, sum))
	return sum.ref(), err
}
