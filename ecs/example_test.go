package ecs_test

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Frozen   struct{}
)

func Example() {
	world := ecs.NewWorld()
	bodies := ecs.NewMap2[Position, Velocity](world)
	ball := bodies.New(Position{}, Velocity{X: 1, Y: 2})
	statue := bodies.New(Position{}, Velocity{X: 1, Y: 2})
	ecs.NewMap[Frozen](world).Add(statue, Frozen{})

	moving := ecs.NewQuery2[Position, Velocity](world, ecs.Without[Frozen]())
	for position, velocity := range moving.Columns() {
		for i := range position {
			position[i].X += velocity[i].X
			position[i].Y += velocity[i].Y
		}
	}

	positions := ecs.NewMap[Position](world)
	fmt.Println(*positions.Get(ball), *positions.Get(statue))
	// Output: {1 2} {0 0}
}

func ExampleMap_NewBatch() {
	world := ecs.NewWorld()
	positions := ecs.NewMap[Position](world)

	entities, rows := positions.NewBatch(500)
	for i := range rows {
		rows[i].X = float64(i)
	}
	chunk := slices.Clone(entities) // The view ends with the next structural change.

	positions.NewBatch(100)
	fmt.Println(world.Len(), *positions.Get(chunk[7]))
	world.RemoveBatch(chunk)
	fmt.Println(world.Len(), world.Alive(chunk[7]))
	// Output:
	// 600 {7 0}
	// 100 false
}

func ExampleBuffer() {
	world := ecs.NewWorld()
	bodies, frozen := ecs.NewMap2[Position, Velocity](world), ecs.NewMap[Frozen](world)
	lost := bodies.New(Position{Y: -1}, Velocity{Y: -5})
	still := bodies.New(Position{Y: 3}, Velocity{})

	later := ecs.NewBuffer(world)
	for table := range ecs.NewQuery2[Position, Velocity](world).Tables() {
		for i, e := range table.Entities {
			if table.A[i].Y < 0 {
				later.Remove(e)
			} else if table.B[i] == (Velocity{}) {
				frozen.DeferAdd(later, e, Frozen{})
			}
		}
	}
	later.Apply()

	fmt.Println(world.Alive(lost), frozen.Has(still))
	// Output: false true
}

func ExampleAddResource() {
	type Clock struct{ Tick int }
	world := ecs.NewWorld()

	ecs.AddResource(world, &Clock{})
	ecs.GetResource[Clock](world).Tick++
	fmt.Println(ecs.GetResource[Clock](world))

	ecs.RemoveResource[Clock](world)
	fmt.Println(ecs.GetResource[Clock](world))
	// Output:
	// &{1}
	// <nil>
}

func ExampleWorld_Stats() {
	world := ecs.NewWorld()
	ecs.NewMap2[Velocity, Position](world).NewBatch(1000)

	fmt.Printf("%+v\n", world.Stats().Tables)
	// Output: [{Components:[ecs_test.Position ecs_test.Velocity] Entities:1000 Capacity:1000 Bytes:40000}]
}
