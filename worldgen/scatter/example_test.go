package scatter_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func orchard() *worldgen.World {
	config, err := worldfile.Parse([]byte(`
terrain: {flat: 12}
meshes: {apple: {box: [2, 2, 3]}}
layers: [{name: orchard, pattern: square, tile_size: 5, meshes: [{mesh: apple}]}]
bans: [{name: well, center: [5, 0], radius: 2}]
`), "orchard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	world, err := worldgen.Generate(context.Background(), config, worldgen.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func Example() {
	export, err := scatter.New(orchard(), scatter.Spec{Area: hexa.Rect{Max: geom.Vec2{X: 10, Y: 10}}, Format: scatter.CSV})
	if err != nil {
		log.Fatal(err)
	}
	report, err := export.Write(context.Background(), scatter.Output{Data: os.Stdout}, scatter.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
	// Output:
	// layer,q,r,mesh,x,y,z,qx,qy,qz,qw,scale,ghost
	// orchard,0,0,apple,0,0,12,0,0,0,1,1,0
	// orchard,0,1,apple,0,5,12,0,0,0,1,1,0
	// orchard,1,1,apple,5,5,12,0,0,0,1,1,0
	// LAYER    TILES  PLACED  GHOSTS  REJECTED
	// orchard  4      3       0       banned 1
}

func ExampleExplain() {
	answer, err := scatter.Explain(orchard(), geom.Vec2{X: 6, Y: 1})
	if err != nil {
		log.Fatal(err)
	}
	tile := answer.Layers[0]
	fmt.Println(tile.Q, tile.R, tile.RejectedBy, "because", tile.Why)
	// Output: 1 0 banned because it is inside well
}
