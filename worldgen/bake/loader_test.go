package bake_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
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
	simulated := must(staffa.New(p.open(p.out, worldgen.Options{NoGeometry: true}).World, staffa.Options{}))
	defer simulated.Close()
	seen := map[components.EventKind]int{}
	for tick := range 600 {
		for _, kernel := range []*staffa.Kernel{k, simulated} {
			check(t, kernel.Do(components.MovePawn{To: geom.Vec3{Z: float64(tick) / 3}}))
			kernel.Step()
		}
		for _, e := range k.Events() {
			seen[e.Kind]++
			if e.Kind == components.CellShown && len(loader.Parts(e.Cell)) == 0 || e.Kind == components.ProxyShown && e.ProxyLevel() >= len(loader.ProxyParts(e.Cell)) {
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
		p.flipByte("out/cells/z1.glb.packed")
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

func buildSpiral(t testing.TB, actors int) (folder string) {
	folder = t.TempDir()
	c := must(worldfile.Parse(fmt.Appendf(nil, "{level: {spiral: {height: 2000, actors: %d}}, partition: {cell_height: 10}}", actors), ""))
	must(bake.Build(t.Context(), c, folder, bake.Options{}))
	return folder
}

// meshesOf lists the meshes of a package, which has none unless it is loaded.
func meshesOf(loader *bake.Loader, p components.Package) (meshes []*geom.Mesh) {
	if p.Proxy {
		for _, proxy := range slices.Concat(loader.ProxyParts(p.Cell)...) {
			meshes = append(meshes, proxy.Mesh)
		}
		return meshes
	}
	for _, part := range loader.Parts(p.Cell) {
		meshes = append(meshes, part.Mesh)
	}
	return meshes
}

func TestUnloadedPackagesAreFreed(t *testing.T) {
	k, loader := start(t, must(worldgen.Open(t.Context(), buildSpiral(t, 10_000), worldgen.Options{NoGeometry: true})), false)
	loaded, parts, meshes := map[components.Package]bool{}, map[components.CellID]weak.Pointer[components.Part]{}, map[weak.Pointer[geom.Mesh]]bool{}
	watch := func() error {
		for _, e := range k.Events() {
			switch p := (components.Package{Cell: e.Cell, Proxy: e.Proxy}); e.Kind {
			case components.Unloaded:
				delete(loaded, p)
			case components.LoadFinished:
				loaded[p] = true
				for _, mesh := range meshesOf(loader, p) {
					meshes[weak.Make(mesh)] = true
				}
				if held := loader.Parts(e.Cell); len(held) > 0 {
					parts[e.Cell] = weak.Make(&held[0])
				}
			}
		}
		return nil
	}
	for z := 5; z < 2000; z += 10 {
		check(t, k.Do(components.MovePawn{To: geom.Vec3{Z: float64(z)}}))
		check(t, k.SettleWith(watch))
	}
	if len(parts) < 200 || len(loaded) > 20 {
		t.Fatalf("the climb loaded %d cells, and left %d packages", len(parts), len(loaded))
	}

	runtime.GC()
	for cell, part := range parts {
		if kept, wanted := part.Value() != nil, loaded[components.Package{Cell: cell}]; kept != wanted {
			t.Errorf("cell %v is in memory: %v; it is loaded: %v", cell, kept, wanted)
		}
	}
	inUse := map[*geom.Mesh]bool{nil: true}
	for _, part := range loader.Persistent() {
		inUse[part.Mesh] = true
	}
	for p := range loaded {
		for _, mesh := range meshesOf(loader, p) {
			inUse[mesh] = true
		}
	}
	for watched := range meshes {
		if mesh := watched.Value(); !inUse[mesh] {
			t.Errorf("mesh %q is in memory, and no loaded package has it", mesh.Name)
		}
	}
}
