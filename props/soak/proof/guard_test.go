package proof

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// TestTheGuardNeverHoldsInAWorldThatIsProvedWithItsMargin plays worlds that have that margin and no more.
func TestTheGuardNeverHoldsInAWorldThatIsProvedWithItsMargin(t *testing.T) {
	touches := 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		world := randomWorld(random)
		world.TickRate = pick(random, 20, 30, 60, 60)
		world.Body.MaxSlope, world.Body.JumpHeight = pick(random, 30.0, 50), pick(random, 0, 1.2)
		world.Streaming.HoldForFloor = true
		level := levelOf(world)
		if proveBarely(world, level) {
			touches += provoke(t, random, world, level)
		}
	})
	if touches < 10_000 {
		t.Errorf("the player touched proved cells only %d times", touches)
	}
}

// proveBarely finds settings with the margin, and then spends all that is over it: in the show races, and then in the load races.
func proveBarely(world *components.World, level *Level) bool {
	settings, proved := level.Strengthen(world.Streaming, SlowestOf(world))
	if proved {
		settings, proved = level.Widen(settings, SlowestOf(world), floor.GuardMargin)
	}
	if !proved {
		return false
	}
	world.Streaming = settings
	raise := func(value *float64, most float64) {
		for step := (most - *value) / 2; step > 1e-3; step /= 2 {
			before := *value
			*value += step
			if level.Prove(&world.Streaming, SlowestOf(world)).Margin() < floor.GuardMargin {
				*value = before
			}
		}
	}
	raise(&world.Streaming.HysteresisDistance, world.Level.Grid.Height)
	raise(&world.Disk.Latency, 5)
	return true
}

// noHolds is a game's system that fails at the guard's first hold.
type noHolds struct{ *hostile }

func (h noHolds) Step(k *staffa.Kernel, events []components.Event) {
	for _, event := range events {
		if event.Kind == components.PawnHeld && event.ByGuard() {
			h.t.Fatalf("at tick %d, %d after a release, the guard holds the pawn at %v, going at %v, for %+v",
				k.Tick(), k.Tick()-h.releasedAt, h.at, h.velocity, h.proof.Find(event.Cell))
		}
	}
}

// provoke has the hostile player open a game, and then go on. It keeps the geometry, as the guard's maps are made from that.
func provoke(t *rapid.T, random *rand.Rand, world *components.World, level *Level) (touches int) {
	t.Logf("%d %+v\n%+v\n%+v\n%+v", world.TickRate, world.Level.Grid, world.Streaming, world.Disk, level.Envelope)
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
	player.silent = random.IntN(2) == 0
	t.Log("silent:", player.silent)
	kernel.AddSystem(noHolds{player})
	player.teleport(player.somewhere())
	player.dash(player.heading(), 2, false)
	player.play(8)
	for range 8 {
		player.teleport(player.beforeTightest())
		player.stumble()
	}
	return player.touches
}

// beforeTightest is a few cells above or below one of the cells whose margin is the least.
func (h *hostile) beforeTightest() geom.Vec3 {
	tightest := h.proof.Tightest()
	if tightest == nil {
		return h.somewhere()
	}
	bands := pick(h.random, h.world.Streaming.Full, h.world.Streaming.Preload)
	cells := pick(h.random, bands.Below+1, -bands.Above-1, -bands.Above-2)
	grid := h.world.Level.Grid
	return tightest.Solid.Center().XY().WithZ((float64(int(tightest.ID.Z)+cells) + 0.5) * grid.Height)
}

// stumble is an ambush on the tightest cell, with the stair at any moment of it. The guard expects another such move.
func (h *hostile) stumble() {
	heading := geom.Vec3{Z: 1}
	if tightest := h.proof.Tightest(); tightest != nil && tightest.Solid.Center().Z < h.at.Z {
		heading.Z = -1
	}
	h.creepToBorder(heading)
	for looked := false; !looked; {
		looked = h.updatesNext()
		h.move(geom.Vec3{}, 0)
	}
	ticks := pick(h.random, 3, 8, 20, 60)
	stair := h.random.IntN(ticks)
	for tick := range ticks + h.world.TickRate {
		jerk := 0.0
		if tick == stair {
			jerk = heading.Z * h.envelope.Step
		}
		h.move(heading.Scale(flatOut), jerk)
	}
}
