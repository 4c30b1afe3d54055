package store

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAStepRunsAgainOnlyIfItsResultIsGone(t *testing.T) {
	s, dir := openFolder(t)
	runs := 0
	var part Ref
	step := func(s *Store) (_ Ref, err error) {
		runs++
		part, err = s.PutBytes(t.Context(), []byte("a part"))
		must(t, err)
		return s.PutJSON(t.Context(), []Ref{part})
	}
	for _, c := range []struct {
		after string
		do    func() error
		runs  int
	}{
		{"nothing", func() error { return nil }, 1},
		{"a first run", func() error { return nil }, 1},
		{"its part expired", func() error { return os.Remove(filepath.Join(dir, part.key())) }, 2},
		{
			"its entry was damaged",
			func() error { return os.WriteFile(filepath.Join(dir, ledgers, "job", "step"), []byte("{"), 0o600) }, 3,
		},
		{"attaching", func() error {
			_, err := s.Enter(t.Context(), "job", Entry{}, false)
			return err
		}, 3},
		{"starting afresh", func() error {
			_, err := s.Enter(t.Context(), "job", Entry{}, true)
			return err
		}, 4},
	} {
		must(t, c.do())
		result, err := s.Once(t.Context(), "job", "step", step)
		must(t, err)
		if parts, err := GetJSON[[]Ref](t.Context(), s, result); err != nil || parts[0] != part || runs != c.runs {
			t.Errorf("after %s: %d runs, want %d; %v", c.after, runs, c.runs, err)
		}
	}
}
