package tests

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// cycleTicks is that of every platform.
const cycleTicks = 8 * 60

func platforms(t testing.TB, sets ...string) *worldgen.World {
	return lt.Open(t, "../testdata/platforms/world.yaml", worldgen.Options{}, sets...)
}

// aboard is a run at the start of a cycle, whose body stands at a point.
func aboard(t *testing.T, feet geom.Vec3, sets ...string) *run {
	world := platforms(t, sets...)
	world.Start = feet
	return start(t, world.World).step(cycleTicks).do(c.Run{})
}

func (r *run) wantNear(what string, got, want geom.Vec3, metres float64) {
	r.t.Helper()
	if !(got.Sub(want).Length() <= metres) {
		r.t.Fatalf("at tick %d %s is at %v, want %v", r.Tick(), what, got, want)
	}
}

// shuttle is the seconds for which a platform has gone out, less those for which it has come back.
func shuttle(tick int64) float64 { return 4 - math.Abs(float64(tick%cycleTicks)/60-4) }

func TestTheBodyRidesAWholeCycle(t *testing.T) {
	for name, place := range map[string]func(tick int64) geom.Vec3{
		"sideways at 2": func(tick int64) geom.Vec3 { return lt.V(1+2*shuttle(tick), 20, 2) },
		"sideways at 6": func(tick int64) geom.Vec3 { return lt.V(1+6*shuttle(tick), 40, 2) },
		"upwards at 2":  func(tick int64) geom.Vec3 { return lt.V(1, 60, 2+2*shuttle(tick)) },
		"upwards at 6":  func(tick int64) geom.Vec3 { return lt.V(1, 80, 2+6*shuttle(tick)) },
		"on a spinner": func(tick int64) geom.Vec3 {
			sin, cos := math.Sincos(2 * math.Pi * float64(tick) / cycleTicks)
			return lt.V(3*cos, 100+3*sin, 2)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := aboard(t, place(0)).step(1)
			// It becomes a body in that tick, and so is carried from the next on.
			lag := place(1).Sub(r.player().Position).XY().Length()
			for range cycleTicks {
				before := r.player().Position
				now := r.step(1).player()
				r.wantNear("the body", now.Position, place(r.Tick()), lag+1e-3)
				r.wantNear("its velocity", now.Velocity, now.Position.Sub(before).Scale(60), 1e-3)
			}
			if fell := r.take(c.FellThrough); len(fell) > 0 || lag > 0.11 {
				t.Errorf("it lags by %v m, and has %v", lag, fell)
			}
			r.settle()
		})
	}
}

func TestAJumpKeepsThePlatformsVelocity(t *testing.T) {
	for name, y := range map[string]float64{"Slide6": 40, "Lift6": 80} {
		r := aboard(t, lt.V(0, y, 2)).step(10)
		offset := func() geom.Vec3 { return r.player().Position.Sub(r.actor(name).Position) }
		before := offset()
		if r.do(c.Jump{}).step(20); offset().Z < 0.8 {
			t.Errorf("on %s it is only %v m up", name, offset().Z)
		}
		r.step(80).wantNear("the body", offset(), before, 0.11)
	}
}

func TestWhatDoesNotCarryTheBody(t *testing.T) {
	t.Run("a wall scrapes it off", func(t *testing.T) {
		r := aboard(t, lt.V(0, 160, 2))
		for r.player().Position.Z > 0 && r.Tick() < 2*cycleTicks {
			if at := r.step(1).player().Position; at.X > 3.75 && at.Z > 1 {
				t.Fatalf("it is in the wall at %v", at)
			}
		}
		if r.player().Motion != c.Falling {
			t.Errorf("it is still aboard: %+v", r.player())
		}
	})
	t.Run("a step key leaves it behind", func(t *testing.T) {
		if p := aboard(t, lt.V(0, 120, 2)).step(4*60 + 30).player(); p.Motion != c.Falling || p.Position.X != 0 {
			t.Errorf("%+v", p)
		}
	})
	t.Run("a door pushes it aside", func(t *testing.T) {
		r := aboard(t, lt.V(-3.5, 0, 0)).step(2).do(c.PlayClip{Actor: "Door"}).settle()
		r.wantNear("the body", r.player().Position, lt.V(-1.75+r.World().Body.Radius, 0, 0), 0.01)
	})
}

func TestALaunchFollowsItsArc(t *testing.T) {
	r := aboard(t, lt.V(0, -8, 0)).do(c.Launch{Velocity: lt.V(0, 4, 12)}).settle()
	r.wantNear("the body", r.player().Position, lt.V(0, -8+4*2*12/r.World().Body.Gravity, 0), 0.1)
	if err := r.Do(c.Launch{Velocity: lt.V(0, 0, math.NaN())}); err == nil {
		t.Error("it took NaN")
	}
}

func TestAClipThatEndsElsewhereWaitsToBePlayed(t *testing.T) {
	r := start(t, platforms(t).World).settle()
	door := func(x float64) { r.wantNear("the door", r.actor("Door").Position, lt.V(x, 0, 2.5), 1e-6) }
	door(-5)
	r.do(c.PlayClip{Actor: "Door"}).step(30)
	door(-3.5)
	ahead, _ := r.PoseAt("Door", r.Tick()+10)
	r.wantNear("the door to come", ahead.Position, lt.V(-3, 0, 2.5), 1e-6)
	r.settle()
	door(-2)
	r.do(c.PlayClip{Actor: "Door", Clip: "Shut"}).step(20)
	door(-3)
	r.do(c.MoveActor{Actor: "Door", To: lt.V(7, 0, 2.5)}).step(20)
	door(7)
	r.do(c.PlayClip{Actor: "Door"}).step(20)
	door(-4)
	r.do(c.ResetRegion{Region: "yard"}).step(20)
	door(-5)
	for command, want := range map[c.PlayClip]string{{Actor: "Door", Clip: "Slam"}: `"Shut"`, {Actor: "Wall"}: "no clip moves"} {
		if err := r.Do(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", command, err)
		}
	}
}

func TestPlaySaysWhatLoops(t *testing.T) {
	world := platforms(t, "actors=[{match: Door, play: loop}, {match: Slide2, play: false}, {match: '*Post', play: false}]")
	r := start(t, world.World).step(60 + 30)
	r.wantNear("the door", r.actor("Door").Position, lt.V(-3.5, 0, 2.5), 1e-6)
	r.wantNear("the platform", r.actor("Slide2").Position, lt.V(0, 20, 2), 0)
	r.wantNear("the post", r.actor("Post").Position, lt.V(-3, 100, 3), 0)
	r.do(c.PlayClip{Actor: "Disc"}).step(2 * 60)
	r.wantNear("the post of its rig", r.actor("Post").Position, lt.V(0, 97, 3), 1e-5)
	for index, pose := range r.Poses() {
		authored := world.Level.Actors[index]
		r.wantNear(authored.Name, pose.Turn.Rotate(authored.Position).Add(pose.Shift), r.actor(authored.Name).Position, 1e-9)
	}
}

func TestASaveHoldsRidersAndClipsAtAnyTick(t *testing.T) {
	r := aboard(t, lt.V(1, 141, 2))
	commands := map[int][]c.Command{3: {c.PlayClip{Actor: "Door"}}, 20: {c.Jump{}}, 90: {c.Run{Velocity: geom.Vec2{X: -1}}}}
	var twins []*run
	for tick := range 120 {
		if tick%15 == 0 {
			var save bytes.Buffer
			twin := start(t, r.World())
			if err := r.Save(&save); err != nil {
				t.Fatal(err)
			}
			twins = append(twins, twin.do(c.LoadSave{Save: save.String()}))
		}
		want := r.do(commands[tick]...).step(1).Hash()
		for i, twin := range twins {
			if twin.do(commands[tick]...).step(1).Hash() != want {
				t.Fatalf("save %d differs at tick %d: %+v, want %+v", i, tick, twin.player(), r.player())
			}
		}
	}
}

func TestAMovingActorStreamsByItsWholeTravel(t *testing.T) {
	world := platforms(t)
	if len(world.Level.Persistent.Actors) > 0 || slices.ContainsFunc(world.Warnings, func(w c.Warning) bool { return w.Actor != "" }) {
		t.Errorf("%v stay, with the warnings %v", world.Level.Persistent.Actors, world.Warnings)
	}
	r := start(t, world.World)
	for _, z := range []float64{62, 2, 62, 14, 62, 26} {
		lift := r.goTo(z).actor("Lift6")
		if cell, _ := r.Cell(lift.Cell); cell.Visible != (z < 62) || (lift.Presence == c.Loaded) != (z < 62) {
			t.Errorf("with the pawn at %v m the lift is %s, and its cell %+v", z, lift.Presence, cell)
		}
	}
}

func TestTheGuardHoldsForALateTravel(t *testing.T) {
	world := platforms(t, "streaming.hold_for_floor=true", "streaming.hold_on_teleport=false")
	home := start(t, world.World).actor("Lift6").Cell
	world.Start = lt.V(0, 80, 14) // Far from both ends.
	r := start(t, world.World).do(c.FailLoads{Cells: c.Cells{ID: home}, Count: 2}).step(2)
	if held := r.take(c.PawnHeld); len(held) != 1 || held[0].Cell != home {
		t.Errorf("it is held by %v, want cell %v", held, home)
	}
}

func TestAHeldBodyRidesOn(t *testing.T) {
	r := aboard(t, lt.V(0, 80, 2), "streaming.hold_for_floor=true", "actors=[]")
	r.do(c.MoveActor{Actor: "Ledge62", To: lt.V(0, 82.3, 18)}, c.FailLoads{Cells: c.Slice(4), Count: 100})
	r.do(c.ForceCells{Cells: c.Slice(4), To: c.ShowNothing}).step(4 * 60)
	if len(r.take(c.PawnHeld)) == 0 {
		t.Error("it was never held")
	}
	r.wantNear("the body", r.player().Position, lt.V(0, 80, 26), 1e-3)
}

func TestTheProofCoversALiftsWholeTravel(t *testing.T) {
	holds := func(sets ...string) bool {
		world := platforms(t, sets...)
		level := proof.NewLevel(world)
		return level.Prove(&world.Streaming, proof.SlowestOf(world.World)).Holds()
	}
	if !holds() || holds("disk.latency=1.5") {
		t.Errorf("the default disk is proved: %v; a slow one: %v", holds(), holds("disk.latency=1.5"))
	}
}

func TestABodyThatIsShutInIsFreed(t *testing.T) {
	beside := lt.V(3.5-c.DefaultBody().Radius, 5, 0)
	for name, before := range map[string][]c.Command{"a body": {c.Run{}}, "a point that becomes one": nil} {
		t.Run("by a reset round "+name, func(t *testing.T) {
			r := start(t, platforms(t).World).do(c.DestroyActor{Actor: "Crate"}, c.Teleport{To: lt.V(4.5, 5, 0)})
			r.do(before...).settle().do(c.ResetRegion{Region: "yard"}).settle()
			if before == nil {
				r.wantNear("the point", r.player().Position, lt.V(4.5, 5, 0), 0)
				r.do(c.Run{}).settle()
			}
			r.wantNear("the body", r.player().Position, beside, 0.1)
		})
	}
	for _, height := range []float64{1, 3} {
		t.Run(fmt.Sprint("by a floor that has risen ", height), func(t *testing.T) {
			slab := func(top float64) *c.World {
				return lt.Level("", lt.Node{Name: "Floor", Mesh: lt.Cube, At: at(top - 10), Size: lt.V(20, 20, 20)}).Open(t).World
			}
			var save bytes.Buffer
			if err := start(t, slab(0)).goTo(0).Save(&save); err != nil {
				t.Fatal(err)
			}
			r := start(t, slab(height)).do(c.LoadSave{Save: save.String()}).settle()
			r.wantNear("the pawn", r.player().Position, at(height), 1e-3)
		})
	}
}

// withFarLifts has a body on one lift, and many more lifts far above it.
func withFarLifts(t testing.TB, count int) *staffa.Kernel {
	var instances []string
	for i := range count / 10 { // The level has ten moving actors.
		instances = append(instances, fmt.Sprintf("{name: far%d, file: ../testdata/platforms/level.gltf, at: [0, 0, %d]}", i, 200+100*i))
	}
	world := platforms(t, "partition.cell_height=4", "instances=["+strings.Join(instances, ",")+"]")
	world.Start = lt.V(0, 20, 2)
	k, err := staffa.New(world.World, staffa.Options{Workers: 1})
	if err != nil || len(world.Level.Animated) != count+10 {
		t.Fatal(err, len(world.Level.Animated))
	}
	t.Cleanup(k.Close)
	for tick := range 2 * cycleTicks {
		if tick == cycleTicks && k.Do(c.Run{}) != nil {
			t.Fatal("it cannot run")
		}
		k.Step()
	}
	return k
}

func TestATickAmongMovingActorsAllocatesNothing(t *testing.T) {
	k := withFarLifts(t, 20)
	cycle := func() {
		for range cycleTicks {
			k.Step()
		}
	}
	if allocations := testing.AllocsPerRun(1, cycle); allocations > 0 {
		t.Errorf("a cycle allocates %v times", allocations)
	}
}

func BenchmarkATickWithFarMovingActors(b *testing.B) {
	for _, count := range []int{0, 100, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			k := withFarLifts(b, count)
			b.ReportAllocs()
			for b.Loop() {
				k.Step()
			}
		})
	}
}
