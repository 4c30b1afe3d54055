package worldgen_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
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
	// 1007 actors in 11 cells
	// restore [lower]
}

func ExampleOpenFS() {
	// An embed.FS, or one that fetches over HTTP, works the same way.
	levels := fstest.MapFS{
		"levels/base.yaml":  {Data: []byte("partition: {cell_height: 10}")},
		"levels/tower.yaml": {Data: []byte("{extends: base.yaml, level: {spiral: {height: 50, actors: 200}}}")},
	}
	world, err := worldgen.OpenFS(context.Background(), levels, "levels/tower.yaml", worldgen.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(world.Level.Actors), "actors in", len(world.Level.Cells), "cells, from", len(world.Files), "files")
	// Output: 200 actors in 5 cells, from 2 files
}

func ExampleWorld_WithFilters() {
	world, err := worldgen.Open(context.Background(), "", worldgen.Options{}, "level=null", "terrain=null",
		"layers=[{name: reeds, meshes: [{mesh: reed}]}]", "meshes={reed: {box: [0.1, 0.1, 2]}}")
	if err == nil {
		world, err = world.WithFilters(hexa.Filter{Name: "river", Keep: func(c hexa.Candidate) bool { return c.At.X < 500 }})
	}
	if err != nil {
		log.Fatal(err)
	}
	explanation, err := scatter.Explain(world, geom.Vec2{X: 600})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(explanation.Layers[0].ReasonName())
	// Output: river
}
