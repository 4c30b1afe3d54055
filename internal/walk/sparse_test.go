package walk_test

import (
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/blocks"
	"github.com/staffa-sim/staffa/internal/walk"
)

// quarry has a start among stones, a pad that only a long jump down leads to, and a row of stones far above it all.
func quarry() (site walk.Site, pad geom.Vec3) {
	solids := []geom.Placement{blocks.Box(-6, 0, -1, -2, 4, 0), blocks.Box(-19, 1, -31, -17, 3, -30)}
	for i := range 8 * 8 {
		x, y := 3*float64(i%8), 3*float64(i/8)
		solids = append(solids, blocks.Box(x, y, -0.5, x+1.2, y+1.2, 0))
	}
	for i := range 5 {
		x := 100 + 3*float64(i)
		solids = append(solids, blocks.Box(x, 0, 49.5, x+1.2, 1.2, 50))
	}
	world := blocks.World(solids...)
	world.Start = geom.Vec3{X: -4, Y: 2}
	return walk.Site{World: world}, geom.Vec3{X: -18, Y: 2, Z: -30}
}

func sparseOf(t *testing.T, site walk.Site, workers int) *walk.Graph {
	t.Helper()
	graph, err := walk.SparseAbove(t.Context(), site, workers, 0)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

func TestASparseGraphReachesAllThatTheWholeOneDoes(t *testing.T) {
	site, pad := quarry()
	whole, sparse := graphOf(t, site), sparseOf(t, site, 1)
	if !sparse.Partial || len(sparse.Flights) > len(whole.Flights)/3 {
		t.Errorf("it has %d flights of %d", len(sparse.Flights), len(whole.Flights))
	}
	want, got := whole.ReachFrom(site.World.Start), sparse.ReachFrom(site.World.Start)
	for i := range whole.Places {
		if p := &whole.Places[i]; want.Has(p) && !got.Has(p) {
			t.Fatalf("it does not reach %v", p.Feet)
		}
	}
	if islands := got.Islands(); !got.Holds(pad) || len(islands) != 1 || islands[0].At.Z != 50 {
		t.Errorf("the pad is reached: %v; the islands are %v", got.Holds(pad), islands)
	}
	if !slices.Equal(sparseOf(t, site, 3).Flights, sparse.Flights) {
		t.Error("three workers trace other flights than one")
	}
}

// The pad is so small and so far down that no flight from a ledge lands on it by chance.
func TestARouteOnACrowdedLevelTakesTheDivesThatTheSoakDoes(t *testing.T) {
	solids := []geom.Placement{blocks.Box(-6, 0, -1, -2, 4, 0), blocks.Box(-17, 7, -61, -16, 8, -60)}
	for i := range 72 * 72 {
		x, y := 10*float64(i%72), 600+10*float64(i/72)
		solids = append(solids, blocks.Box(x, y, -0.5, x+0.9, y+0.9, 0))
	}
	world := blocks.World(solids...)
	world.Start = geom.Vec3{X: -4, Y: 2}
	pad := geom.Vec3{X: -16.5, Y: 7.5, Z: -60}
	graph, err := walk.Scout(t.Context(), walk.Site{World: world}, 0, world.Start, pad)
	if err != nil {
		t.Fatal(err)
	}
	if _, found := graph.Route(world.Start, pad); !found {
		t.Error("there is no route")
	}
}

func TestACompletedGraphAddsTheWaysBackAndKeepsItsOwn(t *testing.T) {
	site, pad := quarry()
	site.Links = []walk.Link{{From: pad, To: site.World.Start}}
	corner := geom.Vec3{X: 21.6, Y: 21.6}
	sparse := sparseOf(t, site, 2)
	flights := slices.Clone(sparse.Flights)
	completed, err := sparse.Completed(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	if _, found := sparse.Route(corner, pad); found || !sparse.Partial || !slices.Equal(sparse.Flights, flights) {
		t.Error("the sparse graph has changed, or had a way back all along")
	}
	if _, found := completed.Route(corner, pad); !found || completed.Partial {
		t.Error("the completed graph has no way back")
	}
	if legs, _ := completed.Route(pad, corner); !takes(legs, walk.Ride) || !slices.Equal(completed.Flights[:len(flights)], flights) {
		t.Error("the completed graph has lost a link or a flight")
	}
}
