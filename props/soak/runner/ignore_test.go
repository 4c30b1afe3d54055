package runner

import (
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// Nodes that share a name get ids such as Pit~1a2b3c, and soak.ignore takes the name alone.
func TestIgnoringANameIgnoresAllItsNamesakes(t *testing.T) {
	pits := soaktest.Level(t, soaktest.Floor("Top", geom.Vec3{Z: 55}),
		soaktest.Floor("Pit", geom.Vec3{X: 4, Z: 5}), soaktest.Floor("Pit", geom.Vec3{X: -4, Z: 5}))
	for ignore, want := range map[string]bool{"soak.ignore=[Other]": true, "soak.ignore=[Pit]": false} {
		r := soakOf(t, pits, ledges, "disk.latency=5", ignore)
		if got := slices.ContainsFunc(r.Findings, func(f finding.Finding) bool {
			return f.Kind == finding.FallThrough
		}); got != want {
			t.Errorf("with %s: %q", ignore, messages(r))
		}
	}
}
