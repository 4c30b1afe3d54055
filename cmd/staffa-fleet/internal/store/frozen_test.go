package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// The store is of one finished scatter, with one piece.
func TestALedgerOfVersion1ResumesAndIsCleaned(t *testing.T) {
	const ledger = "ec641bc05ab66a23cf91991233559b10e856ae0f3cd314c2e271da35b151f937"
	s, dir := openFolder(t)
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "testdata/frozen/v1/fleet-store"))))

	result, err := s.Once(t.Context(), ledger, "cut-1-0", func(*Store) (Ref, error) {
		return Ref{}, errors.New("the piece was done again")
	})
	must(t, err)
	must(t, s.Copy(t.Context(), io.Discard, result))

	cleaned, err := s.Clean(t.Context(), func(*Ledger) (bool, error) { return true, nil })
	must(t, err)
	if !slices.Equal(cleaned.Campaigns, []string{"frozen"}) || cleaned.Objects != 4 || cleaned.Bytes != 4603 {
		t.Errorf("cleaned %+v", cleaned)
	}
	if left := countFiles(t, dir); left != 1 {
		t.Errorf("%d files are left, want only the one with which a worker tries the store", left)
	}
}
