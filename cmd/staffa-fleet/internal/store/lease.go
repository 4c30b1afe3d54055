package store

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"gocloud.dev/blob"
)

// Purpose is why a process holds the store. Many may hold it for one purpose, but none for the other meanwhile.
type Purpose string

// The purposes.
const (
	Using    Purpose = "using"
	Cleaning Purpose = "cleaning"
)

// A lease is an empty object that its holder writes again and again.
const (
	leases     = "leases/"
	renewEvery = 10 * time.Second
	lapseAfter = time.Minute
	retryEvery = 250 * time.Millisecond
)

// Hold waits until nobody holds the store for the other purpose, and calls waiting once if that takes time.
//
// Each side writes its lease and only then looks for the other's, so at least one of them sees the other.
// A cleaner then gives way, and so the two never wait for each other.
func (s *Store) Hold(ctx context.Context, purpose Purpose, waiting func()) (release func(), err error) {
	key := leases + string(purpose) + "-" + rand.Text()
	for first := true; ; first = false {
		contested, err := s.contest(ctx, key, purpose)
		if err == nil && !contested {
			return s.renew(ctx, key), nil
		}
		if err != nil || purpose == Cleaning {
			s.dropLease(ctx, key)
		}
		if err != nil {
			return nil, err
		}
		if first {
			waiting()
		}
		select {
		case <-ctx.Done():
			s.dropLease(ctx, key)
			return nil, ctx.Err()
		case <-time.After(retryEvery):
		}
	}
}

// contest writes a lease, and reports whether there is a live one for the other purpose.
// It removes those that have lapsed.
func (s *Store) contest(ctx context.Context, key string, purpose Purpose) (contested bool, err error) {
	if err := s.writeLease(ctx, key); err != nil {
		return false, err
	}
	held, err := s.list(ctx, leases)
	if err != nil {
		return false, err
	}
	own := slices.IndexFunc(held, func(lease *blob.ListObject) bool { return lease.Key == key })
	if own < 0 {
		return true, nil // The listing lags, so it may lack the other side's too.
	}
	now := held[own].ModTime // The store's clock, since those of two machines may differ.
	for _, lease := range held {
		if now.Sub(lease.ModTime) > lapseAfter {
			s.dropLease(ctx, lease.Key)
		} else if !strings.HasPrefix(lease.Key, leases+string(purpose)) {
			contested = true
		}
	}
	return contested, nil
}

func (s *Store) renew(ctx context.Context, key string) (release func()) {
	stop := make(chan struct{})
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stop:
				return
			case <-time.After(renewEvery):
				_ = s.writeLease(ctx, key) // There are several more tries before it lapses.
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
		s.dropLease(ctx, key)
	}
}

func (s *Store) writeLease(ctx context.Context, key string) error {
	return s.cannotWrite(s.bucket.WriteAll(ctx, key, nil, &blob.WriterOptions{ContentType: "text/plain"}))
}

// dropLease works after an interrupt too. If it fails, the lease lapses.
func (s *Store) dropLease(ctx context.Context, key string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), renewEvery)
	defer cancel()
	_ = s.remove(ctx, key)
}
