package store

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/zeebo/xxh3"
	"gocloud.dev/gcerrors"
)

// Reading again cannot mend these.
var (
	ErrMissing = errors.New("is missing; give the client and every worker the same --store, " +
		"and run the command with --again")
	ErrDamaged = errors.New("is damaged; run the command with --again to write it afresh")
)

// maxJSONBytes is far above the largest that a campaign writes: a list of all its pieces.
const maxJSONBytes = 1 << 30

func (s *Store) fault(ref Ref, kind error) error {
	return fmt.Errorf("object %.12q of the store %s %w", ref.Hash, s, kind)
}

// Get opens an object. If it is damaged, the read that would reach its end fails with [ErrDamaged].
func (s *Store) Get(ctx context.Context, ref Ref) (io.ReadCloser, error) {
	if !ref.valid() {
		return nil, s.fault(ref, ErrMissing)
	}
	r, err := s.bucket.NewReader(ctx, ref.key(), nil)
	switch {
	case isMissing(err):
		return nil, s.fault(ref, ErrMissing)
	case err != nil:
		return nil, fmt.Errorf("cannot read from the store %s: %w", s, err)
	case r.Size() != ref.Size:
		return nil, errors.Join(s.fault(ref, ErrDamaged), r.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{verify(r, ref, s.fault(ref, ErrDamaged)), r}, nil
}

// Copy writes an object to w.
func (s *Store) Copy(ctx context.Context, w io.Writer, ref Ref) error {
	r, err := s.Get(ctx, ref)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, r.Close())
}

// GetJSON reads what [Store.PutJSON] stored.
func GetJSON[T any](ctx context.Context, s *Store, ref Ref) (value T, err error) {
	if ref.Size > maxJSONBytes {
		return value, s.fault(ref, ErrDamaged)
	}
	var data bytes.Buffer
	if err := s.Copy(ctx, &data, ref); err != nil {
		return value, err
	}
	if err := json.Unmarshal(data.Bytes(), &value); err != nil {
		return value, errors.Join(s.fault(ref, ErrDamaged), err)
	}
	return value, nil
}

// digest works out the Ref of what is written to it.
type digest struct {
	sum  *xxh3.Hasher
	size int64
}

func newDigest() *digest { return &digest{sum: xxh3.New()} }

func (d *digest) Write(p []byte) (int, error) {
	d.size += int64(len(p))
	return d.sum.Write(p)
}

func (d *digest) ref() Ref {
	sum := d.sum.Sum128().Bytes()
	return Ref{hex.EncodeToString(sum[:]), d.size}
}

type verifier struct {
	source   io.Reader
	seen     *digest
	want     Ref
	mismatch error
}

func verify(source io.Reader, want Ref, mismatch error) io.Reader {
	seen := newDigest()
	return &verifier{io.TeeReader(source, seen), seen, want, mismatch}
}

// Read withholds the last bytes of a bad object, so that a caller that never asks for EOF still finds out.
func (v *verifier) Read(p []byte) (int, error) {
	n, err := v.source.Read(p)
	if (errors.Is(err, io.EOF) || v.seen.size >= v.want.Size) && v.seen.ref() != v.want {
		return 0, v.mismatch
	}
	return n, err
}

func isMissing(err error) bool { return gcerrors.Code(err) == gcerrors.NotFound }
