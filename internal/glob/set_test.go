package glob_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func TestASetMissesNoGlobThatMatches(t *testing.T) {
	madeOf := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	}
	globs := rapid.SliceOfN(madeOf("a", "b", "é", "/", "*", "**", "?", "[ab]", "{a,b/a,}", `\*`).Filter(doublestar.ValidatePattern), 50, 50)
	rapid.Check(t, func(t *rapid.T) {
		var set glob.Set
		all := globs.Draw(t, "globs")
		for i, g := range all {
			set.Add(g, int32(i))
		}
		for _, name := range rapid.SliceOfN(madeOf("a", "b", "é", "a/b", "b/é", "*"), 20, 20).Draw(t, "names") {
			for i, g := range all {
				if glob.Match(g, name) && !slices.Contains(set.Candidates(nil, name), int32(i)) {
					t.Fatalf("%q matches %q, and is no candidate", g, name)
				}
			}
		}
	})
}

func TestASetLeavesOutGlobsThatCannotMatch(t *testing.T) {
	var set glob.Set
	for i := range int32(1000) {
		set.Add(fmt.Sprintf([]string{"Crate_%04d", "Hut_%04d/*", "*_%04d"}[i%3], i), i)
	}
	if got := set.Candidates(nil, "Hut_0001/Crate_0003", "Door_0005"); !slices.Equal(got, []int32{1, 3, 5}) {
		t.Errorf("got %v", got)
	}
}
