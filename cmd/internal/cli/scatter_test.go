package cli_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func TestAnInterruptedScatterLeavesTheLastOutputsWhole(t *testing.T) {
	for _, name := range []string{"forest.csv", "forest.glb", "forest.tscn"} {
		folder := t.TempDir()
		paths := cli.ScatterPaths{Output: filepath.Join(folder, name), Preview: filepath.Join(folder, "forest.png")}
		app := &cli.App{Stdout: io.Discard, Stderr: io.Discard}
		flags := cli.ScatterFlags{Area: "0,0,9000,9000", ScatterPaths: paths}
		job, err := flags.Open(t.Context(), app, nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(
			os.WriteFile(paths.Output, []byte("old"), 0o600), os.WriteFile(paths.Preview, []byte("old"), 0o600),
		); err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		err = job.Finish(app, func(out scatter.Output, o scatter.Options) (*scatter.Report, error) {
			o.Progress = func(int64) { interrupt() }
			return job.Export.Write(ctx, out, o)
		})
		interrupt()
		data, _ := os.ReadFile(paths.Output)
		picture, _ := os.ReadFile(paths.Preview)
		if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || string(data) != "old" ||
			string(picture) != "old" || len(left) != 2 {
			t.Errorf("%s: got %v, and the files %v", name, err, left)
		}
	}
}
