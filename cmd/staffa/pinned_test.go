package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// .ci/determinism.sh holds other platforms to the same file.
func TestTheDemoSoaksGiveThePinnedHashes(t *testing.T) {
	pins, err := os.ReadFile("testdata/pinned-hashes.txt")
	if err != nil || len(pins) == 0 {
		t.Fatalf("there are no pins: %v", err)
	}
	for line := range strings.Lines(string(pins)) {
		want, flags, _ := strings.Cut(line, " ")
		out, err := exec.CommandContext(t.Context(), "staffa", append(
			[]string{"soak", "testdata/first-demo.yaml", "--json", "-o", t.TempDir()}, strings.Fields(flags)...,
		)...).Output()
		var result struct{ Hash string }
		if err != nil || json.Unmarshal(out, &result) != nil || result.Hash != want {
			t.Errorf("soak %s: got %q, %v; want %s. If results were meant to change, pin them anew",
				strings.TrimSpace(flags), result.Hash, err, want)
		}
	}
}
