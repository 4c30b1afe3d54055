package bake_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

const rockSide = 12

// newKit is a level of three cells, each with two copies of one rock.
func newKit(t *testing.T) *project {
	var rock geom.Surface
	for i := range uint32((rockSide + 1) * (rockSide + 1)) {
		x, y := i%(rockSide+1), i/(rockSide+1)
		rock.Positions = append(rock.Positions, [3]float32{float32(x) / 3, float32(y) / 3, float32(x*y%5) / 7})
		if x < rockSide && y < rockSide {
			rock.Indices = append(rock.Indices, i, i+1, i+rockSide+2, i, i+rockSide+2, i+rockSide+1)
		}
	}
	mesh := &geom.Mesh{Name: "rock", Surfaces: []geom.Surface{rock}}
	p := newProject(t)
	p.nodes = nil
	for i := range 6 {
		at := geom.Translation(geom.Vec3{X: float64(5 * i), Z: float64(5*i + 1)})
		p.nodes = append(p.nodes, gltf.Object{Name: fmt.Sprint("Rock", i), Mesh: mesh, Transform: at})
	}
	p.save()
	p.write("staffa.yaml", "level: {file: tower.glb}\npartition: {cell_height: 10}\n")
	return p
}

// wantSamePackages loads every package, and compares it with what was read from the plain files.
func wantSamePackages(t *testing.T, whole *worldgen.World, loader *bake.Loader) {
	t.Helper()
	t.Cleanup(loader.Close)
	for i, cell := range whole.Level.Cells {
		for _, p := range []components.Package{{Cell: cell.ID}, {Cell: cell.ID, Proxy: true}} {
			loader.Load(p)
			must(loader.Poll(p, true))
		}
		diff := cmp.Diff(whole.Geometry.Cells[i], loader.Parts(cell.ID), sameTriangles, cmpopts.EquateEmpty()) +
			cmp.Diff(whole.Geometry.ProxyParts[i], loader.ProxyParts(cell.ID), sameTriangles, cmpopts.EquateEmpty())
		if diff != "" {
			t.Errorf("cell %s differs: %.2000s", cell.ID, diff)
		}
	}
}

// countedFS counts how often each file is opened.
type countedFS struct {
	files fs.FS
	mutex sync.Mutex
	opens map[string]int
}

func (c *countedFS) Open(name string) (fs.File, error) {
	file, err := c.files.Open(name)
	if err == nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.opens[name]++
	}
	return file, err
}

func (c *countedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.files, name) }

func TestAMeshOfSeveralCellsIsStoredOnceAndFetchedOnce(t *testing.T) {
	p := newKit(t)
	p.build("partition.proxy.method=merged")
	if meshes := must(filepath.Glob(filepath.Join(p.out, "meshes/*.bin"))); len(meshes) != 1 {
		t.Fatalf("the meshes are %v, want the rock", meshes)
	}
	files := &countedFS{files: os.DirFS(p.root), opens: map[string]int{}}
	loader := must(bake.NewLoader(must(worldgen.OpenFS(t.Context(), files, "out", worldgen.Options{NoGeometry: true})), 1))
	clear(files.opens)
	wantSamePackages(t, p.open(p.world, worldgen.Options{}, "partition.proxy.method=merged"), loader)
	for name, opens := range files.opens {
		if opens != 1 || !strings.HasSuffix(name, ".packed") {
			t.Errorf("%s was opened %d times", name, opens)
		}
	}
	if len(files.opens) != 7 {
		t.Errorf("it read %v, want three cells, their proxies and the rock", files.opens)
	}
	gltfcheck.Validate(t, glbs(t, p.out, "")...)
}

func TestABuildMendsAndRemovesSharedMeshes(t *testing.T) {
	p := newKit(t)
	p.build()
	whole := contents(t, p.out)
	for name := range whole {
		if strings.HasPrefix(name, "meshes/") || name == "cells/z1.glb.packed" {
			p.flipByte("out/" + name)
			p.wantProblems(bake.Damaged)
			p.build()
			wantDifferences(t, whole, contents(t, p.out))
		}
	}

	// The first cell has not changed, but it is now alone with the rock.
	p.nodes = p.nodes[:2]
	p.save()
	p.build()
	rebuilt := contents(t, p.out)
	check(t, os.RemoveAll(p.out))
	p.build()
	wantDifferences(t, contents(t, p.out), rebuilt)
}

func TestTheDiskChargesTheFilesThatAreFetched(t *testing.T) {
	p := newKit(t)
	p.build("partition.proxy.method=merged")
	sizeOf := func(pattern string) int64 {
		return must(os.Stat(must(filepath.Glob(filepath.Join(p.out, pattern)))[0])).Size()
	}
	// The disk reads a byte in each tick.
	w := p.open(p.out, worldgen.Options{}, "tick_rate=100", "disk={latency: 0, jitter: 0, bandwidth: 100}",
		"pawn.start=[1, 1, 3]", "streaming.max_loads_per_update=0")
	k := must(staffa.New(w.World, staffa.Options{}))
	defer k.Close()
	var requested, finished []int64
	for len(finished) == 0 {
		k.Step()
		for _, event := range k.Events() {
			if event.Kind == components.LoadRequested {
				requested = append(requested, k.Tick())
			}
			if event.Kind == components.LoadFinished {
				finished = append(finished, k.Tick())
			}
		}
	}
	want := sizeOf("cells/z0.glb.packed") + sizeOf("meshes/*.packed")
	if got := finished[0] - requested[0]; got != want {
		t.Errorf("the first cell took %d ticks, and it fetches %d bytes", got, want)
	}
	if got, want := k.Stats().ResidentBytes, w.Level.CellBytes(&w.Level.Cells[0]); got != want {
		t.Errorf("%d bytes are resident, and the cell holds %d", got, want)
	}
}
