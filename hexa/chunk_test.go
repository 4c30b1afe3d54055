package hexa_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func drawGrid(t *rapid.T) hexa.Grid {
	return hexa.Grid{
		Pattern: rapid.SampledFrom([]hexa.Pattern{hexa.Hex, hexa.Square}).Draw(t, "pattern"),
		Size:    rapid.SampledFrom([]float64{1.5, hexa.MinTileSize, 256, 257, hexa.MaxTileSize}).Draw(t, "size"),
	}
}

func drawPoint(t *rapid.T) geom.Vec2 {
	coordinate := rapid.OneOf(rapid.Float64Range(-hexa.MaxCoordinate, hexa.MaxCoordinate), rapid.SampledFrom([]float64{-hexa.MaxCoordinate, hexa.MaxCoordinate}))
	return xy(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"))
}

func TestTheSpotsInRangeAreThoseWithinTheRadius(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid, radius := drawGrid(t), rapid.IntRange(0, 70).Draw(t, "radius")
		center, whole, count := grid.TileAt(drawPoint(t)), grid.AllSpots(), 0
		for chunk := range grid.Chunks(hexa.Rect{Min: grid.Center(center), Max: grid.Center(center)}.Grow(2 * grid.Size * float64(radius+1))) {
			inRange := grid.SpotsInRange(chunk, center, radius)
			count += inRange.Count()
			for spot := range whole.All() {
				if tile := grid.TileIn(chunk, spot); inRange.Has(spot) != (grid.Distance(tile, center) <= radius) {
					t.Fatalf("the set is wrong about %v", tile)
				}
			}
		}
		if want := map[hexa.Pattern]int{hexa.Hex: 3*radius*(radius+1) + 1, hexa.Square: (2*radius + 1) * (2*radius + 1)}[grid.Pattern]; count != want {
			t.Fatalf("got %d tiles, want %d", count, want)
		}
	})
}

func TestAnAreaHoldsEachTileWhoseCentreIsInItOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid := drawGrid(t)
		first, side := grid.TileAt(drawPoint(t)), rapid.Int32Range(0, 70)
		// Its edges run through tile centres.
		area := hexa.Rect{Min: grid.Center(first), Max: grid.Center(hexa.Tile{Q: first.Q + side.Draw(t, "q"), R: first.R + side.Draw(t, "r")})}
		surplus := 0
		for chunk := range grid.Chunks(area) {
			tiles := grid.SpotsWithin(chunk, area)
			surplus += tiles.Count()
		}
		for q := first.Q - 1; q <= first.Q+71; q++ {
			for r := first.R - 40; r <= first.R+110; r++ {
				if area.Contains(grid.Center(hexa.Tile{Q: q, R: r})) {
					surplus--
				}
			}
		}
		if surplus != 0 {
			t.Fatalf("its chunks hold %d tiles too many", surplus)
		}
	})
}

// Rounding q and r apart would give (0, 0).
func TestAPointNearAHexsCornerFindsItsTile(t *testing.T) {
	grid := hexa.Grid{Pattern: hexa.Hex, Size: 1}
	for point, want := range map[geom.Vec2]hexa.Tile{xy(0.66, 1): {Q: 1}, xy(-0.66, -1): {Q: -1}} {
		if got := grid.TileAt(point); got != want {
			t.Errorf("%v is in %v, want %v", point, got, want)
		}
	}
}

func TestAPointIsInTheTileWithTheNearestCentre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid, point := drawGrid(t), drawPoint(t)
		tile := grid.TileAt(point)
		for _, step := range []hexa.Tile{{Q: 1}, {R: 1}, {Q: -1, R: 1}, {Q: -1}, {R: -1}, {Q: 1, R: -1}} {
			neighbour := hexa.Tile{Q: tile.Q + step.Q, R: tile.R + step.R}
			if grid.Center(neighbour).Sub(point).Length() < grid.Center(tile).Sub(point).Length()-1e-8 || grid.Distance(tile, neighbour) != 1 {
				t.Fatalf("%v is in %v, beside %v", point, tile, neighbour)
			}
		}
		if grid.TileIn(grid.Locate(tile)) != tile || grid.TileAt(grid.Center(tile)) != tile {
			t.Fatalf("%v does not come back", tile)
		}
	})
}

func TestARangeOfSpotsIncludesItsEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.IntRange(0, hexa.ChunkSpots-1).Draw(t, "first")
		last := rapid.IntRange(first, hexa.ChunkSpots-1).Draw(t, "last")
		var got, want hexa.SpotSet
		got.AddRange(hexa.Spot(first), hexa.Spot(last))
		for spot := first; spot <= last; spot++ {
			want.Add(hexa.Spot(spot))
		}
		if got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	})
}
