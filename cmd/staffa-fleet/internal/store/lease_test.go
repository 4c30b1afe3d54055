package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// mustWait reports whether Hold has to wait.
func mustWait(t *testing.T, s *Store, purpose Purpose) bool {
	t.Helper()
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	release, err := s.Hold(ctx, purpose, giveUp)
	if errors.Is(err, context.Canceled) {
		return true
	}
	must(t, err)
	release()
	return false
}

func TestACleanAndAStartingCampaignExcludeEachOther(t *testing.T) {
	for holder, other := range map[Purpose]Purpose{Using: Cleaning, Cleaning: Using} {
		s, dir := openFolder(t)
		release, err := s.Hold(t.Context(), holder, func() { t.Error("an empty store is held") })
		must(t, err)
		if !mustWait(t, s, other) || mustWait(t, s, holder) {
			t.Errorf("while held for %s, exactly %s should wait", holder, other)
		}
		release()
		if mustWait(t, s, other) || countFiles(t, dir) != 0 {
			t.Errorf("the lease for %s outlives its release", holder)
		}
	}
}

func TestTheLeaseOfAKilledProcessLapses(t *testing.T) {
	s, dir := openFolder(t)
	const key = leases + "using-killed"
	must(t, s.writeLease(t.Context(), key))
	must(t, os.Chtimes(filepath.Join(dir, key), time.Time{}, time.Now().Add(-2*lapseAfter)))
	if mustWait(t, s, Cleaning) || countFiles(t, dir) != 0 {
		t.Error("it still holds the store, or is still there")
	}
}
