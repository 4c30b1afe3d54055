package tests

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// shaft is a ledge over a floor 100 m down, on a disk of 2 s, with shelves beside the way down.
func shaft(guarded bool) *c.World {
	actors := []fixture.Actor{fixture.Floor("Ledge", geom.Vec3{X: -6, Z: 105}), fixture.Floor("Bottom", at(5))}
	for z := 15.0; z < 100; z += 10 {
		actors = append(actors, fixture.Floor(fmt.Sprint("Shelf_", z), geom.Vec3{X: 7, Z: z}))
	}
	world := fixture.World(c.Grid{Height: 10}, actors)
	world.Start, world.Disk, world.Streaming.HoldForFloor = geom.Vec3{X: -6, Z: 105}, c.Disk{Latency: 2, Bandwidth: 1e9}, guarded
	world.Streaming.KeepBelowOnFall, world.Streaming.PredictionSeconds = false, 0
	return world
}

// withoutGeometry is a world as a game that moves its own pawn opens it.
func withoutGeometry(world *c.World) *c.World {
	bare := *world
	bare.Floors, bare.FloorMap = nil, floor.Maps(world.Floors, world.Level)
	return &bare
}

func (r *run) count(kind c.EventKind) (n int) {
	for _, event := range r.log {
		if event.Kind == kind {
			n++
		}
	}
	return n
}

func TestTheGuardHoldsAFallAboveItsLateFloorAndNowhereElse(t *testing.T) {
	for _, guarded := range []bool{false, true} {
		r := start(t, shaft(guarded)).settle()
		r.log = nil
		r.do(c.MovePawn{To: at(105)}, c.Drop{}).settle()
		equal(t, "fell through", r.count(c.FellThrough) > 0, !guarded)
		equal(t, "height", math.Round(r.player().Position.Z), 5)
		if held := r.take(c.PawnHeld); guarded && (len(held) != 1 || held[0].Index != c.ForFloor || held[0].Cell.Z != 0 || held[0].Position.Z > 6) {
			t.Errorf("got the holds %+v", held)
		}
	}
}

// fall plays a game that lets its own pawn fall, moves it in every so many ticks, obeys holds, and collides with what is solid.
func (r *run) fall(from geom.Vec3, every int, declares bool) (landed bool) {
	r.do(c.Teleport{To: from}).settle().log = nil
	seconds, speed := float64(every)/float64(r.World().TickRate), 0.0
	for to := from; to.Z > -20 && r.Tick() < 5000; r.step(every) {
		if r.player().Held {
			r.do(c.SetVelocity{}, c.MovePawn{To: to})
			continue
		}
		speed = min(speed+9.81*seconds, 55)
		before := to.Z
		to.Z -= speed * seconds
		if before >= 5 && to.Z <= 5 && r.cell(0).Visible {
			r.do(c.MovePawn{To: at(5)}, c.SetVelocity{}).step(1)
			return true
		}
		r.do(c.MovePawn{To: to})
		if declares {
			r.do(c.SetVelocity{Velocity: at(-speed)})
		}
	}
	return false
}

func TestAGamesPawnThatPassesALateFloorBetweenTwoMovesFallsThrough(t *testing.T) {
	for z := 90.0; z < 105; z += 0.7 {
		r := start(t, shaft(false))
		equal(t, "landed", r.fall(at(z), 3, true), false)
		if fell := r.take(c.FellThrough); len(fell) != 1 || fell[0].Cell.Z != 0 || math.Abs(fell[0].Position.Z-5) > 0.5 {
			t.Errorf("from %v: got %+v", z, fell)
		}
	}
}

func TestTheGuardCatchesAGamesPawnAlikeWithAndWithoutGeometry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := shaft(true)
		world.Streaming.MaxFullCells = rapid.IntRange(0, 1).Draw(t, "budget")
		from, every, declares := at(rapid.Float64Range(70, 105).Draw(t, "z")), rapid.IntRange(1, 3).Draw(t, "every"), rapid.Bool().Draw(t, "declares")
		whole, bare := start(t, world), start(t, withoutGeometry(world))
		for _, r := range []*run{whole, bare} {
			r.checker.SweepEvery = 50
			equal(t, "landed", r.fall(from, every, declares), true)
			equal(t, "falls through", r.count(c.FellThrough), 0)
			equal(t, "holds", r.count(c.PawnHeld), 1)
			equal(t, "the floor is kept once it has gone", r.do(c.Teleport{To: at(105)}).settle().cell(0).Resident, false)
		}
		equal(t, "hash", bare.Hash(), whole.Hash())
	})
}

func TestTheGuardCatchesAPawnThatFallsWhileItsGameSaysThatItIsStill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := start(t, shaft(true)).settle().do(c.SetVelocity{})
		from, every := at(rapid.Float64Range(70, 105).Draw(t, "z")), rapid.IntRange(2, 3).Draw(t, "every")
		equal(t, "landed", r.fall(from, every, false), true)
		equal(t, "falls through", r.count(c.FellThrough), 0)
	})
}

func TestTheGuardLetsAPawnPassBetweenTheFloorsOfALateCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		left, right := fixture.Floor("Left", geom.Vec3{X: -8, Z: 45}), fixture.Floor("Right", geom.Vec3{X: 8, Z: 45})
		world := fixture.World(c.Grid{Height: 10}, []fixture.Actor{left, right})
		world.Start, world.Disk.Latency, world.Streaming.HoldForFloor = at(200), 60, true
		x := rapid.Float64Range(-1, 1).Draw(t, "x")
		r := start(t, world).settle()
		equal(t, "held between them", r.do(c.MovePawn{To: geom.Vec3{X: x, Z: 45}}).step(2).player().Held, false)
		equal(t, "held over one", r.do(c.MovePawn{To: geom.Vec3{X: x + 8, Z: 45}}).step(2).player().Held, true)
	})
}

func TestTheGuardGoesByTheVelocityThatAGameDeclares(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		height, speed := rapid.Float64Range(1.6, 3).Draw(t, "height"), rapid.SampledFrom([]float64{-55, 0, 55}).Draw(t, "speed")
		r := start(t, shaft(true)).settle().do(c.MovePawn{To: at(5 + height)}).step(1).do(c.MovePawn{To: at(5 + height)}).step(10)
		r.do(c.SetVelocity{Velocity: at(speed)}).step(1)
		equal(t, "held", r.player().HeldForFloor, speed < 0)
	})
}

func TestTheGuardLoadsAFloorThatTheBandsLeaveOutAndLetsItGoAgain(t *testing.T) {
	// The bridge's origin is five cells below its deck.
	bridge := fixture.Floor("Bridge", geom.Vec3{X: 10, Z: 5})
	bridge.Solid = geom.BoxMesh("deck", geom.Box{Min: geom.Vec3{X: -5, Y: -5, Z: 49.9}, Max: geom.Vec3{X: 5, Y: 5, Z: 50}}, nil)
	world := fixture.Tower(6, bridge)
	world.Streaming.HoldForFloor = true
	r := startAt(t, world, 55)
	r.do(c.WalkTo{To: geom.Vec3{X: 12, Z: 55}}).step(56)
	twin := start(t, world)
	twin.load(r.save())
	equal(t, "hash", twin.settle().Hash(), r.settle().Hash())
	equal(t, "falls through", r.count(c.FellThrough), 0)
	equal(t, "the bridge is solid", r.cell(0).Visible, true)
	equal(t, "and afterwards", r.do(c.WalkTo{To: at(55)}).settle().cell(0).Visible, false)
}

func TestTurningTheGuardOffEndsItsHold(t *testing.T) {
	r := start(t, shaft(true)).settle().do(c.MovePawn{To: at(5)}).step(2)
	equal(t, "held", r.player().HeldForFloor, true)
	equal(t, "held afterwards", r.do(c.SetStreaming{Streaming: shaft(false).Streaming}).step(1).player().Held, false)
}

func TestAPhysicsActorIsNeverLiveWhileItsFloorIsNotSolid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		crate := fixture.Managed("Crate", rapid.Float64Range(50, 52.5).Draw(t, "z"), c.PolicyRestore)
		crate.Traits.Kind, crate.Persistent = c.Physics, rapid.Bool().Draw(t, "persistent")
		world := fixture.Tower(12, crate, fixture.Floor("Shelf", at(49.8)))
		world.Streaming.HoldForFloor = true
		r, frozen, states := startAt(t, world, 115), crate.Persistent, map[bool]bool{}
		for _, z := range []float64{55, 115, 5} {
			for r.do(c.WalkTo{To: at(z)}); r.player().Motion != c.Still; {
				for _, event := range r.step(1).Events() {
					if event.Name == "Crate" {
						frozen = event.Kind == c.ActorWaiting
					}
				}
				if actor := r.actor("Crate"); actor.Presence == c.Loaded {
					states[actor.Live] = true
					if actor.Live == frozen || actor.Live != (r.cell(4).Visible && (crate.Persistent || r.cell(5).Visible)) {
						t.Fatalf("at %v it is live: %v; the events froze it: %v", r.player().Position, actor.Live, frozen)
					}
				}
			}
		}
		equal(t, "states seen", len(states), 2)
	})
}
