package proof

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func init() { testenv.SeedProperties() }

func levelOf(world *components.World) *Level {
	return NewLevel(&worldgen.World{World: world, Config: &worldfile.Config{}})
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomWorld has a box of collision in most cells. The box fills its cell, is a thin floor, or reaches out of it.
// Some are as large as a moving actor's travel, and their cells span them.
func randomWorld(random *rand.Rand) *components.World {
	grid := components.Grid{Height: pick(random, 2.0, 3, 4, 5, 10), Width: pick(random, 0.0, 0, 0, 8, 20)}
	columns, slices := 1, 8+random.IntN(30)
	if grid.Width > 0 {
		columns, slices = 9, 3+random.IntN(5)
	}
	var actors []fixture.Actor
	spans, hasSpans := map[components.CellID]components.Span{}, random.IntN(3) == 0
	for i := range columns * slices {
		if i > 0 && random.IntN(8) == 0 {
			continue
		}
		at := geom.Vec3{X: (float64(i%columns) + 0.5) * grid.Width, Y: grid.Width / 2, Z: (float64(i/columns) + 0.5) * grid.Height}
		half := geom.Vec3{X: max(grid.Width, 1) / 2, Y: max(grid.Width, 1) / 2, Z: grid.Height / 2}
		box := geom.Box{Min: half.Scale(-1), Max: half}
		box.Min.Z *= pick(random, 1.0, 1, 1, 0, 1.6)
		box.Max.Z *= pick(random, 1.0, 1, 1, 0, 1.6)
		if hasSpans && random.IntN(5) == 0 {
			before := components.CellID{Z: int32(random.IntN(min(i/columns, 9) + 1)), X: int32(random.IntN(i%columns + 1))}
			box.Min = box.Min.Sub(geom.Vec3{X: float64(before.X) * grid.Width, Z: float64(before.Z) * grid.Height})
			spans[grid.CellAt(at)] = components.Span{Before: before}
		}
		actor := fixture.Floor(fmt.Sprint("Box_", i), at)
		actor.Solid = geom.BoxMesh("box", box, nil)
		actors = append(actors, actor)
	}
	world := fixture.World(grid, actors)
	cells := world.Level.Cells
	for i := range cells {
		cells[i].Span = spans[cells[i].ID]
	}
	world.Level.Assets[0] = pick[int64](random, 0, 1000)
	if random.IntN(2) == 0 {
		cells[random.IntN(len(cells))].Bytes *= 300
	}
	if random.IntN(4) == 0 {
		// Then a backlog builds up over several updates.
		for i := range cells {
			cells[i].Bytes = max(cells[i].Bytes, 150*fixture.CellBytes)
		}
	}
	if random.IntN(5) == 0 {
		cells[random.IntN(len(cells))].Dependencies = []int32{int32(random.IntN(len(cells)))}
	}
	world.Seed, world.TickRate = random.Int64N(1000), pick(random, 30, 60, 60)
	world.Body.WalkSpeed, world.Body.TerminalSpeed = pick(random, 3.0, 5, 5, 9), pick(random, 20.0, 55)
	world.Disk = components.Disk{Latency: pick(random, 0.02, 0.3, 1), Bandwidth: pick(random, 1e6, 1e9), Jitter: pick(random, 0, 0, 0.3)}
	world.Streaming = randomSettings(random)
	return world
}

func randomSettings(random *rand.Rand) components.Streaming {
	s := components.DefaultStreaming()
	upTo := func(most int) int { return 1 + random.IntN(most) }
	s.Full = components.Band{Below: upTo(3), Above: upTo(3), Around: upTo(2)}
	s.Preload = components.Band{Below: upTo(4), Above: upTo(4), Around: upTo(2)}
	s.HLOD = components.Band{Below: upTo(4), Above: upTo(4), Around: 2}
	s.Unload = components.Band{Below: pick(random, 5, 8, 14), Above: pick(random, 5, 8), Around: 4}
	s.HysteresisCells, s.HysteresisDistance = random.IntN(3), pick(random, 0, 0.5, 1.5)
	s.UpdateInterval, s.PredictionSeconds = pick(random, 0, 0.05, 0.1, 0.25), pick(random, 0, 0.4, 1)
	s.KeepBelowOnFall, s.CameraCells = random.IntN(2) == 0, pick(random, 0, 0, 0, 1)
	s.MaxLoadsPerUpdate, s.MaxUnloadsPerUpdate = pick(random, 0, 1, 2, 2, 4), pick(random, 0, 2)
	s.MaxFullCells, s.MaxResidentBytes = pick(random, 0, 0, 0, 1, 3, 5), pick[int64](random, 0, 0, 0, 6000, 20_000)
	return s
}

// TestNoPlayerBeatsTheProvedMargin plays the real kernel. Half the worlds are first
// strengthened until they are just proved, which is where a wrong proof shows.
func TestNoPlayerBeatsTheProvedMargin(t *testing.T) {
	touches := 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 4 {
			world := randomWorld(random)
			level, disk := levelOf(world), SlowestOf(world)
			if stronger, ok := level.Strengthen(world.Streaming, disk); ok && random.IntN(2) == 0 {
				world.Streaming = stronger
			}
			touches += attack(t, random, world, level)
		}
	})
	if touches < 10_000 {
		t.Errorf("the player touched proved cells only %d times", touches)
	}
}

func attack(t *rapid.T, random *rand.Rand, world *components.World, level *Level) (touches int) {
	t.Logf("%+v\n%+v\n%+v\n%+v", world.Level.Grid, world.Streaming, world.Disk, level.Envelope)
	world.Floors = nil
	kernel, err := staffa.New(world, staffa.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer kernel.Close()
	player := &hostile{
		t: t, random: random, kernel: kernel, world: world,
		envelope: &level.Envelope, proof: level.Prove(&world.Streaming, SlowestOf(world)),
		residentAt: map[components.CellID]int64{}, solidAt: map[components.CellID]int64{},
	}
	player.play(16)
	return player.touches
}
