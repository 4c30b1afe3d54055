package components_test

import (
	"fmt"
	"log"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// A game with a level format of its own can describe a world by hand.
func Example() {
	grid, chest := components.Grid{Height: 10}, geom.Vec3{Z: 12}
	world := &components.World{
		TickRate: 60, Mode: components.Packages,
		Streaming: components.DefaultStreaming(), Disk: components.DefaultDisk(), Body: components.DefaultBody(),
		Level: &components.Level{
			Grid: grid, Bounds: geom.EmptyBox(),
			Containers: []components.Container{{Parent: -1}}, // The main world.
			Actors:     []components.ActorInfo{{Name: "chest", Position: chest, Traits: &components.Traits{Kind: components.Gameplay}}},
			Cells:      []components.CellInfo{{ID: grid.CellAt(chest), Actors: []int32{0}, Bytes: 4096}},
		},
	}
	k, err := staffa.New(world, staffa.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer k.Close()

	for range 10 {
		k.Step()
		for _, event := range k.Events() {
			switch event.Kind {
			case components.ActorAppeared:
				fmt.Println(event.Name, "appeared")
			case components.CellShown:
				fmt.Println("cell", event.Cell, "is solid")
			}
		}
	}
	// Output:
	// chest appeared
	// cell 0,0,1 is solid
}

func ExampleStreaming_Validate() {
	settings := components.DefaultStreaming()
	settings.Unload.Below = 1
	fmt.Println(settings.Validate(false))
	// Output: streaming.unload.below is 1, inside the hlod band; raise it to at least 3
}
