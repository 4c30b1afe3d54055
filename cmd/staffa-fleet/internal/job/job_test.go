package job

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/props/soak/route"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func TestPiecesHoldEachUnitOnce(t *testing.T) {
	for _, c := range []struct {
		spec       runner.Spec
		pieceSeeds int64
	}{
		{runner.Spec{Seeds: 1, Seconds: 600}, 0},
		{runner.Spec{Seeds: 0, Seconds: 600, Sweep: true}, 0},
		{runner.Spec{Seeds: 10, Seconds: 600, Sweep: true, Routes: make([]route.Route, 3000)}, 3},
		{runner.Spec{Seeds: 100, Seconds: 600, Sweep: true, Shard: 2, Shards: 7}, math.MaxInt64},
		{runner.Spec{Seeds: 1, Seconds: 600, Shard: 2, Shards: 2}, 0},
		{runner.Spec{Seeds: 100_000, Seconds: 600, Sweep: true}, 1},
		{runner.Spec{Seeds: 1e9, Seconds: 1e7, Sweep: true}, 0},
		{runner.Spec{Seeds: 1e9, Seconds: 1e-300}, 0},
	} {
		name := fmt.Sprintf("%d seeds of %g s, %d a piece", c.spec.Seeds, c.spec.Seconds, c.pieceSeeds)
		job, err := NewSoak(c.spec, c.pieceSeeds)
		if err != nil || job.Pieces < 1 || job.Pieces > campaign.MaxPieces {
			t.Fatalf("%s: %d pieces, %v", name, job.Pieces, err)
		}
		next := 0
		for piece := range job.Pieces {
			units := soakKind{c.spec, job.Pieces}.units(piece)
			size := int64(units.To - units.From)
			if units.From != next || size < 1 && c.spec.Units() > 0 ||
				c.pieceSeeds > 0 && units.From >= c.spec.SeedsFrom() && size > c.pieceSeeds {
				t.Fatalf("%s: piece %d is %v, after unit %d", name, piece, units, next)
			}
			next = units.To
		}
		if next != c.spec.Units() {
			t.Errorf("%s: the pieces end at unit %d of %d", name, next, c.spec.Units())
		}
	}
}

func TestTooManyPiecesNamesTheLeastSize(t *testing.T) {
	const tiles = 7*campaign.MaxPieces + 1
	for _, size := range []int64{-1, 7} {
		if _, err := NewScatter(scatter.Spec{}, tiles, size); err == nil ||
			!strings.Contains(err.Error(), "raise it to 8 ") {
			t.Errorf("%d gave %v", size, err)
		}
	}
	if _, err := NewScatter(scatter.Spec{}, tiles, 8); err != nil {
		t.Error(err)
	}
}
