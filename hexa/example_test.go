package hexa_test

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Pines on half the tiles, but not in a camp.
func Example() {
	trees := hexa.NewLayer("trees")
	trees.Meshes = []hexa.MeshChoice{{Mesh: "pine", Range: hexa.Range{0, 0.5}}}
	field := &hexa.Field{
		Seed:   1,
		Layers: []hexa.Layer{trees},
		Bans:   []hexa.Ban{{Name: "camp", Center: geom.Vec2{X: 50, Y: 50}, Radius: 10}},
	}
	fmt.Println(field.Validate())

	field.Meshes = []hexa.Mesh{{Name: "pine", Bounds: geom.Box{Max: geom.Vec3{X: 1, Y: 1, Z: 6}}}}
	fmt.Println(field.Validate()) // It can now be a components.World's Field.
	// Output:
	// layers[0].meshes[0].mesh is "pine"; add it to meshes
	// <nil>
}

func ExampleGrid_TileAt() {
	grid := hexa.Grid{Pattern: hexa.Hex, Size: 2}
	tile := grid.TileAt(geom.Vec2{X: 7, Y: 0.5})
	fmt.Println(tile, grid.Center(tile), grid.Distance(tile, hexa.Tile{}))
	// Output: {2 -1} {6 0} 2
}
