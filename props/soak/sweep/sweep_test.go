package sweep_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/sweep"
)

func TestTheSweepHasEachKindOfFallOntoAnOpenCellOnce(t *testing.T) {
	level := soaktest.Level(t,
		soaktest.Floor("Top", geom.Vec3{Z: 45}), soaktest.Floor("Middle", geom.Vec3{X: 3, Z: 25}),
		soaktest.Floor("Bottom", geom.Vec3{X: 6, Z: 5}))
	world := soaktest.Open(t, level, "partition.cell_height=10").World
	graph, err := walk.New(t.Context(), walk.Site{World: world}, 1)
	if err != nil {
		t.Fatal(err)
	}
	type kind struct {
		from, to int
		jumps    bool
	}
	kinds := func(flights []walk.Flight) map[kind]bool {
		set := map[kind]bool{}
		for _, f := range flights {
			set[kind{int(f.From.Z+0.5) / 10, int(f.To.Z+0.5) / 10, f.Jumps}] = true
		}
		return set
	}
	ontoBottom := slices.DeleteFunc(slices.Clone(graph.Flights), func(f walk.Flight) bool {
		return !f.Lands || f.To.Z > 10
	})
	falls := sweep.New(world, graph, func(id components.CellID) bool { return id.Z == 0 }).Falls
	all := kinds(ontoBottom)
	played := kinds(falls)
	if !maps.Equal(all, played) || len(falls) > 2*len(all) || len(ontoBottom) < 4*len(all) || len(all) < 4 {
		t.Errorf("%d flights of the kinds %v gave %d falls of the kinds %v", len(ontoBottom), all, len(falls), played)
	}
}

func TestFallsThatRaceNoLoadArePlayedOnceForEachPairOfCells(t *testing.T) {
	level := soaktest.Level(t,
		soaktest.Floor("Top", geom.Vec3{Z: 27}), soaktest.Floor("Middle", geom.Vec3{X: 3, Z: 20}),
		soaktest.Floor("Bottom", geom.Vec3{X: 6, Z: 10}))
	falls := func(sets ...string) int {
		world := soaktest.Open(t, level, append(sets, "partition.cell_height=40")...).World
		graph, err := walk.New(t.Context(), walk.Site{World: world}, 1)
		if err != nil {
			t.Fatal(err)
		}
		needless := sweep.New(world, graph, func(components.CellID) bool { return true }).Needless
		return len(slices.DeleteFunc(needless, func(is bool) bool { return is }))
	}
	if got := falls(); got != 1 {
		t.Errorf("%d falls are played within one cell", got)
	}
	for _, set := range []string{"streaming.hold_on_teleport=false", "streaming.max_full_cells=1"} {
		if got := falls(set); got < 4 {
			t.Errorf("with %s, only %d falls are played", set, got)
		}
	}
}
