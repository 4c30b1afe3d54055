package props_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/worldgen"
)

// A game's test catches its own code copying an actor behind the kernel's back.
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
	checker := props.NewChecker(k)
	fmt.Println(k.Do(components.SpawnActor{Actor: "troll", At: world.Start}), k.SettleWith(checker.Tick), checker.Sweep())

	ecs.NewMap[components.Actor](k.Store()).New(components.Actor{Name: "troll", Index: components.NoActor})
	if violation, ok := errors.AsType[*props.Violation](checker.Sweep()); ok {
		fmt.Println(violation.Invariant+":", violation.Witness)
	}
	// Output:
	// <nil> <nil> <nil>
	// single-instance: actor "troll" has 2 live copies
}
