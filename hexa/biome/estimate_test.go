package biome

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

// bowl bends as much as it may along every line, so it is the worst case of an estimate.
type bowl struct{ curvature, east, north float64 }

func (b bowl) at(x, y float64) float64 {
	return b.curvature / 2 * ((x-b.east)*(x-b.east) + (y-b.north)*(y-b.north))
}

func (b bowl) Raw(xs, ys, out []float64) {
	for i := range out {
		out[i] = b.at(xs[i], ys[i])
	}
}

func (b bowl) Threshold(bound float64) float64 { return bound }
func (b bowl) MaxCurvature() float64           { return math.Abs(b.curvature) }
func (b bowl) MaxRounding(float64) float64     { return 1e-10 }

func TestAnEstimateIsWithinItsErrorAndSettlesNoTileWrongly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.SampledFrom([]hexa.Pattern{hexa.Hex, hexa.Square}).Draw(t, "pattern")
		grid := hexa.Grid{Pattern: pattern, Size: rapid.Float64Range(0.5, 3).Draw(t, "size")}
		first := grid.TileIn(hexa.Tile{Q: rapid.Int32Range(-2, 2).Draw(t, "q"), R: rapid.Int32Range(-2, 2).Draw(t, "r")}, 0)
		place := rapid.Float64Range(-100, 100)
		b := bowl{rapid.Float64Range(-1e-3, 1e-3).Draw(t, "curvature"), place.Draw(t, "east"), place.Draw(t, "north")}
		exact := func(spot hexa.Spot) float64 {
			center := grid.Center(first.Plus(spot))
			return b.at(center.X, center.Y)
		}
		var e estimate
		var xs, ys candidate.Column
		if !e.take(b, grid, first, xs[:], ys[:]) {
			t.Fatal("no estimate was made")
		}
		threshold := exact(hexa.Spot(rapid.IntRange(0, hexa.ChunkSpots-1).Draw(t, "spot")))
		above, unsure := e.compare(threshold)
		for spot := range hexa.Spot(hexa.ChunkSpots) {
			q, r := int(spot%hexa.RowSpots), int(spot/hexa.RowSpots)
			west, step := e.row(r/block*blocks+q/block, r%block)
			off, allowed := math.Abs(west+step*float64(q%block)-exact(spot)), e.errors[r%block][q%block]
			if off > allowed || off < allowed-1e-9 {
				t.Fatalf("spot %d is off by %v, and its bound is %v", spot, off, allowed)
			}
			if !unsure.Has(spot) && above.Has(spot) != (exact(spot) >= threshold) {
				t.Fatalf("spot %d is settled wrongly", spot)
			}
		}
	})
}
