package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func openFolder(t *testing.T) (s *Store, dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "a store #1?%20")
	s, err := Open(t.Context(), dir, t.TempDir())
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s, dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func countFiles(t *testing.T, dir string) (n int) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			n++
		}
		return err
	}))
	return n
}

func TestEveryWayInGivesOneObject(t *testing.T) {
	for content, hash := range map[string]string{
		"":    "99aa06d3014798d86001c324468d497f",
		"abc": "06b05ab6733a618578af5f94892f3950",
	} {
		s, dir := openFolder(t)
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		for _, put := range []func() (Ref, error){
			func() (Ref, error) { return s.PutFile(t.Context(), path) },
			func() (Ref, error) { return s.PutBytes(t.Context(), []byte(content)) },
			func() (Ref, error) {
				return s.Put(t.Context(), func(w io.Writer) error {
					_, err := io.WriteString(w, content)
					return err
				})
			},
		} {
			ref, err := put()
			must(t, err)
			var got bytes.Buffer
			must(t, s.Copy(t.Context(), &got, ref))
			if ref != (Ref{hash, int64(len(content))}) || got.String() != content {
				t.Errorf("%q is %v, and reads as %q", content, ref, &got)
			}
		}
		if held, left := countFiles(t, dir), countFiles(t, s.scratch); held != 1 || left != 0 {
			t.Errorf("the store has %d files and the scratch folder %d; want 1 and 0", held, left)
		}
	}
}

func TestDamageIsFoundWithoutReadingPastTheEnd(t *testing.T) {
	for _, damaged := range []string{"0123456780", "012345678", "01234567890", ""} {
		s, dir := openFolder(t)
		ref, err := s.PutBytes(t.Context(), []byte("0123456789"))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, ref.key()), []byte(damaged), 0o600))
		r, err := s.Get(t.Context(), ref)
		if err == nil {
			_, err = io.ReadFull(r, make([]byte, ref.Size))
			must(t, r.Close())
		}
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("%q gave %v", damaged, err)
		}
	}
}

func TestBadRefsAreMissing(t *testing.T) {
	s, _ := openFolder(t)
	for _, ref := range []Ref{{}, {"../../etc", 1}, {strings.Repeat("0", 2*hashBytes), 1}} {
		if _, err := GetJSON[int](t.Context(), s, ref); !errors.Is(err, ErrMissing) {
			t.Errorf("%v gave %v", ref, err)
		}
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	s, dir := openFolder(t)
	broken := errors.New("broken")
	_, putErr := s.Put(t.Context(), func(w io.Writer) error {
		_, _ = w.Write([]byte("half"))
		return broken
	})
	claimed := Ref{strings.Repeat("0", 2*hashBytes), 1 << 20}
	uploadErr := s.upload(t.Context(), claimed, verify(bytes.NewReader(make([]byte, claimed.Size)), claimed, broken))
	if n := countFiles(t, dir); !errors.Is(putErr, broken) || !errors.Is(uploadErr, broken) || n != 0 {
		t.Errorf("got %v, %v and %d files", putErr, uploadErr, n)
	}
}

func TestAFileIsSentAgainOnlyIfOldOrAsked(t *testing.T) {
	for _, c := range []struct {
		age           time.Duration
		rewrite, sent bool
	}{{time.Hour, false, false}, {time.Hour, true, true}, {2 * freshFor, false, true}} {
		s, dir := openFolder(t)
		path := filepath.Join(t.TempDir(), "level.glb")
		must(t, os.WriteFile(path, []byte("good"), 0o600))
		ref, err := s.PutFile(t.Context(), path)
		must(t, err)
		object := filepath.Join(dir, ref.key())
		must(t, os.WriteFile(object, []byte("bad!"), 0o600))
		must(t, os.Chtimes(object, time.Time{}, time.Now().Add(-c.age)))
		s.Rewrite = c.rewrite
		_, err = s.PutFile(t.Context(), path)
		must(t, err)
		if sent := s.Copy(t.Context(), io.Discard, ref) == nil; sent != c.sent {
			t.Errorf("%+v: sent is %v", c, sent)
		}
	}
}

func TestBadLocationsAreRefusedUnrepeated(t *testing.T) {
	for _, location := range []string{
		"ftp://hunter2", "s3://", "s3://key:hunter2@bucket", "file://hunter2/store", "://hunter2",
	} {
		if _, _, err := parseLocation(location); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", location, err)
		}
	}
}

// On Windows these are shares, which keep their two leading slashes.
func TestAPathReachesTheSystemWhole(t *testing.T) {
	for _, location := range []string{`\\server\share\staffa`, "//server/share/staffa"} {
		want, _ := filepath.Abs(location)
		if folder, bucket, err := parseLocation(location); folder != want || bucket != nil || err != nil {
			t.Errorf("%s is %q, %v, %v", location, folder, bucket, err)
		}
	}
	if folder, _, err := parseLocation("file:////server/share"); folder != filepath.FromSlash("//server/share") ||
		err != nil {
		t.Errorf("the URL of a share is %q, %v", folder, err)
	}
}
