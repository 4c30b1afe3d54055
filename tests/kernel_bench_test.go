package tests

import (
	"fmt"
	"io"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

const actorsPerCell = 100

// crowd is a tower with the same density at any size. The first cell's actors are the region "near".
func crowd(b *testing.B, actors int) *staffa.Kernel {
	cells := actors / actorsPerCell
	var managed []fixture.Actor
	for i := range actors - cells {
		cell, region := i%cells, "far"
		if cell == 0 {
			region = "near"
		}
		managed = append(managed, fixture.Managed(fmt.Sprintf("Coin_%06d_%d", cell, i/cells), float64(10*cell+6), c.PolicyRestore, region))
	}
	k, err := staffa.New(fixture.Tower(cells, managed...), staffa.Options{Workers: 1})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(k.Close)
	equal(b, "settling", k.Settle(), nil)
	return k
}

func eachSize(b *testing.B, sizes []int, run func(*testing.B, *staffa.Kernel)) {
	for _, actors := range sizes {
		b.Run(fmt.Sprint("actors=", actors), func(b *testing.B) {
			k := crowd(b, actors)
			b.ReportAllocs()
			run(b, k)
		})
	}
}

// commute keeps the player walking between two points.
func commute(ends [2]geom.Vec3) func(*testing.B, *staffa.Kernel) {
	return func(b *testing.B, k *staffa.Kernel) {
		legs := [2]c.Command{c.WalkTo{To: ends[0]}, c.WalkTo{To: ends[1]}}
		for leg := 0; b.Loop(); k.Step() {
			if pawn, _ := k.Pawn(""); pawn.Motion == c.Still {
				leg++
				equal(b, "walking", k.Do(legs[leg%2]), nil)
			}
		}
	}
}

func BenchmarkTick(b *testing.B) {
	sizes := []int{10_000, 1_000_000}
	b.Run("idle", func(b *testing.B) {
		eachSize(b, sizes, func(b *testing.B, k *staffa.Kernel) {
			for b.Loop() {
				k.Step()
			}
		})
	})
	b.Run("walking", func(b *testing.B) { eachSize(b, sizes, commute([2]geom.Vec3{{X: -4, Z: 5}, {X: 4, Z: 5}})) })
	b.Run("climbing", func(b *testing.B) { eachSize(b, sizes, commute([2]geom.Vec3{at(5), at(905)})) })
}

// BenchmarkGuard is BenchmarkTick with streaming.hold_for_floor, over the same without. They take turns, and the median of the turns counts.
func BenchmarkGuard(b *testing.B) {
	for name, ends := range map[string][2]geom.Vec3{"idle": {}, "walking": {{X: -4, Z: 5}, {X: 4, Z: 5}}, "climbing": {at(5), at(905)}, "a game's moves": {}} {
		b.Run(name, func(b *testing.B) {
			kernels, settings := [2]*staffa.Kernel{crowd(b, 10_000), crowd(b, 10_000)}, c.DefaultStreaming()
			settings.HoldForFloor = true
			equal(b, "guarding", kernels[1].Do(c.SetStreaming{Streaming: settings}), nil)
			var ratios []float64
			var legs [2]int
			for b.Loop() {
				var spent [2]time.Duration
				for i, k := range kernels {
					start := time.Now()
					for range 1000 {
						pawn, _ := k.Pawn("")
						if name == "a game's moves" {
							legs[i]++
							_ = k.Do(c.MovePawn{To: geom.Vec3{X: math.Abs(float64(legs[i]%200-100)) / 25, Z: 5}})
						} else if pawn.Motion == c.Still && name != "idle" {
							legs[i]++
							_ = k.Do(c.WalkTo{To: ends[legs[i]%2]})
						}
						k.Step()
					}
					spent[i] = time.Since(start)
				}
				ratios = append(ratios, float64(spent[1])/float64(spent[0]))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "guarded/plain")
		})
	}
}

// BenchmarkPawns has each pawn climb up and down its own part of a tower. An operation is a simulated second.
func BenchmarkPawns(b *testing.B) {
	const cellsEach = 25
	for _, pawns := range []int{30, 300, 1000} {
		b.Run(fmt.Sprint("pawns=", pawns), func(b *testing.B) {
			world := fixture.Tower(cellsEach * pawns)
			k, err := staffa.New(world, staffa.Options{Workers: 1})
			equal(b, "starting", err, nil)
			defer k.Close()
			home := func(i int) float64 { return float64(10*cellsEach*i+100) + 0.37*float64(i%27) }
			for i := range pawns {
				equal(b, "adding", k.Do(c.AddPawn{Pawn: fmt.Sprint("p", i), At: at(home(i))}), nil)
			}
			equal(b, "settling", k.Settle(), nil)
			for second := 0; b.Loop(); second++ {
				for i := (20 - second%20) % 20; i < pawns; i += 20 {
					equal(b, "walking", k.Do(c.WalkTo{Pawn: fmt.Sprint("p", i), To: at(home(i) + float64(60*(1-(second+i)/20%2)))}), nil)
				}
				for range world.TickRate {
					k.Step()
				}
			}
		})
	}
}

func BenchmarkReset(b *testing.B) {
	eachSize(b, []int{10_000, 1_000_000}, func(b *testing.B, k *staffa.Kernel) {
		var reset c.Command = c.ResetRegion{Region: "near"}
		for b.Loop() {
			equal(b, "resetting", k.Do(reset), nil)
			k.Step()
		}
	})
}

// BenchmarkSave has every record differ from what was authored.
func BenchmarkSave(b *testing.B) {
	eachSize(b, []int{100_000, 1_000_000}, func(b *testing.B, k *staffa.Kernel) {
		equal(b, "resetting", k.Do(c.ResetRegion{Region: "far"}), nil)
		for b.Loop() {
			equal(b, "saving", k.Save(io.Discard), nil)
		}
	})
}

// BenchmarkCommandsOnFewActors should take the same time in both worlds.
func BenchmarkCommandsOnFewActors(b *testing.B) {
	for _, size := range []int{10_000, 300_000} {
		lamp := fixture.Managed("hut/lamp", 5, c.PolicyRestore)
		lamp.Traits.DataLayers = []string{"night"}
		actors := []fixture.Actor{lamp}
		for i := range size {
			actors = append(actors, fixture.Actor{Name: fmt.Sprint("town/brick_", i), At: at(1000)})
		}
		k, err := staffa.New(fixture.Tower(1, actors...), staffa.Options{})
		if err != nil {
			b.Fatal(err)
		}
		for _, command := range []c.Command{
			c.SetValue{Actor: "lamp", Key: "lit"}, c.SetDataLayer{Layer: "night", On: true}, c.SetContainer{Container: "hut", State: c.ContainerLoaded},
		} {
			b.Run(fmt.Sprintf("%T/actors=%d", command, size), func(b *testing.B) {
				equal(b, "warming up", k.Do(command), nil)
				for b.Loop() {
					_ = k.Do(command)
					k.Step()
				}
			})
		}
		k.Close()
	}
}
