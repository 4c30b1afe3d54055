package store

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// requestsAtOnce hides a distant store's latency.
const requestsAtOnce = 16

// Ledger is what the store holds of one job.
type Ledger struct {
	Campaigns []string  // The ids that it was sent under.
	Written   time.Time // Of its latest entry.

	folder  string
	keys    []string
	objects []Ref
}

// Cleaned is what Clean removed.
type Cleaned struct {
	Campaigns []string `json:"campaigns"`
	Objects   int      `json:"objects"`
	Bytes     int64    `json:"bytes"`
}

// Clean removes the ledgers that are finished, and the objects that only they have. Hold the store for [Cleaning] first.
func (s *Store) Clean(ctx context.Context, finished func(*Ledger) (bool, error)) (Cleaned, error) {
	cleaned := Cleaned{Campaigns: []string{}}
	all, err := s.readLedgers(ctx)
	if err != nil {
		return cleaned, err
	}
	var gone []*Ledger
	used := map[Ref]bool{}
	for _, ledger := range all {
		over, err := finished(ledger)
		if err != nil {
			return cleaned, err
		}
		for _, ref := range ledger.objects {
			used[ref] = used[ref] || !over
		}
		if over {
			gone = append(gone, ledger)
			cleaned.Campaigns = append(cleaned.Campaigns, ledger.Campaigns...)
		}
	}
	var keys []string
	for ref, used := range used {
		if !used && ref.valid() {
			keys = append(keys, ref.key())
			cleaned.Objects++
			cleaned.Bytes += ref.Size
		}
	}
	// The objects go first, so that a clean which is interrupted can be run again.
	err = s.removeAll(ctx, keys)
	for _, ledger := range gone {
		if err == nil {
			err = s.removeAll(ctx, ledger.keys)
		}
		if s.folder != "" {
			_ = os.Remove(filepath.Join(s.folder, ledger.folder)) // It stays unless it is empty.
		}
	}
	return cleaned, err
}

func (s *Store) removeAll(ctx context.Context, keys []string) error {
	return each(ctx, len(keys), func(ctx context.Context, i int) error { return s.remove(ctx, keys[i]) })
}

func each(ctx context.Context, count int, request func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for i := range count {
		group.Go(func() error { return request(ctx, i) })
	}
	return group.Wait()
}

func (s *Store) readLedgers(ctx context.Context) ([]*Ledger, error) {
	held, err := s.list(ctx, ledgers)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(held))
	err = each(ctx, len(held), func(ctx context.Context, i int) (err error) {
		entries[i], err = s.readEntry(ctx, held[i].Key)
		if isMissing(err) {
			return nil // It was a worker's temporary file.
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read from the store %s: %w", s, err)
	}
	byFolder := map[string]*Ledger{}
	for i, entry := range entries {
		if entry.Version > ledgerVersion {
			return nil, fmt.Errorf("the store %s has campaigns of a newer Staffa; clean it with that version", s)
		}
		folder := path.Dir(held[i].Key)
		if byFolder[folder] == nil {
			byFolder[folder] = &Ledger{folder: folder}
		}
		byFolder[folder].add(held[i].Key, held[i].ModTime, entry)
	}
	var all []*Ledger
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		all = append(all, byFolder[folder])
	}
	return all, nil
}

func (l *Ledger) add(key string, written time.Time, entry Entry) {
	l.keys = append(l.keys, key)
	l.objects = append(l.objects, entry.Objects...)
	if entry.Campaign != "" && !slices.Contains(l.Campaigns, entry.Campaign) {
		l.Campaigns = append(l.Campaigns, entry.Campaign)
	}
	if written.After(l.Written) {
		l.Written = written
	}
}
