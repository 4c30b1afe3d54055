package runner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
)

func TestABaselineAcceptsOnlyWhatItKnows(t *testing.T) {
	level, dir := soaktest.Level(t, soaktest.Shelves(12)...), t.TempDir()
	finish := func(baseline string, sets ...string) *Result {
		s, seen := play(t, soaktest.Open(t, level, append(sets, "partition.cell_height=10")...), bots)
		return must(s.Finish(t.Context(), seen, FinishOptions{Dir: dir, Baseline: must(ReadBaseline(baseline))}))
	}
	write := func(name string, content []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	const noHold = "streaming.hold_on_teleport=false"
	first, written := soakOf(t, level, bots, noHold), filepath.Join(dir, "baseline.json")
	if err := first.WriteBaseline(written); err != nil {
		t.Fatal(err)
	}
	for _, baseline := range []string{written, write("printed.json", must(json.Marshal(first))), write("kind.json", []byte(`{"findings": [{"kind": "fall-through"}]}`))} {
		r := finish(baseline, noHold)
		if passes(t, r); len(r.Accepted) != len(first.Findings[0].Places) {
			t.Errorf("%s accepts %d places of %d", baseline, len(r.Accepted), len(first.Findings[0].Places))
		}
		find(t, finish(baseline, noHold, "streaming.max_full_cells=2"), OverBudget, CauseBudget)
	}
	r := finish(write("one.json", []byte(`{"findings": [{"kind": "fall-through", "cell": [0, 0, 0]}]}`)), noHold)
	if f := find(t, r, FallThrough, CauseTeleport); len(r.Accepted) != 1 || len(f.Places) != len(first.Findings[0].Places)-1 {
		t.Errorf("one known cell accepts %d places, and leaves %d", len(r.Accepted), len(f.Places))
	}
	if must(parseBaseline(`{"findings": [{"kind": "broken-invariant"}]}`)).accepts(first.Grid, &Place{Kind: BrokenInvariant}) {
		t.Error("a baseline accepts a broken invariant")
	}
}

// baselinesOf returns both forms of the baseline of one place: the written one, and the printed result.
func baselinesOf(t *testing.T, grid components.Grid, place Sighting) []*Baseline {
	t.Helper()
	result := &Result{Verdict: Fail, Grid: grid, Findings: []Finding{{Sighting: place, Places: []Sighting{place}}}}
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := result.WriteBaseline(path); err != nil {
		t.Fatal(err)
	}
	return []*Baseline{must(ReadBaseline(path)), must(parseBaseline(string(must(json.Marshal(result)))))}
}

func TestABaselineRefusesWhatIsNewOrClearlyWorse(t *testing.T) {
	then, grown := components.Grid{Height: 4}, components.Grid{Height: 20}
	known := Sighting{Kind: FallThrough, Cause: CauseFall, Actor: "Known", Cell: components.CellID{Z: 3}, Seconds: 1.4}
	for _, c := range []struct {
		name       string
		grid       components.Grid
		z, seconds float64
		want       bool
	}{
		{"the same", then, 14, 1.4, true},
		{"another floor of the cell, with worse luck", then, 15, 1.8, true},
		{"twice as late", then, 14, 2.8, false},
		{"the next cell", then, 17, 1.4, false},
		{"the same floor, renumbered", grown, 14, 1.4, true},
		{"a new floor with the old number", grown, 70, 0.6, false},
		{"a new floor in the cell that took in the old one", grown, 2, 0.6, false},
	} {
		at := geom.Vec3{Z: c.z}
		place := Place{
			Kind: FallThrough, Cause: CauseFall, Actor: "Floor", Cell: c.grid.CellAt(at), Position: at, Seconds: c.seconds,
		}
		for _, baseline := range baselinesOf(t, then, known) {
			if got := baseline.accepts(c.grid, &place); got != c.want {
				t.Errorf("%s: accepted is %v, want %v", c.name, got, c.want)
			}
		}
	}
}

func TestOnlyAPersonCanAcceptASoakThatTestedNothing(t *testing.T) {
	grid, place := components.Grid{Height: 4}, Place{Kind: NothingStreamed, Cause: CauseWideBands}
	written := baselinesOf(t, grid, Sighting{Kind: place.Kind, Cause: place.Cause})
	const version1 = `{"version": 1, "findings": [{"kind":"nothing-streamed","cause":"wide-bands","cell":[0,0,0]}]}`
	for i, baseline := range append(written, must(parseBaseline(version1))) {
		if baseline.accepts(grid, &place) {
			t.Errorf("baseline %d accepts it", i)
		}
	}
	if !must(parseBaseline(`{"findings": [{"kind": "nothing-streamed", "note": "a lobby"}]}`)).accepts(grid, &place) {
		t.Error("an entry with no cell does not accept it")
	}
}

func TestABaselineReadsWholeNumbersAsJSONMeansThem(t *testing.T) {
	b := must(parseBaseline(`{"version": 1.0, "findings": [{"kind": "hole", "cell": [0.0, -0.0, 3e0]}]}`))
	if got := *b.known[0].Cell; got != (components.CellID{Z: 3}) {
		t.Errorf("got the cell %v", got)
	}
}

func TestBadBaselinesSayWhy(t *testing.T) {
	entry := func(members string) string { return `{"findings": [{"kind": "hole", ` + members + `}]}` }
	for _, c := range [][2]string{
		{"", "line 1"},
		{"{\n\"findings\": [,]}", "line 2"},
		{`{"version": 3}`, "version 3"},
		{"{}", "no list of findings"},
		{"[]", "not an object"},
		{`{"findings": [], "gird": {}}`, `did you mean "grid"?`},
		{`{"findings": [], "grid": {"cell_height": 0}}`, "above 0"},
		{`{"findings": [{"kind": "holes"}]}`, `entry 1 of findings: its kind is "holes"`},
		{`{"verdict": "fail", "findings": [{"kind": "hole", "cause": "budget", "cel": [0, 0, 3]}]}`, "lacks the cell"},
		{entry(`"cel": [0, 0, 3]`), `did you mean "cell"?`},
		{entry(`"places": [{"kind": "hole", "cel": [0, 0, 3]}]`), `entry 1 of places: "cel"`},
		{entry(`"cell": null`), "three whole numbers"},
		{entry(`"cell": [3]`), "three whole numbers"},
		{entry(`"cell": [0, 0, 3.5]`), "three whole numbers"},
		{entry(`"cell": [0, 0, 3], "cell": [0, 0, 4]`), "given twice"},
		{entry(`"actor": ""`), "is empty"},
		{entry(`"cause": "Budget"`), `its cause is "Budget"`},
		{entry(`"cause": "slow load"`), `such as "slow-load"`},
		{entry(`"cause": null`), "cause is null"},
		{entry("\"actor\": \"for\xeat\""), "not valid text"},
	} {
		if _, err := parseBaseline(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[1])
		}
	}
}
