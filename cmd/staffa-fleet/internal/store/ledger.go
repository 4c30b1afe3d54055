package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
	"gocloud.dev/blob"
)

// A ledger is a folder of entries, for one job on one fleet. It lets a campaign resume, and be cleaned away.
const (
	ledgers       = "campaigns/"
	ledgerVersion = 1
)

// Entry is a step of a job: sending it, a piece or a merge.
type Entry struct {
	Version  int    `json:"version"`
	Campaign string `json:"campaign,omitempty"` // The id that the job was sent under.
	Result   Ref    `json:"result"`
	Objects  []Ref  `json:"objects"` // All that the step stored.
}

type notes struct {
	sync.Mutex
	refs []Ref
}

func (s *Store) note(ref Ref) Ref {
	if s.notes != nil {
		s.notes.Lock()
		defer s.notes.Unlock()
		s.notes.refs = append(s.notes.refs, ref)
	}
	return ref
}

// Noting runs a step, and returns what it stored.
func (s *Store) Noting(step func(*Store) (Ref, error)) (Entry, error) {
	noting := *s
	noting.notes = &notes{}
	result, err := step(&noting)
	return Entry{Version: ledgerVersion, Result: result, Objects: noting.notes.refs}, err
}

// Once returns a step's result, and runs it only if the ledger or the store lacks that.
func (s *Store) Once(ctx context.Context, ledger, name string, step func(*Store) (Ref, error)) (Ref, error) {
	key := ledgers + ledger + "/" + name
	if entry, err := s.readEntry(ctx, key); err == nil && entry.Version == ledgerVersion && s.holds(ctx, entry.Objects) {
		return entry.Result, nil
	}
	entry, err := s.Noting(step)
	if err != nil {
		return Ref{}, err
	}
	return entry.Result, s.writeEntry(ctx, key, entry)
}

func (s *Store) holds(ctx context.Context, objects []Ref) bool {
	return !slices.ContainsFunc(objects, func(ref Ref) bool {
		if !ref.valid() {
			return true
		}
		held, err := s.bucket.Attributes(ctx, ref.key())
		return err != nil || held.Size != ref.Size
	})
}

// Enter adds a sent job to its ledger, and returns the names that were there. Afresh, it first forgets what they finished.
func (s *Store) Enter(ctx context.Context, ledger string, job Entry, afresh bool) (names []string, err error) {
	folder := ledgers + ledger + "/"
	entries, err := s.list(ctx, folder)
	for _, held := range entries {
		if afresh && err == nil {
			err = s.spoil(ctx, held.Key)
		} else {
			names = append(names, strings.TrimPrefix(held.Key, folder))
		}
	}
	if err != nil {
		return nil, err
	}
	// The job's name differs with its cut, and an id may hold what a file's name cannot.
	return names, s.writeEntry(
		ctx, fmt.Sprintf("%sjob-%s-%x", folder, job.Result.Hash, xxh3.HashString(job.Campaign)), job,
	)
}

// spoil removes an entry unless it is a job's, which another campaign may be running.
func (s *Store) spoil(ctx context.Context, key string) error {
	if strings.Contains(key, "/job-") {
		return nil
	}
	return s.remove(ctx, key)
}

// readEntry takes a damaged entry for an empty one.
func (s *Store) readEntry(ctx context.Context, key string) (entry Entry, err error) {
	data, err := s.bucket.ReadAll(ctx, key)
	if json.Unmarshal(data, &entry) != nil {
		return Entry{}, err
	}
	return entry, err
}

func (s *Store) writeEntry(ctx context.Context, key string, entry Entry) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return s.cannotWrite(s.bucket.WriteAll(ctx, key, data, &blob.WriterOptions{ContentType: "application/json"}))
}

func (s *Store) list(ctx context.Context, prefix string) (objects []*blob.ListObject, err error) {
	const pageSize = 1000
	for token := blob.FirstPageToken; len(token) > 0; {
		var page []*blob.ListObject
		page, token, err = s.bucket.ListPage(ctx, token, pageSize, &blob.ListOptions{Prefix: prefix})
		if err != nil {
			return nil, fmt.Errorf("cannot read from the store %s: %w", s, err)
		}
		objects = append(objects, page...)
	}
	return objects, nil
}

func (s *Store) remove(ctx context.Context, key string) error {
	if err := s.bucket.Delete(ctx, key); !isMissing(err) {
		return s.cannotWrite(err)
	}
	return nil
}
