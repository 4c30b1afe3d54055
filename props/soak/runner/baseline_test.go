package runner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/baseline"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

func TestABaselineAcceptsOnlyWhatItKnows(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(12)...)
	dir := t.TempDir()
	finish := func(path string, sets ...string) *finding.Result {
		s, seen := play(t, soaktest.Open(t, level, append(sets, "partition.cell_height=10")...), bots)
		return must(s.Finish(t.Context(), seen, FinishOptions{Dir: dir, Baseline: must(baseline.Read(path))}))
	}
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	const noHold = "streaming.hold_on_teleport=false"
	first := soakOf(t, level, bots, noHold)
	written := filepath.Join(dir, "baseline.json")
	if err := baseline.Write(written, first); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{
		written, write("printed.json", must(json.Marshal(first))),
		write("kind.json", []byte(`{"findings": [{"kind": "fall-through"}]}`)),
	} {
		r := finish(path, noHold)
		passes(t, r)
		if len(r.Accepted) != len(first.Findings[0].Places) {
			t.Errorf("%s accepts %d places of %d", path, len(r.Accepted), len(first.Findings[0].Places))
		}
		find(t, finish(path, noHold, "streaming.max_full_cells=2"), finding.OverBudget, finding.CauseBudget)
	}
	r := finish(write("one.json", []byte(`{"findings": [{"kind": "fall-through", "cell": [0, 0, 0]}]}`)), noHold)
	if f := find(t, r, finding.FallThrough, finding.CauseTeleport); len(r.Accepted) != 1 ||
		len(f.Places) != len(first.Findings[0].Places)-1 {
		t.Errorf("one known cell accepts %d places, and leaves %d", len(r.Accepted), len(f.Places))
	}
}
