package hexa_test

import (
	"fmt"
	"log"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Scatter pines on half the tiles of a hectare, but not in a camp.
func Example() {
	trees := hexa.NewLayer("trees")
	trees.Meshes = []hexa.MeshChoice{{Mesh: "pine", Range: hexa.Range{0, 0.5}}}
	pipeline, err := hexa.NewPipeline(&hexa.Field{
		Seed:   1,
		Layers: []hexa.Layer{trees},
		Meshes: []hexa.Mesh{{Name: "pine", Bounds: geom.Box{Max: geom.Vec3{X: 1, Y: 1, Z: 6}}}},
		Bans:   []hexa.Ban{{Name: "camp", Center: geom.Vec2{X: 50, Y: 50}, Radius: 10}},
	})
	if err != nil {
		log.Fatal(err)
	}

	grid, area := trees.Grid(), hexa.Rect{Max: geom.Vec2{X: 100, Y: 100}}
	jobs, placed, banned := []hexa.Job{{Layer: 0}}, 0, 0
	for chunk := range grid.Chunks(area) {
		jobs[0].Tiles = grid.Within(chunk, area)
		pipeline.Evaluate(chunk, jobs)
		placed += len(jobs[0].Instances)
		banned += jobs[0].Rejected[hexa.Banned]
	}
	fmt.Println(placed, "placed,", banned, "banned")
	// Output: 868 placed, 24 banned
}

func ExampleGrid_TileAt() {
	grid := hexa.Grid{Pattern: hexa.Hex, Size: 2}
	tile := grid.TileAt(geom.Vec2{X: 7, Y: 0.5})
	fmt.Println(tile, grid.Center(tile), grid.Distance(tile, hexa.Tile{}))
	// Output: {2 -1} {6 0} 2
}
