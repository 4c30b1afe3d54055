package text_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/text"
)

func write(t *testing.T, path, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestAPathInAnotherCaseGetsTheRightOne(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "Levels", "Tower.GLB"), "")
	if _, err := os.Stat(filepath.Join(dir, "levels")); err == nil {
		t.Skip("this file system ignores letter case")
	}
	for path, want := range map[string]string{
		"Levels/tower.glb": `write "Tower.GLB"`,
		"levels/Tower.GLB": `write "Levels"`,
		"Levels/cave.glb":  "check the path",
	} {
		if _, err := text.ReadBytes(filepath.Join(dir, path), 9); !errors.Is(err, fs.ErrNotExist) ||
			!strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, want an error that ends in %s", path, err, want)
		}
	}
}

func TestAnLFSPointerIsNotTakenForItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hills.r16")
	write(t, path, "version https://git-lfs.github.com/spec/v1\n")
	if _, err := text.ReadBytes(path, 99); err == nil || !strings.Contains(err.Error(), "git lfs pull") {
		t.Errorf("got %v", err)
	}
}
