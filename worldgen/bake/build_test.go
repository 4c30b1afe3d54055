package bake_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// sameTriangles compares meshes by their corners, as packages drop unused vertices.
var sameTriangles = cmp.Transformer("corners", func(m *geom.Mesh) uint64 {
	var h digest.Hasher
	for i := 0; m != nil && i < len(m.Surfaces); i++ {
		for _, index := range m.Surfaces[i].Indices {
			p := geom.Widen(m.Surfaces[i].Positions[index]).Add(geom.Vec3{}) // -0 becomes 0.
			h.Float(p.X, p.Y, p.Z)
		}
	}
	return h.Sum()
})

// sameProxies lets a build round the instances of proxies by a pixel, as seen from a cell away.
func sameProxies(grid components.Grid) cmp.Option {
	pixel := proxy.PixelAngle * partition.ProxyDistance(grid)
	isProxies := func(path cmp.Path) bool { return strings.HasPrefix(path.String(), "ProxyParts") }
	return cmp.FilterPath(isProxies, cmp.Comparer(func(a, b geom.Placement) bool {
		if !cmp.Equal(a.Mesh, b.Mesh, sameTriangles) {
			return false
		}
		for _, surface := range a.Mesh.Surfaces {
			for _, position := range surface.Positions {
				point := geom.Widen(position)
				if a.Transform.Point(point).Sub(b.Transform.Point(point)).Length() > pixel {
					return false
				}
			}
		}
		return true
	}))
}

func wantSameWorld(t *testing.T, source, baked *worldgen.World) {
	t.Helper()
	if diff := cmp.Diff(source.Level, baked.Level, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("the levels differ: %.2000s", diff)
	}
	if diff := cmp.Diff(source.Geometry, baked.Geometry, sameTriangles, cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(components.Part{}, "Light", "Extras"), sameProxies(source.Level.Grid)); diff != "" {
		t.Errorf("the geometry differs: %.2000s", diff)
	}
	if diff := cmp.Diff(must(source.Manifest()), must(baked.Manifest())); diff != "" {
		t.Errorf("the manifests differ: %.2000s", diff)
	}
	if source.Start != baked.Start || source.Fingerprint() != baked.Fingerprint() || len(source.Warnings) != len(baked.Warnings) {
		t.Errorf("the start, the fingerprint or the warnings differ")
	}
}

// wantSoundEstimates holds what the proof charges a source level to the files of its build.
func wantSoundEstimates(t *testing.T, source, baked *worldgen.World) {
	t.Helper()
	estimate, files := must(source.MostFetched(t.Context())), must(baked.MostFetched(t.Context()))
	for i, cell := range source.Level.Cells {
		if files.Cells[i].Bytes > estimate.Cells[i].Bytes || files.Proxies[i].Bytes > estimate.Proxies[i].Bytes {
			t.Errorf("cell %s fetches %v and %v, over the estimates %v and %v",
				cell.ID, files.Cells[i], files.Proxies[i], estimate.Cells[i], estimate.Proxies[i])
		}
	}
}

func TestABuiltFolderIsTheSameWorld(t *testing.T) {
	for _, set := range []string{"seed=1", "partition.cell_width=6", "partition.proxy.method=merged", "partition.large_actors=proxy_only",
		"instances=[{name: copy, file: tower.glb, at: [50, 0, -30], yaw: 30}]"} {
		t.Run(set, func(t *testing.T) {
			p := newProject(t)
			t.Chdir(p.root)
			p.build(set)
			source := p.open(p.world, worldgen.Options{}, set)
			wantSoundEstimates(t, source, p.open(p.out, worldgen.Options{}))
			check(t, os.Remove(p.level))
			wantSameWorld(t, source, p.open(p.out, worldgen.Options{}))
			bare := p.open(p.out, worldgen.Options{NoGeometry: true})
			if bare.Start != source.Start || bare.Level.Hash != source.Level.Hash {
				t.Error("without geometry it is another world")
			}
			for cell := range source.Level.Cells {
				if diff := cmp.Diff(source.FloorMap(cell), bare.FloorMap(cell), cmpopts.EquateEmpty()); diff != "" {
					t.Errorf("the floor maps of cell %d differ: %.2000s", cell, diff)
				}
			}
		})
	}
}

func TestPackagesKeepLooksAndShareTextures(t *testing.T) {
	p := newProject(t)
	p.build()
	if textures := must(os.ReadDir(filepath.Join(p.out, "textures"))); len(textures) != 1 {
		t.Errorf("got %d textures, want 1", len(textures))
	}
	g := p.open(p.out, worldgen.Options{}).Geometry
	floor, piece := g.Cells[0][0], g.Cells[3][1]
	if floor.Name != "../Floor0" || string(floor.Extras) != `{"depth":1}` || piece.Name != "Pillar" || piece.Mesh.Name != "pillar" {
		t.Errorf("names or extras were lost: %+v, %+v", floor, piece)
	}
	a, b := floor.Mesh.Surfaces[0], piece.Mesh.Surfaces[0]
	if b.Material.Name != "stone" || len(b.Normals) == 0 || a.Material.Textures[0].Image != b.Material.Textures[0].Image || floor.Mesh != g.Cells[5][0].Mesh {
		t.Error("a piece lost its looks, or cells do not share their image and mesh")
	}
}

func TestOtherSettingsFallBackToTheSource(t *testing.T) {
	p := newProject(t)
	p.build()
	if w := p.open(p.out, worldgen.Options{}, "partition.cell_height=20"); w.Level.Grid.Height != 20 || w.Warnings[len(w.Warnings)-1].Kind != bake.OutOfDate {
		t.Errorf("got cells of %g m and warnings %v", w.Level.Grid.Height, w.Warnings)
	}
	must(bake.Commit(t.Context(), p.out))
	_, err := worldgen.Open(t.Context(), p.out, worldgen.Options{}, "partition.cell_height=20")
	wantError(t, err, "is committed")
	p.open(p.out, worldgen.Options{}, "disk.latency=1", "partition.mode=visibility")
}

func TestMovingOneActorRebuildsOneCell(t *testing.T) {
	p := newProject(t)
	p.build()
	before := contents(t, p.out)
	if got := p.build().Rebuilt; got != 0 {
		t.Errorf("with no change, %d cells were rebuilt", got)
	}
	p.nodes[4].Transform.Origin.X++
	p.save()
	p.wantProblems(bake.OutOfDate)
	if got := p.build().Rebuilt; got != 1 {
		t.Errorf("%d cells were rebuilt, want 1", got)
	}
	p.wantProblems()
	wantDifferences(t, before, contents(t, p.out), "actors.bin", "cells/z4.glb", "cells/z4.glb.packed",
		"collision.bin", "descriptor.json", "far/tier0/z0.glb", "far/tier0/z0.glb.packed", "floors.bin",
		"proxies/z4.glb", "proxies/z4.glb.packed")
}

func TestAnIncrementalBuildEqualsAFreshOne(t *testing.T) {
	p := newProject(t)
	p.build()
	for name, edit := range map[string]func(){
		"a cell empties":       func() { p.nodes[5].Transform.Origin.Z = 3 },
		"an actor sorts first": func() { p.nodes[2].Name = "!first" },
		"a pickup moves":       func() { p.nodes[7].Transform.Origin.X++ },
		"the texture goes":     func() { p.nodes[0].Mesh.Surfaces[0].Material.Textures = nil },
	} {
		edit()
		p.save()
		p.build()
		fresh := filepath.Join(p.root, name)
		must(bake.Build(t.Context(), must(worldfile.Read(p.world)), fresh, bake.Options{Workers: 1}))
		wantDifferences(t, contents(t, fresh), contents(t, p.out))
	}
}

func TestBytesDoNotDependOnWhereTheProjectLies(t *testing.T) {
	var builds []map[string]string
	for range 2 {
		p := newProject(t)
		p.write("staffa.yaml", p.read("staffa.yaml")+"instances: [{name: hut, file: hut.glb}]\n")
		p.write("hut.glb", p.read("tower.glb"))
		p.build()
		builds = append(builds, contents(t, p.out))
		p.wantProblems()
	}
	wantDifferences(t, builds[0], builds[1])
}

func TestDamageIsFoundAndMended(t *testing.T) {
	p := newProject(t)
	p.build()
	whole := contents(t, p.out)
	for name := range whole {
		p.flipByte("out/" + name)
		p.wantProblems(bake.Damaged)
		if _, err := worldgen.Open(t.Context(), p.out, worldgen.Options{}); err == nil && name != "world.yaml" {
			t.Errorf("the folder opens with a flipped byte in %s", name)
		}
		p.build()
		wantDifferences(t, whole, contents(t, p.out))
	}
	check(t, os.Remove(filepath.Join(p.out, "cells", "z1.glb")))
	p.wantProblems(bake.Damaged)
	p.write("out/descriptor.json", strings.Replace(whole["descriptor.json"], `"version":3`, `"version":4`, 1))
	_, err := bake.Validate(t.Context(), p.out, 0)
	wantError(t, err, "upgrade staffa")
}

func TestOnlyProxiesAndForce(t *testing.T) {
	p := newProject(t)
	p.build()
	for _, o := range []bake.Options{{OnlyProxies: true}, {Force: true}} {
		if got := must(p.tryBuild(o, "partition.proxy.method=merged")).Rebuilt; got != towerCells {
			t.Errorf("%+v rebuilt %d cells", o, got)
		}
	}
	p.wantProblems()
	before := contents(t, p.out)
	_, err := p.tryBuild(bake.Options{OnlyProxies: true}, "partition.cell_height=7")
	wantError(t, err, "build everything")
	wantDifferences(t, before, contents(t, p.out))
}

func TestABuiltFolderCanBeBuiltAgain(t *testing.T) {
	p := newProject(t)
	p.build()
	before := contents(t, p.out)
	must(bake.Build(t.Context(), must(worldfile.Read(p.out)), p.out, bake.Options{}))
	wantDifferences(t, before, contents(t, p.out))
}

func TestOthersFilesAreSafe(t *testing.T) {
	p := newProject(t)
	p.write("out/cells/notes.txt", "mine")
	p.write("out/manifest.json", "mine")
	before := contents(t, p.root)
	_, err := p.tryBuild(bake.Options{})
	wantError(t, err, "manifest.json was not written by a build")
	wantDifferences(t, before, contents(t, p.root))

	must(p.tryBuild(bake.Options{Force: true}))
	_, err = bake.Build(t.Context(), must(worldfile.Read(filepath.Join(p.out, "cells", "z0.glb"))), p.out, bake.Options{Force: true})
	wantError(t, err, "is a source of this build")
	for _, want := range []bool{true, false} {
		if removed := must(bake.Clean(t.Context(), p.out)); removed > 0 != want {
			t.Errorf("clean removed %d files", removed)
		}
	}
	wantDifferences(t, before, contents(t, p.root), "out/manifest.json")
}

func TestALinkDoesNotLeadOutOfTheFolder(t *testing.T) {
	p := newProject(t)
	outside := t.TempDir()
	check(t, os.Mkdir(p.out, 0o777))
	if err := os.Symlink(outside, filepath.Join(p.out, "cells")); err != nil {
		t.Skip(err)
	}
	_, err := p.tryBuild(bake.Options{})
	wantError(t, err, "package-save-failed")
	wantDifferences(t, nil, contents(t, outside))
}

func TestTwoBuildsDoNotMix(t *testing.T) {
	p := newProject(t)
	var group sync.WaitGroup
	for _, height := range []string{"5", "7", "10", "20"} {
		group.Go(func() {
			if _, err := p.tryBuild(bake.Options{}, "partition.cell_height="+height); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	p.wantProblems()
	must(bake.Clean(t.Context(), p.out))
	if left := must(os.ReadDir(p.out)); len(left) > 0 {
		t.Errorf("files of no build are left: %v", left)
	}
}

func TestACellThatCannotBeWrittenLeavesTheOldBuild(t *testing.T) {
	p := newProject(t)
	p.build()
	blocked := filepath.Join(p.out, "cells", "z2.glb")
	check(t, errors.Join(os.Remove(blocked), os.Mkdir(blocked, 0o777)))
	descriptor := must(os.ReadFile(filepath.Join(p.out, "descriptor.json")))
	p.nodes[0].Transform.Origin.X++
	p.save()
	report, err := p.tryBuild(bake.Options{})
	if !errors.Is(err, bake.ErrNotWhole) || report.Rebuilt != 2 || !slices.ContainsFunc(report.Warnings, func(w components.Warning) bool {
		return w.Kind == bake.PackageSaveFailed && strings.Contains(w.Message, "cells/z2.glb")
	}) {
		t.Fatalf("got %+v, %v", report, err)
	}
	if !slices.Equal(must(os.ReadFile(filepath.Join(p.out, "descriptor.json"))), descriptor) {
		t.Error("a build that is not whole was published")
	}
	check(t, os.Remove(blocked))
	if report := p.build(); report.Rebuilt != 2 {
		t.Errorf("the next build made %d cells", report.Rebuilt)
	}
	p.wantProblems()
}

func TestAFailedFirstBuildLeavesNoFolder(t *testing.T) {
	p := newProject(t)
	parent := t.TempDir()
	p.out = filepath.Join(parent, "new", "built")
	if _, err := p.tryBuild(bake.Options{OnlyProxies: true}); err == nil {
		t.Fatal("proxies alone were built")
	}
	if left := must(os.ReadDir(parent)); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
