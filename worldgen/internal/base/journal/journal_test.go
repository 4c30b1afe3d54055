package journal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/internal/text"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := Open(t.Context(), dir)
	check(t, err)
	return f
}

func TestReadersSeeOneStateWhereverAChangeStops(t *testing.T) {
	names := []string{"a", "sub/b", "sub/c"}
	const unsealed = -1
	for moved := unsealed; moved <= len(names); moved++ {
		dir := t.TempDir()
		f := open(t, dir)
		for _, name := range append(names, "stale/d") {
			check(t, f.Stage(name, []byte("old")))
		}
		check(t, f.Commit(nil))
		for _, name := range names {
			check(t, f.Stage(name, []byte("new")))
		}
		want := "old"
		if moved != unsealed {
			want = "new"
			check(t, f.seal([]string{"stale/d"}))
			for _, name := range names[:moved] {
				check(t, f.root.Rename(pending+"/"+files+"/"+name, name))
			}
		}
		f.unlock() // As a kill would, with nothing tidied.
		check(t, f.root.Close())

		for _, name := range names {
			if got, err := ReadFile(text.Disk, dir, name, 10); string(got) != want {
				t.Errorf("with %d moved, %s is %q (%v), want %q", moved, name, got, err, want)
			}
		}
		open(t, dir).Close()
		for _, name := range names {
			if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
				t.Errorf("with %d moved and then mended, %s is %q (%v), want %q", moved, name, got, err, want)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != map[string]int{"old": 3, "new": 2}[want] {
			t.Errorf("with %d moved, the folder ends as %v", moved, entries)
		}
	}
}

func TestEachStageIsFlushedBeforeTheNext(t *testing.T) {
	f := open(t, t.TempDir())
	defer f.Close()
	var got []string
	f.flushed = func(name string) {
		stage := "staged"
		if f.Exists(pending) {
			stage = "sealed"
		}
		if f.Exists("sub/b") && f.Exists(pending) {
			stage = "moved"
		}
		got = append(got, stage+" "+strings.Replace(name, staging, "S", 1))
	}
	check(t, f.Stage("sub/b", []byte("new")), f.Commit(nil))
	want := []string{
		"staged S/files/sub/b", "staged S/remove", "staged S", "staged S/files", "staged S/files/sub",
		"sealed .", "moved .", "moved sub",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestManyFilesAreAllFlushedBeforeTheyShow(t *testing.T) {
	dir := t.TempDir()
	f := open(t, dir)
	defer f.Close()
	staged := map[string]bool{}
	f.flushed = func(name string) { staged[name] = staged[name] || !f.Exists(pending) }
	for i := range manyFiles {
		check(t, f.Stage(fmt.Sprint("new/sub/", i), []byte{byte(i)}))
	}
	check(t, f.Commit(nil))
	for i := range manyFiles {
		name := fmt.Sprint("new/sub/", i)
		got, err := os.ReadFile(filepath.Join(dir, name))
		if !slices.Equal(got, []byte{byte(i)}) || !staged[path.Join(staging, files, name)] {
			t.Fatalf("%s is %v (%v), and these were flushed in time: %v", name, got, err, staged)
		}
	}
}

func TestASecondOpenWaits(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Open(ctx, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want to wait", err)
	}
	first.Close()
	open(t, dir).Close()
}
