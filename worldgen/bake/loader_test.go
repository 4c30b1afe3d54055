package bake_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/built"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func start(t testing.TB, w *worldgen.World, realTime bool) (*staffa.Kernel, *bake.Loader) {
	loader := must(bake.NewLoader(w, 0))
	k := must(staffa.New(w.World, staffa.Options{Loader: loader, RealTime: realTime}))
	t.Cleanup(func() { k.Close(); loader.Close() })
	return k, loader
}

func TestWhatIsShownIsLoadedAndTheRunIsTheSame(t *testing.T) {
	p := newProject(t)
	p.build()
	k, loader := start(t, p.open(p.out, worldgen.Options{NoGeometry: true}), false)
	simulated := must(staffa.New(p.open(p.world, worldgen.Options{NoGeometry: true}).World, staffa.Options{}))
	defer simulated.Close()
	seen := map[components.EventKind]int{}
	for tick := range 600 {
		for _, kernel := range []*staffa.Kernel{k, simulated} {
			check(t, kernel.Do(components.MovePawn{To: geom.Vec3{Z: float64(tick) / 3}}))
			kernel.Step()
		}
		for _, e := range k.Events() {
			seen[e.Kind]++
			if e.Kind == components.CellShown && len(loader.Parts(e.Cell)) == 0 || e.Kind == components.ProxyShown && int(e.Index) >= len(loader.Proxies(e.Cell)) {
				t.Fatalf("%s %s, but it is not loaded", e.Kind, e.Cell)
			}
		}
		if k.Hash() != simulated.Hash() {
			t.Fatalf("at tick %d the real loader has changed the run", tick)
		}
	}
	if seen[components.CellShown] != towerCells || seen[components.ProxyShown] == 0 || loader.Parts(components.CellID{}) != nil || len(loader.Persistent()) != 2 {
		t.Errorf("got events %v, and cell 0 still holds %v", seen, loader.Parts(components.CellID{}))
	}
}

func TestADamagedPackageFailsUntilItIsMended(t *testing.T) {
	for _, realTime := range []bool{false, true} {
		p := newProject(t)
		p.build()
		k, loader := start(t, p.open(p.out, worldgen.Options{NoGeometry: true}), realTime)
		p.flipByte("out/cells/z1.glb")
		cell, failed := components.CellID{Z: 1}, false
		for status, _ := k.Cell(cell); !status.Visible; status, _ = k.Cell(cell) {
			runtime.Gosched()
			k.Step()
			for _, e := range k.Events() {
				if _, damaged := errors.AsType[*built.Damage](e.Err); e.Kind == components.LoadFailed && damaged && !failed {
					failed = true
					p.build()
				}
			}
		}
		if !failed || len(loader.Parts(cell)) != 3 {
			t.Errorf("real time %v: failed %v, with %d parts in the end", realTime, failed, len(loader.Parts(cell)))
		}
	}
}

func TestALoaderNeedsItsOwnFolder(t *testing.T) {
	p := newProject(t)
	p.build()
	_, err := bake.NewLoader(p.open(p.out, worldgen.Options{}, "partition.cell_height=20"), 0)
	wantError(t, err, "does not hold this world's cells")
	_, err = bake.NewLoader(p.open(p.world, worldgen.Options{}), 0)
	wantError(t, err, "needs a world from a built folder")
}

func liveHeap() float64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// heaps are in bytes: before anything is loaded, at the peak of a climb, and with every package loaded.
type heaps struct{ idle, climbing, everything float64 }

func climbSpiral(t testing.TB, actors int) (h heaps) {
	out := t.TempDir()
	c := must(worldfile.Parse(fmt.Appendf(nil, "{level: {spiral: {height: 2000, actors: %d}}, partition: {cell_height: 10}}", actors), ""))
	must(bake.Build(t.Context(), c, out, bake.Options{}))
	base := liveHeap()
	w := must(worldgen.Open(t.Context(), out, worldgen.Options{NoGeometry: true}))
	k, loader := start(t, w, false)
	h.idle = liveHeap() - base
	for z := 5; z < 2000; z += 10 {
		check(t, k.Do(components.MovePawn{To: geom.Vec3{Z: float64(z)}}))
		check(t, k.Settle())
		if z%100 == 95 {
			h.climbing = max(h.climbing, liveHeap()-base)
		}
	}
	for _, cell := range w.Level.Cells {
		check(t, k.Do(components.ForceCells{Cells: components.Slice(cell.ID.Z), To: components.ShowFull}))
	}
	check(t, k.Settle())
	for _, cell := range w.Level.Cells {
		proxy := components.Package{Cell: cell.ID, Proxy: true}
		loader.Load(proxy)
		must(loader.Poll(proxy, true))
	}
	h.everything = liveHeap() - base
	return h
}

// The tables of all actors stay in memory whatever is loaded, so this weighs what comes on top of them.
func TestAClimbHoldsUnderAFifthOfThePackages(t *testing.T) {
	if h := climbSpiral(t, 10_000); h.climbing-h.idle > (h.everything-h.idle)/5 {
		t.Errorf("got heaps of %+v bytes", h)
	}
}

func TestAClimbOfTheDefaultSpiralHoldsUnderAFifthOfTheHeap(t *testing.T) {
	if h := climbSpiral(t, 50_000); h.climbing > h.everything/5 {
		t.Errorf("got heaps of %+v bytes", h)
	}
}

func BenchmarkHeapOfAClimb(b *testing.B) {
	for _, actors := range []int{10_000, 50_000} {
		b.Run(fmt.Sprint(actors, " actors"), func(b *testing.B) {
			var h heaps
			for b.Loop() {
				h = climbSpiral(b, actors)
			}
			b.ReportMetric(h.idle/1e6, "idle-MB")
			b.ReportMetric(h.climbing/1e6, "climbing-MB")
			b.ReportMetric(h.everything/1e6, "everything-MB")
			b.ReportMetric(h.climbing/h.everything, "climbing/everything")
		})
	}
}
