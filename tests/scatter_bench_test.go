package tests

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
)

func pinnedWorld(tb testing.TB, sets ...string) *worldgen.World {
	tb.Helper()
	world, err := worldgen.Open(tb.Context(), "../testdata/bench-world.yaml", worldgen.Options{}, sets...)
	if err != nil {
		tb.Fatal(err)
	}
	return world
}

// filled returns a kernel that has finished its first pass.
func filled(tb testing.TB, world *worldgen.World, options staffa.Options) *staffa.Kernel {
	k, err := staffa.New(world.World, options)
	if err != nil {
		tb.Fatal(err)
	}
	finishPass(k, k.Step)
	return k
}

func finishPass(k *staffa.Kernel, step func()) {
	for step(); !slices.ContainsFunc(k.Events(), func(e c.Event) bool { return e.Kind == c.PassFinished }); {
		step()
	}
}

// trek returns the places of a walk in which each is just far enough from the
// last to start a pass. It turns every few, to meet chunks from every side.
func trek(world *worldgen.World) func() geom.Vec2 {
	layer, tile, legs := &world.Field.Layers[0], hexa.Tile{}, 0
	headings := []hexa.Tile{{Q: 1}, {R: 1}, {Q: -1, R: 1}, {Q: -1}, {R: -1}, {Q: 1, R: -1}}
	return func() geom.Vec2 {
		heading, stride := headings[legs/4%len(headings)], int32(layer.Radius/4+1)
		tile, legs = hexa.Tile{Q: tile.Q + stride*heading.Q, R: tile.R + stride*heading.R}, legs+1
		return layer.Grid().Center(tile)
	}
}

func movePlayer(tb testing.TB, k *staffa.Kernel, to geom.Vec2) {
	if err := k.Do(c.MovePawn{To: to.WithZ(0)}); err != nil {
		tb.Fatal(err)
	}
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// race times the kernel and the baseline turn about, and reports their medians.
func race(b *testing.B, unit string, per float64, kernel, baseline func()) {
	var ours, theirs []time.Duration
	for b.Loop() {
		runtime.GC()
		ours = append(ours, timed(kernel))
		runtime.GC()
		theirs = append(theirs, timed(baseline))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours)/per, "kernel-"+unit)
	b.ReportMetric(median(theirs)/per, "baseline-"+unit)
	b.ReportMetric(median(theirs)/median(ours), "x-baseline")
}

func BenchmarkScatterColdFill(b *testing.B) {
	world := pinnedWorld(b)
	rules, n := newScalarRules(world), world.Field.Layers[0].Radius
	race(b, "ns/tile", float64(3*n*(n+1)+1),
		func() { filled(b, world, staffa.Options{Workers: 1}) }, // With one worker there is nothing to close.
		func() { newScalarScatter(rules).pass(geom.Vec2{}) })
}

func BenchmarkScatterRegeneration(b *testing.B) {
	world := pinnedWorld(b)
	k, baseline := filled(b, world, staffa.Options{Workers: 1}), newScalarScatter(newScalarRules(world))
	defer k.Close()
	baseline.pass(geom.Vec2{})
	ours, theirs := trek(world), trek(world)
	race(b, "ms/pass", 1e6,
		func() { movePlayer(b, k, ours()); finishPass(k, k.Step) },
		func() { baseline.pass(theirs()) })
}

// BenchmarkScatterSlowestTick holds the slowest tick of a regeneration in real
// time against the same pass done in one tick.
func BenchmarkScatterSlowestTick(b *testing.B) {
	world := pinnedWorld(b)
	realTime := filled(b, world, staffa.Options{Workers: 1, RealTime: true})
	defer realTime.Close()
	// At one tick a second, a tick's budget holds the whole pass.
	atOnce := filled(b, pinnedWorld(b, "tick_rate=1"), staffa.Options{Workers: 1})
	defer atOnce.Close()
	slowest := func(k *staffa.Kernel, to geom.Vec2) (longest time.Duration) {
		movePlayer(b, k, to)
		finishPass(k, func() {
			longest = max(longest, timed(k.Step))
			time.Sleep(time.Millisecond) // The rest of the frame.
		})
		return longest
	}
	var spread, whole []time.Duration
	for next := trek(world); b.Loop(); {
		to := next()
		spread, whole = append(spread, slowest(realTime, to)), append(whole, slowest(atOnce, to))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(spread)/1e3, "slowest-µs")
	b.ReportMetric(median(spread)/median(whole), "of-one-tick")
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// TestAPlacedTileTakesAtMost90Bytes counts all that the kernel holds, after a fill and after a long walk.
func TestAPlacedTileTakesAtMost90Bytes(t *testing.T) {
	world := pinnedWorld(t)
	before := liveHeap()
	k := filled(t, world, staffa.Options{Workers: 1})
	defer k.Close()
	measure := func(when string) {
		placed := 0
		for _, layer := range k.Layers() {
			placed += layer.Instances
		}
		bytes := float64(liveHeap()-before) / float64(placed)
		t.Logf("%s: %d tiles of %.1f bytes", when, placed, bytes)
		if bytes > 90 {
			t.Fail()
		}
	}
	measure("filled")
	next := trek(world)
	for range 24 {
		movePlayer(t, k, next())
		finishPass(k, k.Step)
	}
	measure("after a walk")
}

func TestTheBaselinePlacesWhatTheKernelDoes(t *testing.T) {
	world := pinnedWorld(t)
	k, baseline := filled(t, world, staffa.Options{Workers: 1}), newScalarScatter(newScalarRules(world))
	defer k.Close()
	baseline.pass(geom.Vec2{})
	to := trek(world)()
	movePlayer(t, k, to)
	finishPass(k, k.Step)
	baseline.pass(to)
	for i, layer := range world.Field.Layers {
		tiles, err := k.Tiles(layer.Name)
		if err != nil || len(tiles) == 0 || len(tiles) != len(baseline.live[i]) {
			t.Fatalf("%s: the kernel has %d tiles (%v), and the baseline %d", layer.Name, len(tiles), err, len(baseline.live[i]))
		}
		for _, tile := range tiles {
			if prop := baseline.props.Get(baseline.live[i][tile.Tile]); prop.position.Sub(tile.Position).Length() > 1e-4 {
				t.Fatalf("%s: the kernel has %+v, and the baseline %+v", layer.Name, tile, *prop)
			}
		}
	}
}
