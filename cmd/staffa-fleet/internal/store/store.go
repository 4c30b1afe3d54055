// Package store keeps a campaign's inputs and outputs under their hash, in a
// folder or an S3 bucket. Writing an object twice is harmless, and every read is checked.
//
// The hash is the 128-bit XXH3. It guards against accidents, not against those who
// may write to the store; an export writes too fast for a cryptographic one.
package store

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"gocloud.dev/blob"
)

const hashBytes = 16

// Ref names an object by its content.
type Ref struct {
	Hash string `json:"hash"`
	Size int64  `json:"size"`
}

func (r Ref) valid() bool {
	sum, err := hex.DecodeString(r.Hash)
	return err == nil && len(sum) == hashBytes && r.Size >= 0
}

func (r Ref) key() string { return r.Hash[:2] + "/" + r.Hash[2:] }

// Store is safe for concurrent use.
type Store struct {
	// Rewrite makes PutFile send what the store already holds, which mends a damaged copy.
	Rewrite bool

	bucket        *blob.Bucket
	name, scratch string
	folder        string // Empty for S3.
	notes         *notes // Nil unless it came from Noting.
}

// String names the store for messages.
func (s *Store) String() string { return s.name }

// Close releases the store's connections.
func (s *Store) Close() error { return s.bucket.Close() }

// Check fails if the store cannot be written and read.
func (s *Store) Check(ctx context.Context) error {
	ref, err := s.PutBytes(ctx, []byte("staffa-fleet keeps its objects here\n"))
	if err != nil {
		return err
	}
	return s.Copy(ctx, io.Discard, ref)
}

// PutBytes stores data.
func (s *Store) PutBytes(ctx context.Context, data []byte) (Ref, error) {
	sum := newDigest()
	_, _ = sum.Write(data) // Hashing cannot fail.
	return s.note(sum.ref()), s.upload(ctx, sum.ref(), bytes.NewReader(data))
}

// PutJSON stores a value.
func (s *Store) PutJSON(ctx context.Context, value any) (Ref, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return Ref{}, err
	}
	return s.PutBytes(ctx, data)
}

// freshFor is how long a copy counts as present. An older one is sent again,
// so that a rule that expires objects by age never takes one from under a campaign.
const freshFor = 24 * time.Hour

// PutFile stores a file, unless the store has a fresh copy.
func (s *Store) PutFile(ctx context.Context, path string) (Ref, error) {
	file, err := os.Open(path)
	if err != nil {
		return Ref{}, err
	}
	defer func() { _ = file.Close() }()
	sum := newDigest()
	if _, err := io.Copy(sum, file); err != nil {
		return Ref{}, err
	}
	ref := s.note(sum.ref())
	held, statErr := s.bucket.Attributes(ctx, ref.key())
	if statErr == nil && !s.Rewrite && held.Size == ref.Size && time.Since(held.ModTime) < freshFor {
		return ref, nil
	}
	// The file is hashed again as it goes, so one that is saved meanwhile is never stored under the old name.
	err = s.upload(ctx, ref, verify(
		io.NewSectionReader(file, 0, ref.Size), ref,
		fmt.Errorf("%s changed while it was being sent; run the command again", path),
	))
	return ref, err
}

func (s *Store) upload(ctx context.Context, ref Ref, content io.Reader) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	w, err := s.bucket.NewWriter(ctx, ref.key(), &blob.WriterOptions{ContentType: "application/octet-stream"})
	if err == nil {
		_, err = io.Copy(w, content)
		if err != nil {
			abandon() // Or Close would keep the part that was written.
		}
		err = errors.Join(err, w.Close())
	}
	return s.cannotWrite(err)
}

func (s *Store) cannotWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write to the store %s: %w", s, err)
}
