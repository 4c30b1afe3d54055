package band_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func TestACrowdLeavesOutOnlyViewsWithNoSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings, grid := components.DefaultStreaming(), components.Grid{Height: 1, Width: float64(rapid.IntRange(0, 1).Draw(t, "width"))}
		along := rapid.Float64Range(-30, 30)
		places := rapid.Custom(func(t *rapid.T) geom.Vec3 {
			return geom.Vec3{X: along.Draw(t, "x"), Y: along.Draw(t, "y"), Z: along.Draw(t, "z")}
		})
		var views []band.View
		for _, at := range rapid.SliceOfN(places, 9, 40).Draw(t, "pawns") {
			pawn := components.Pawn{Cell: grid.CellAt(at), Velocity: places.Draw(t, "velocity")}
			views = append(views, band.ViewOf(band.ViewpointOf(&pawn, &settings, grid), &settings))
		}
		for _, reach := range rapid.SliceOfN(rapid.IntRange(0, 30), 0, 3).Draw(t, "wants") {
			want := components.Want{At: places.Draw(t, "at"), Band: components.Band{Below: reach, Above: 1, Around: reach}}
			views = append(views, band.ViewOfWant(&want, &settings, grid))
		}
		var crowd band.Crowd
		crowd.Gather(views, &settings, grid.Width == 0)
		for _, at := range rapid.SliceOfN(places, 30, 30).Draw(t, "cells") {
			for i, v := range views {
				o := band.OffsetOf(grid.CellAt(at), v.Cell)
				hasSay := v.Outer.Holds(&o) || !v.IsWant && (o.Farthest() <= crowd.Range || band.ProxyLevel(&o, &settings, 4) < 3)
				if hasSay && !slices.Contains(crowd.Near(grid.CellAt(at)), int32(i)) {
					t.Fatalf("view %d is left out at an offset of %v", i, o)
				}
			}
		}
	})
}
