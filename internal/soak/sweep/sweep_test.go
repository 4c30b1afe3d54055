package sweep_test

import (
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/core/walk"
	"github.com/staffa-sim/staffa/internal/soak/sweep"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
)

func TestLikeFallsCountOnce(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Top", geom.Vec3{Z: 25}), soaktest.Floor("Bottom", geom.Vec3{X: 3, Z: 5}))
	world := soaktest.Open(t, level, "partition.cell_height=10").World
	graph, err := walk.New(t.Context(), walk.Site{World: world}, 1)
	if err != nil {
		t.Fatal(err)
	}
	type kind struct {
		from, to     int
		jumps, lands bool
	}
	kinds := func(flights []walk.Flight) (list []kind) {
		for _, f := range flights {
			k := kind{from: int(f.From.Z+0.5) / 10}
			if f.Lands {
				k = kind{k.from, int(f.To.Z+0.5) / 10, f.Jumps, true}
			}
			if !slices.Contains(list, k) {
				list = append(list, k)
			}
		}
		return list
	}
	falls := sweep.New(world, graph).Falls
	if all, played := kinds(graph.Flights), kinds(falls); len(played) != len(all) || len(falls) > 2*len(all) || len(graph.Flights) < 300 {
		t.Errorf("%d flights of the kinds %v gave %d falls of the kinds %v", len(graph.Flights), all, len(falls), played)
	}
}
