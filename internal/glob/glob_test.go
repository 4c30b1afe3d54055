package glob

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"Coin*", "Coin_1", true}, {"Coin*", "hut/Coin_1", true}, {"Coin*", "coin", false}, {"Coin*", "Coin_1/mesh", false},
		{"hut/*", "hut/door", true}, {"hut/*", "hut/loft/door", false}, {"hut/**", "hut/loft/door", true},
		{"{Sky,Sun}*", "Sun", true}, {"Cube[1]", "Cube[1]", true},
	} {
		if got := Match(c.glob, c.name); got != c.want {
			t.Errorf("Match(%q, %q) = %v", c.glob, c.name, got)
		}
	}
}
