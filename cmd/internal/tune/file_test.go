package tune

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// writeOver tunes the world at input, puts old at path and writes there. It returns what path then holds.
func writeOver(t *testing.T, input, path, old string) (string, Written) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile(path, []byte(old), 0o666))
	tuned, err := worldfile.Read(input, "partition.cell_height=2.5", "streaming.preload.below=4",
		"streaming.keep_below_on_fall=false",
		"disk.latency=1")
	check(err)
	written, err := Write(tuned, path)
	check(err)
	content, err := os.ReadFile(path)
	check(err)
	if written.Backup != "" {
		if kept, _ := os.ReadFile(written.Backup); string(kept) != old {
			t.Errorf("%s holds %q, want %q", written.Backup, kept, old)
		}
	}
	return string(content), written
}

func TestOnlyTheTunedKeysOfTheInputChange(t *testing.T) {
	for old, want := range map[string]string{
		"# Mine.\nseed: 3 # Lucky.": "# Mine.\nseed: 3 # Lucky.\npartition:\n  cell_height: 2.5\nstreaming:\n" +
			"  preload: {below: 4}\n  keep_below_on_fall: false\n",

		"partition:\n    Cell-Height: 400 cm  # é\n\nstreaming: # Bands.\n    # Ahead.\n" +
			"    preload: {above: 3, below: 2}\n": "partition:\n    Cell-Height: 2.5  # é\n\nstreaming: # Bands.\n" +
			"    keep_below_on_fall: false\n    # Ahead.\n    preload: {above: 3, below: 4}\n",

		"\ufeffpartition: {}\r\nstreaming: # None.\r\n": "\ufeffpartition: {cell_height: 2.5}\r\n" +
			"streaming: {preload: {below: 4}, keep_below_on_fall: false} # None.\r\n",
	} {
		path := filepath.Join(t.TempDir(), "w.yaml")
		if got, written := writeOver(t, path, path, old); got != want || written != (Written{Edited: true}) {
			t.Errorf("%q became %q, %+v; want %q", old, got, written, want)
		}
	}
}

func TestAnInputThatCannotBeEditedIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w.yaml")
	got, written := writeOver(t, path, path, "streaming:\n  preload: &band {below: 2, above: 3}\n  hlod: *band\n")
	if written != (Written{Backup: path + ".bak"}) || !strings.Contains(got, "cell_height: 2.5") {
		t.Errorf("got %+v and %s", written, got)
	}
}

func TestAnotherFileIsKeptUnlessTuneWroteIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.yaml")
	ours, first := writeOver(t, "", path, "# Mine.\n")
	_, second := writeOver(t, "", path, ours)
	_, third := writeOver(t, "", path, ours+"# Mine again.\n")
	if first.Backup != path+".bak" || second.Backup != "" || third.Backup != path+".bak2" {
		t.Errorf("got %+v, %+v and %+v", first, second, third)
	}
}
