// Command stream shows how a game embeds Staffa: it climbs a built level in real
// time, and draws and collides with what the kernel says, from the real loader.
//
//	staffa build -o built
//	go run ./examples/stream built
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

func main() {
	speed := flag.Float64("speed", 30, "metres a second")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() != 1 || !(*speed > 0) {
		log.Fatal("usage: stream [-speed N] DIR, where DIR is a folder that staffa build wrote")
	}
	if err := climb(flag.Arg(0), *speed, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func climb(dir string, speed float64, out io.Writer) error {
	// NoGeometry leaves the meshes on disk, for the loader to bring in.
	world, err := worldgen.Open(context.Background(), dir, worldgen.Options{NoGeometry: true})
	if err != nil {
		return err
	}
	loader, err := bake.NewLoader(world, 0)
	if err != nil {
		return err
	}
	defer loader.Close()
	kernel, err := staffa.New(world.World, staffa.Options{Loader: loader, RealTime: true})
	if err != nil {
		return err
	}
	defer kernel.Close()

	game := game{loader: loader, out: out, position: world.Start, held: true,
		drawn: map[components.Package][]geom.Placement{}, solid: map[components.CellID][]geom.Collider{}}
	frames := time.NewTicker(time.Second / time.Duration(world.TickRate))
	defer frames.Stop()
	for ; game.position.Z < world.Level.Bounds.Max.Z; <-frames.C {
		if !game.held {
			game.position.Z += speed / float64(world.TickRate)
			if err := kernel.Do(components.MovePawn{To: game.position}); err != nil {
				return err
			}
		}
		kernel.Step()
		for _, event := range kernel.Events() {
			if err := game.handle(event); err != nil {
				return err
			}
		}
		game.far, err = loader.Far(kernel)
		if err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "at the top, with %d of the level's %d triangles drawn\n", game.triangles(), world.Triangles)
	return nil
}

// game stands in for a renderer, a physics engine and a player.
type game struct {
	loader   *bake.Loader
	out      io.Writer
	position geom.Vec3
	held     bool
	drawn    map[components.Package][]geom.Placement
	far      []bake.FarPart // All the rest of the level.
	solid    map[components.CellID][]geom.Collider
}

func (g *game) handle(event components.Event) error {
	cell, proxy := components.Package{Cell: event.Cell}, components.Package{Cell: event.Cell, Proxy: true}
	switch event.Kind {
	case components.CellShown:
		for _, part := range g.loader.Parts(event.Cell) {
			if part.Mesh != nil {
				g.drawn[cell] = append(g.drawn[cell], part.Placement)
			}
		}
		for _, collider := range g.loader.Collision(event.Cell) {
			g.solid[event.Cell] = append(g.solid[event.Cell], collider)
		}
		fmt.Fprintf(g.out, "z %6.1f m: cell %s is solid, with %d colliders; %d triangles drawn\n", g.position.Z, event.Cell, len(g.solid[event.Cell]), g.triangles())
	case components.ProxyShown:
		g.drawn[proxy] = g.loader.ProxyParts(event.Cell)[event.ProxyLevel()]
	case components.CellHidden:
		delete(g.drawn, cell) // Meshes are freed only once the game drops them too.
		delete(g.solid, event.Cell)
	case components.ProxyHidden:
		delete(g.drawn, proxy)
	case components.PawnHeld, components.PawnReleased:
		g.held = event.Kind == components.PawnHeld
	case components.LoadFailed:
		return event.Err // The kernel would try again, and a real game might let it.
	}
	return nil
}

func (g *game) triangles() (count int) {
	for _, part := range g.loader.Persistent() {
		if part.Mesh != nil {
			count += part.Mesh.Triangles()
		}
	}
	for _, placements := range g.drawn {
		for _, placement := range placements {
			count += placement.Mesh.Triangles()
		}
	}
	for _, part := range g.far {
		for _, placement := range part.Placements {
			count += placement.Mesh.Triangles()
		}
	}
	return count
}
