package staffa_test

import (
	"context"
	"fmt"
	"log"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

// Commands go in, and events come out.
func Example() {
	world, err := worldgen.Open(context.Background(), "", worldgen.Options{}) // "" is the demo.
	if err != nil {
		log.Fatal(err)
	}
	k, err := staffa.New(world.World, staffa.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer k.Close()

	if err := k.Do(components.Teleport{To: geom.Vec3{Z: 105}}); err != nil {
		fmt.Println(err)
	}
	for range 60 {
		k.Step()
		for _, event := range k.Events() {
			switch event.Kind {
			case components.CellShown:
				fmt.Println("solid:", event.Cell)
			case components.PawnReleased:
				fmt.Println(event.Name, "may move")
			}
		}
	}
	// Output:
	// solid: 0,0,9
	// solid: 0,0,10
	// solid: 0,0,11
	// player may move
}

func ExampleRegister() {
	type Health struct{ Points int }

	world, err := worldgen.Open(context.Background(), "", worldgen.Options{})
	if err != nil {
		log.Fatal(err)
	}
	k, err := staffa.New(world.World, staffa.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer k.Close()
	if err := staffa.Register[Health](k, "health"); err != nil {
		fmt.Println(err)
	}
	healths := ecs.NewMap[Health](k.Store())
	send := func(command components.Command) {
		if err := k.Do(command); err != nil {
			fmt.Println(err)
		}
		if err := k.Settle(); err != nil {
			fmt.Println(err)
		}
	}

	send(components.SpawnActor{Actor: "troll", At: world.Start})
	troll, _ := k.Actor("troll")
	healths.Add(troll.Entity, Health{Points: 7})

	send(components.Teleport{To: geom.Vec3{Z: 200}})
	troll, _ = k.Actor("troll")
	fmt.Println(troll.Presence)

	send(components.Teleport{To: world.Start})
	troll, _ = k.Actor("troll")
	fmt.Println(troll.Presence, healths.Get(troll.Entity).Points)
	// Output:
	// streamed_out
	// loaded 7
}
