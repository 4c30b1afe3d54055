package systems_test

import (
	"context"
	"fmt"
	"log"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/systems"
	"github.com/staffa-sim/staffa/worldgen"
)

// camera aims streaming after the pawns have moved, and before the cells are chosen.
type camera struct{}

func (camera) Step(k *staffa.Kernel, _ []components.Event) {
	if player, ok := k.Pawn(components.Player); ok && player.Motion == components.Falling {
		_ = k.Do(components.SetPitch{Degrees: -90})
	}
}

// A game puts its own system in the middle of the schedule.
func Example() {
	world, err := worldgen.Open(context.Background(), "", worldgen.Options{}, "level.spiral.actors=100")
	if err != nil {
		log.Fatal(err)
	}
	k, err := staffa.New(world.World, staffa.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer k.Close()
	if err := k.AddSystemAt(systems.Move, camera{}); err != nil {
		fmt.Println(err)
	}
	for _, system := range k.Systems()[:5] {
		fmt.Println(system.Stage, system.Name)
	}
	// Output:
	// input clock
	// move animation
	// move motion
	// move systems_test.camera
	// decide update
}
