package bake_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Bake a level, and load one of its cells. A game gives the loader to staffa.New instead, as examples/stream does.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "baked")
	if err != nil {
		log.Fatal(err)
	}
	config, err := worldfile.Parse([]byte("{level: {spiral: {height: 50, actors: 200}}, partition: {cell_height: 10}}"), "")
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		report, err := bake.Build(ctx, config, dir, bake.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("rebuilt", report.Rebuilt, "of", report.Cells)
	}

	world, err := worldgen.Open(ctx, dir, worldgen.Options{NoGeometry: true})
	if err != nil {
		log.Fatal(err)
	}
	loader, err := bake.NewLoader(world, 0)
	if err != nil {
		log.Fatal(err)
	}
	cell := components.Package{Cell: components.CellID{Z: 2}}
	loader.Load(cell)
	_, err = loader.Poll(cell, true)
	fmt.Println("loaded:", len(loader.Parts(cell.Cell)) > 0, err)
	loader.Close()
	_ = os.RemoveAll(dir)
	// Output:
	// rebuilt 5 of 5
	// rebuilt 0 of 5
	// loaded: true <nil>
}
