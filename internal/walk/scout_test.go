package walk_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/testkit/blocks"
	"github.com/staffa-sim/staffa/internal/walk"
)

// steppingStones is 24 by 24 floating stones, a jump apart, and one that is far too high.
func steppingStones() walk.Site {
	random := draw.Stream(1)
	stones := []geom.Placement{blocks.Box(0, 0, 19, 2, 2, 20)}
	for i := range 24 * 24 {
		x, y, z := 4*float64(i%24), 4*float64(i/24), random.Between(0, 0.8)
		stones = append(stones, blocks.Box(x, y, z-0.5, x+1, y+1, z))
	}
	return walk.Site{World: blocks.World(stones...)}
}

func TestAScoutTracesFewFlightsAndAnswersAsTheWholeGraphDoes(t *testing.T) {
	site := steppingStones()
	from, far, high := geom.Vec3{X: 0.5, Y: 0.5, Z: 1}, geom.Vec3{X: 92.5, Y: 92.5, Z: 1}, geom.Vec3{X: 1, Y: 1, Z: 20}
	whole := graphOf(t, site)
	scouted, err := walk.Scout(t.Context(), site, 2, from, far)
	if err != nil {
		t.Fatal(err)
	}
	legs, found := scouted.Route(from, far)
	if !found || !takes(legs, walk.Jump) || !scouted.Partial || len(scouted.Flights) > len(whole.Flights)/4 {
		t.Errorf("found %v, with %d flights of %d", found, len(scouted.Flights), len(whole.Flights))
	}

	// With no way there it makes the whole graph, which is also the same on any number of workers.
	scouted, err = walk.Scout(t.Context(), site, 3, from, high)
	if err != nil {
		t.Fatal(err)
	}
	if _, found := scouted.Route(from, high); found || scouted.Partial {
		t.Errorf("found %v, in a graph that is partial: %v", found, scouted.Partial)
	}
	if !reflect.DeepEqual(scouted.Places, whole.Places) || !slices.Equal(scouted.Flights, whole.Flights) {
		t.Errorf("got %d flights, and the whole graph has %d", len(scouted.Flights), len(whole.Flights))
	}
}

func TestProgressRisesFromNoneToAllAndAnInterruptEndsIt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var shares []float64
	ctx = walk.WithProgress(ctx, func(share float64) {
		shares = append(shares, share)
		if share > 0.35 {
			interrupt()
		}
	})
	if _, err := walk.New(ctx, steppingStones(), 2); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	last := len(shares) - 1
	if !slices.IsSorted(shares) || shares[0] != 0 || shares[last] != 1 || shares[last-1] > 0.5 {
		t.Errorf("told of %v", shares)
	}
}
