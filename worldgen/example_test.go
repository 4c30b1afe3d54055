package worldgen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/staffa-sim/staffa/worldgen"
)

func ExampleOpen() {
	// "" is the demo; a world file, a .glb or a built folder works the same way.
	world, err := worldgen.Open(context.Background(), "", worldgen.Options{},
		"level.spiral={height: 100, actors: 1000}", "partition.cell_height=10")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(world.Level.Actors), "actors in", len(world.Level.Cells), "cells")

	coin, _ := world.Level.FindActor("Coin_0001")
	fmt.Println(world.Level.Actors[coin].Traits.Policy, world.Level.Actors[coin].Traits.Regions)
	// Output:
	// 1000 actors in 10 cells
	// restore [lower]
}
