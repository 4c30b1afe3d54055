package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFailedWriteLeavesTheOldFileAndNoLitter(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "out.txt")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	interrupted := errors.New("interrupted")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return interrupted
	})
	if !errors.Is(err, interrupted) {
		t.Fatalf("got %v, want the writer's error", err)
	}
	if got, _ := os.ReadFile(path); string(got) != "old" {
		t.Errorf("the file holds %d bytes, want the old content", len(got))
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}

func TestFolderIsRefused(t *testing.T) {
	if err := WriteBytes(t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("got %v", err)
	}
}

func TestAWriteClearsWhatKilledWritersLeftAndSparesLiveOnes(t *testing.T) {
	dir := t.TempDir()
	left, past := filepath.Join(dir, ".KILLED"+TempSuffix), time.Now()
	if !locks {
		past = past.Add(-2 * grace)
	}
	err := errors.Join(os.WriteFile(left, []byte("half"), 0o666), os.Chtimes(left, past, past), Write(filepath.Join(dir, "slow"), func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, WriteBytes(filepath.Join(dir, "quick"), nil))
	}))
	if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 2 {
		t.Errorf("got %v and %v, want quick and slow", err, entries)
	}
}

func TestErrorsNameTheUsersFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	closed, err := os.Create(path + TempSuffix)
	if err := errors.Join(err, closed.Close()); err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{
		fillFile(path, closed, func(w io.Writer) error { _, err := w.Write(make([]byte, 1<<20)); return err }),
		Write(path, func(io.Writer) error { return os.Mkdir(path, 0o777) }),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), TempSuffix) {
			t.Errorf("got %v", err)
		}
	}
}
