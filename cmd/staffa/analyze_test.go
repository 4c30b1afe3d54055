package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// corpusEntry is a file's entry in the corpus's expected.json, which is Y up.
type corpusEntry struct {
	Instances, Triangles int
	Min, Max             *geom.Vec3
}

func TestAnalyzeCorpus(t *testing.T) {
	data, err := os.ReadFile(testenv.Corpus(t, "expected.json"))
	var entries map[string]corpusEntry
	if err != nil || json.Unmarshal(data, &entries) != nil || len(entries) == 0 {
		t.Fatalf("cannot read expected.json: %v", err)
	}
	for name, want := range entries {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			app := cli.App{Stdout: &stdout, Stderr: &stderr}
			code := app.Run(
				&cobra.Command{Use: "staffa"}, []string{"analyze", "--json", testenv.Corpus(t, name)},
				newAnalyzeCommand,
			)
			if code != cli.ExitClean {
				t.Fatalf("exit code %d: %s", code, &stderr)
			}
			want.check(t, stdout.String())
		})
	}
}

func (want corpusEntry) check(t *testing.T, output string) {
	t.Helper()
	var got struct {
		Instances, Triangles int
		Bounds               *geom.Box
	}
	if err := json.Unmarshal([]byte(output), &got); err != nil {
		t.Fatal(err)
	}
	if got.Instances != want.Instances || got.Triangles != want.Triangles || (got.Bounds == nil) != (want.Min == nil) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	if want.Min == nil {
		return
	}
	low := geom.Vec3{X: want.Min.X, Y: -want.Max.Z, Z: want.Min.Y}
	high := geom.Vec3{X: want.Max.X, Y: -want.Min.Z, Z: want.Max.Y}
	if off := got.Bounds.Min.Sub(low).Length() + got.Bounds.Max.Sub(high).Length(); !(off <= 1e-6*high.Sub(low).Length()) {
		t.Errorf("got bounds %v, want %v to %v", *got.Bounds, low, high)
	}
}
