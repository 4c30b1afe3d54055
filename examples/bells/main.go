// Bells is a small game on the kernel. A bell that rings keeps its part of the
// tower loaded, however far away the player is. The game has a command, a system,
// an event, a tile filter and an invariant, and its test soaks them all.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// open makes the demo's tower, a little lower, in a wood with an avenue.
func open(ctx context.Context) (*worldgen.World, error) {
	world, err := worldgen.Open(ctx, "", worldgen.Options{},
		"level.spiral={height: 100, actors: 300, plinth: false}",
		"layers=[{name: trees, meshes: [{mesh: pine, range: [0, 1]}], tile_size: 6, radius: 8}]")
	if err != nil {
		return nil, err
	}
	return world.WithFilters(avenue)
}

func run(ctx context.Context, out io.Writer) error {
	world, err := open(ctx)
	if err != nil {
		return err
	}
	k, err := staffa.New(world.World, staffa.Options{})
	if err != nil {
		return err
	}
	defer k.Close()
	if err := setup(k); err != nil {
		return err
	}
	top := Pull{Bell: "top", At: geom.Vec3{Z: 95}}
	if err := k.Do(ring.With(top)); err != nil {
		return err
	}
	for shown := false; k.Tick() < int64(2*ringSeconds*world.TickRate); {
		k.Step()
		for _, event := range k.Events() {
			if event.Kind == silent {
				fmt.Fprintf(out, "tick %d: the %s bell is silent\n", k.Tick(), event.Name)
			}
		}
		if cell, _ := k.Cell(world.Level.Grid.CellAt(top.At)); cell.Visible != shown {
			shown = cell.Visible
			fmt.Fprintf(out, "tick %d: its cell is %s\n", k.Tick(), cell.State)
		}
	}
	return nil
}
