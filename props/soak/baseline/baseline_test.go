package baseline

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

func TestNoBaselineAcceptsABrokenInvariant(t *testing.T) {
	b := must(parse(`{"findings": [{"kind": "broken-invariant"}]}`))
	if b.Accepts(components.Grid{Height: 10}, &finding.Place{Kind: finding.BrokenInvariant}) {
		t.Error("a baseline accepts a broken invariant")
	}
}

// baselinesOf returns both forms of the baseline of one place: the written one, and the printed result.
func baselinesOf(t *testing.T, grid components.Grid, place finding.Sighting) []*Baseline {
	t.Helper()
	result := &finding.Result{
		Verdict:  finding.Fail,
		Grid:     grid,
		Findings: []finding.Finding{{Sighting: place, Places: []finding.Sighting{place}}},
	}
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := Write(path, result); err != nil {
		t.Fatal(err)
	}
	return []*Baseline{must(Read(path)), must(parse(string(must(json.Marshal(result)))))}
}

func TestABaselineRefusesWhatIsNewOrClearlyWorse(t *testing.T) {
	then, grown := components.Grid{Height: 4}, components.Grid{Height: 20}
	known := finding.Sighting{
		Kind:    finding.FallThrough,
		Cause:   finding.CauseFall,
		Actor:   "Known",
		Cell:    components.CellID{Z: 3},
		Seconds: 1.4,
	}
	for _, c := range []struct {
		name       string
		grid       components.Grid
		z, seconds float64
		want       bool
	}{
		{"the same", then, 14, 1.4, true},
		{"another floor of the cell, a little later", then, 15, 1.8, true},
		{"twice as late", then, 14, 2.8, false},
		{"the next cell", then, 17, 1.4, false},
		{"the same floor, renumbered", grown, 14, 1.4, true},
		{"a new floor with the old number", grown, 70, 0.6, false},
		{"a new floor in the cell that took in the old one", grown, 2, 0.6, false},
	} {
		at := geom.Vec3{Z: c.z}
		place := finding.Place{
			Kind:     finding.FallThrough,
			Cause:    finding.CauseFall,
			Actor:    "Floor",
			Cell:     c.grid.CellAt(at),
			Position: at,
			Seconds:  c.seconds,
		}
		for _, baseline := range baselinesOf(t, then, known) {
			if got := baseline.Accepts(c.grid, &place); got != c.want {
				t.Errorf("%s: accepted is %v, want %v", c.name, got, c.want)
			}
		}
	}
}

func TestOnlyAPersonCanAcceptASoakThatTestedNothing(t *testing.T) {
	grid := components.Grid{Height: 4}
	place := finding.Place{Kind: finding.NothingStreamed, Cause: finding.CauseWideBands}
	written := baselinesOf(t, grid, finding.Sighting{Kind: place.Kind, Cause: place.Cause})
	const version1 = `{"version": 1, "findings": [{"kind":"nothing-streamed","cause":"wide-bands","cell":[0,0,0]}]}`
	for i, baseline := range append(written, must(parse(version1))) {
		if baseline.Accepts(grid, &place) {
			t.Errorf("baseline %d accepts it", i)
		}
	}
	if !must(parse(`{"findings": [{"kind": "nothing-streamed", "note": "a lobby"}]}`)).Accepts(grid, &place) {
		t.Error("an entry with no cell does not accept it")
	}
}

func TestABaselineReadsWholeNumbersAsJSONMeansThem(t *testing.T) {
	b := must(parse(`{"version": 1.0, "findings": [{"kind": "hole", "cell": [0.0, -0.0, 3e0]}]}`))
	if got := *b.entries[0].Cell; got != (components.CellID{Z: 3}) {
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
		if _, err := parse(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[1])
		}
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add(`{"findings": [{"kind": "hole", "places": [{"kind": "hole", "cell": [0, 0, 1]}]}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		b, err := parse(content)
		if err == nil && b.Accepts(components.Grid{Height: 1}, &finding.Place{Kind: finding.BrokenInvariant}) {
			t.Error("a baseline accepts a broken invariant")
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
