package worldgen_test

import (
	"fmt"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// farCost is what the far view draws from the foot of a spiral, whose lowest four cells show themselves.
func farCost(t *testing.T, cells int) (triangles, draws int) {
	spiral := fmt.Sprintf("level.spiral={height: %d, actors: %d}", 10*cells, 40*cells)
	w, err := worldgen.Open(t.Context(), "", worldgen.Options{SkipFloors: true}, spiral, "partition.cell_height=10")
	if err != nil {
		t.Fatal(err)
	}
	groups, err := w.FarParts(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	state := far.State{Pawns: []components.CellID{{}}, Shown: []int32{0, 1, 2, 3}}
	for i := range groups {
		state.Loaded = append(state.Loaded, int32(i))
	}
	for _, group := range far.NewTree(w.Level).Plan(state) {
		for i, part := range groups[group.Index] {
			if group.Shows(i) {
				triangles += proxy.Triangles(part)
				draws += proxy.Draws(part)
			}
		}
	}
	return triangles, draws
}

func TestTenTimesTheLevelCostsAtMostTwiceTheFarView(t *testing.T) {
	triangles, draws := farCost(t, 24)
	moreTriangles, moreDraws := farCost(t, 240)
	if moreTriangles <= triangles || moreTriangles > 2*triangles || moreDraws > 2*draws {
		t.Errorf("%d triangles in %d draws become %d in %d", triangles, draws, moreTriangles, moreDraws)
	}
}
