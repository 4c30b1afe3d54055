package bake_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// newKeep is a project whose level, three cells tall, has one of everything that a package carries.
func newKeep(t *testing.T) *project {
	root := t.TempDir()
	check(t, os.CopyFS(root, os.DirFS("../../testdata/frozen/v2/level")))
	return &project{t: t, root: root, level: filepath.Join(root, "keep.gltf"), world: filepath.Join(root, "world.yaml"), out: filepath.Join(root, "out")}
}

func (p *project) edit(old, replacement string) {
	p.t.Helper()
	level := p.read("keep.gltf")
	if !strings.Contains(level, old) {
		p.t.Fatalf("the level has no %s", old)
	}
	p.write("keep.gltf", strings.Replace(level, old, replacement, 1))
}

// holders lists the packages that have some text.
func (p *project) holders(text string) (names []string) {
	for _, path := range packages(p.t, p.out) {
		if strings.Contains(string(must(os.ReadFile(path))), text) {
			names = append(names, strings.TrimSuffix(filepath.Base(path), ".glb"))
		}
	}
	return names
}

func (p *project) wantHolders(want map[string]string) {
	p.t.Helper()
	for text, names := range want {
		leveltest.Equal(p.t, "the packages with "+text, strings.Join(p.holders(text), " "), names)
	}
}

func TestPackagesLoseNothing(t *testing.T) {
	var copies []gltfcheck.Copy
	var outputs []string
	for _, set := range []string{"seed=1", "partition.cell_width=6", "partition.large_actors=exclude", "actors=[{match: '**', stream: true}]"} {
		p := newKeep(t)
		leveltest.Equal(t, "not kept", notKept(p.build(set)), nil)
		source, baked := p.open(p.world, worldgen.Options{}, set), p.open(p.out, worldgen.Options{})
		wantSameWorld(t, source, baked)
		leveltest.Equal(t, "the floors' owners", baked.Floors.Owners, source.Floors.Owners)
		copies, outputs = append(copies, gltfcheck.Copy{Source: p.level, Parts: packages(t, p.out)}), append(outputs, glbs(t, p.out, "")...)
	}
	gltfcheck.Validate(t, outputs...)
	wantNoLosses(t, copies...)
	copies[0].Parts = copies[0].Parts[1:]
	if len(gltfcheck.Losses(t, copies[0])) == 0 {
		t.Error("the check does not miss a whole cell")
	}
}

func TestEachThingIsWhereItBelongs(t *testing.T) {
	p := newKeep(t)
	p.build()
	p.wantHolders(map[string]string{
		`"Tower"`: "z0 z1 z2", `"static"`: "z0 z1 z2", `"weather"`: "z0 z1 z2 persistent", `"Waypoint"`: "z1", `"PlayerStart"`: "persistent",
		`"music"`: "persistent", `"size":[8,1,6]`: "z2", `"trimesh"`: "z0 z1", `"mode":3`: "z0", `"visible":false`: "z1", `"Statue_LOD1"`: "z1",
	})
	leveltest.Equal(t, "where the flame flickers", p.holders("lights/0/intensity"), p.holders(`"flame"`))
}

// An engine makes a shape of the whole mesh, and of a piece it would make another.
func TestAMeshThatNamesAShapeIsNotCut(t *testing.T) {
	p := newKeep(t)
	p.edit(`"name":"Pillar"`, `"name":"Pillar-convcolonly"`)
	p.build()
	for _, cell := range glbs(t, p.out, "cells/") {
		nodes := must(gltf.Read(cell, gltf.Options{})).Nodes
		pillar := nodes[slices.IndexFunc(nodes, func(n gltf.Node) bool { return n.Name == "Pillar-convcolonly" })]
		leveltest.Equal(t, "its height in "+cell, pillar.Mesh.Bounds(pillar.Transform).Size().Z, 24)
	}
}

func TestAColliderGoesWithItsGPUInstances(t *testing.T) {
	p := newKeep(t)
	p.edit(`{"EXT_mesh_gpu_instancing":`, `{"OMI_physics_body":{"collider":{"shape":0,"extras":"pebble"}},"EXT_mesh_gpu_instancing":`)
	p.build()
	p.wantHolders(map[string]string{`"pebble"`: "z-1 z-2 z0 z1 z2 z3", `"_SEED"`: "z0 z1", `"translation":[16,10,0]`: "z-1 z-2 z2 z3"})
}

func TestPackagesAreInWorldSpace(t *testing.T) {
	p := newKeep(t)
	p.edit(`"matrix":[0,1,0,0,-1,0,`, `"matrix":[0,1,0,0,-1,0.5,`) // A shear, which glTF forbids.
	t.Chdir(p.root)
	sets := []string{"level.up=z", "level.scale=2", "partition.cell_width=15",
		"instances=[{name: a, file: keep.gltf, at: [50, 0, -30], yaw: 30}, {name: b, file: keep.gltf, at: [52, 1, -30]}]"}
	leveltest.Equal(t, "not kept", notKept(p.build(sets...)), nil)
	source := p.open(p.world, worldgen.Options{}, sets...)
	wantSameWorld(t, source, p.open(p.out, worldgen.Options{}))
	for _, length := range []string{`"range":20`, `"zfar":200`, `"maxDistance":80`} {
		if p.holders(length) == nil {
			t.Errorf("no package has %s", length)
		}
	}
	origins := map[string][]gltf.Node{}
	for _, path := range packages(t, p.out) {
		for _, n := range must(gltf.Read(path, gltf.Options{})).Nodes {
			origins[n.Name] = append(origins[n.Name], n)
		}
	}
	for _, cell := range append(source.Geometry.Cells, source.Geometry.Persistent) {
		for _, part := range cell {
			a := &source.Level.Actors[part.Actor]
			isThere := func(n gltf.Node) bool {
				near := func(at geom.Affine) bool { return at.Origin.Sub(a.Position).Length() < 1e-5 }
				return near(n.Transform) || slices.ContainsFunc(n.Instances, near)
			}
			// The guard is where its bones are, and a piece of a rock is a nameless child.
			if part.Name != "Guard" && !slices.ContainsFunc(slices.Concat(origins[part.Name], origins[""]), isThere) {
				t.Errorf("no node is where %s is, at %v", a.Name, a.Position)
			}
		}
	}
	want, _ := survey(p.level)
	if got, _ := survey(packages(t, p.out)...); got < 11.999*want || got > 12.001*want {
		t.Errorf("three copies at twice the size have %g times the area", got/want)
	}
	gltfcheck.Validate(t, packages(t, p.out)...)
}

func TestAnEditRebuildsThePackageThatCarriesIt(t *testing.T) {
	p := newKeep(t)
	p.write("bell.wav", "ding")
	p.edit("data:audio/mpeg;base64,"+base64.StdEncoding.EncodeToString([]byte("ID3ding")), "bell.wav")
	p.build()
	for _, c := range []struct {
		edit func()
		want string
	}{
		{func() { p.edit(`"wait":3`, `"wait":4`) }, "cells/z1.glb"},
		{func() { p.edit(`"zone":"keep"`, `"zone":"moat"`) }, "cells/z0.glb cells/z1.glb cells/z2.glb"},
		{func() { p.edit(`"staticFriction":0.25`, `"staticFriction":0.5`) }, "cells/z1.glb"},
		{func() { p.edit(`"STEP"`, `"LINEAR"`) }, "persistent.glb"},
		{func() { p.edit(`[1,5,-1]`, `[1,5,-2]`) }, "persistent.glb"},
		{func() { p.edit(`"extras":{"team"`, `  "extras" : {"team"`) }, ""},
		{func() { p.write("bell.wav", "dong") }, "persistent.glb"},
	} {
		before := contents(t, p.out)
		c.edit()
		p.wantProblems(bake.OutOfDate)
		rebuilt := p.build().Rebuilt
		changed := slices.DeleteFunc(differences(before, contents(t, p.out)), func(name string) bool { return filepath.Ext(name) != ".glb" })
		if strings.Join(changed, " ") != c.want || rebuilt != strings.Count(c.want, "cells/") {
			t.Errorf("%v changed and %d cells were rebuilt, want %s", changed, rebuilt, c.want)
		}
		fresh := filepath.Join(p.root, "fresh")
		must(bake.Build(t.Context(), must(worldfile.Read(p.world)), fresh, bake.Options{Workers: 1, Force: true}))
		wantDifferences(t, contents(t, fresh), contents(t, p.out))
	}
}

func TestWhatIsNotKeptIsNamed(t *testing.T) {
	var outputs []string
	for _, c := range []struct{ old, replacement, want string }{
		{`"ACME_fog":{"density":0.25}`, `"ACME_fog":{"targetNode":3}`, "ACME_fog"},
		{`"ACME_fog":{"color":"grey"}`, `"KHR_interactivity":{"graphs":[]}`, "KHR_interactivity"},
		{`"emitters":[0]}}}]`, `"emitters":[0]}}},{}]`, "other scenes"},
		{`data:audio/mpeg;base64,`, `gone/`, "a sound"},
		{`"camera":0`, `"camera":7`, "/cameras/7"},
		{`"sampler":1`, `"sampler":9`, "a channel of animations[0]"},
		{`"_KIND":`, `"_KIND":99,"_OLD":`, "_KIND of meshes[1]"},
		{`"type":"MAT4"`, `"type":"MAT4","extras":{"a":1}`, "the extras of its accessors"},
	} {
		p := newKeep(t)
		p.edit(c.old, c.replacement)
		for range 2 { // The second build makes nothing, and must still say so.
			if lost := notKept(p.build()); len(lost) != 1 || !strings.Contains(lost[0], c.want) || !strings.HasPrefix(lost[0], "keep.gltf: ") {
				t.Errorf("got %q, want one about %s", lost, c.want)
			}
		}
		outputs = append(outputs, packages(t, p.out)...)
		if swap := must(bake.Commit(t.Context(), p.out)); len(swap.Warnings) != 1 || !strings.Contains(swap.Warnings[0].Message, c.want) {
			t.Errorf("commit says %v, want %s", swap.Warnings, c.want)
		}
	}
	gltfcheck.Validate(t, outputs...)
}

func TestTheRestAndTheCellsAreTheWholeLevel(t *testing.T) {
	p := newKeep(t)
	p.write("whole.gltf", p.read("keep.gltf"))
	p.build()
	leveltest.Equal(t, "warnings", must(bake.Commit(t.Context(), p.out)).Warnings, nil)
	gltfcheck.Validate(t, p.level)
	wantNoLosses(t, gltfcheck.Copy{Source: filepath.Join(p.root, "whole.gltf"), Parts: append(glbs(t, p.out, "cells/"), p.level)})
}

// This reads a package as docs/packages.md tells a program in another language to.
func TestAPackageListsItsColliders(t *testing.T) {
	p := newKeep(t)
	p.build()
	type collider struct {
		Part      int
		Kind      string
		Size      [3]float64
		Transform [4][3]float64
	}
	var root struct {
		Extensions struct {
			Table struct {
				Actors    []string
				Colliders []collider
			} `json:"STAFFA_package"`
		}
	}
	glb := []byte(p.read("out/cells/z2.glb"))
	check(t, json.Unmarshal(glb[20:][:binary.LittleEndian.Uint32(glb[12:])], &root))
	table := root.Extensions.Table
	leveltest.Equal(t, "colliders", table.Colliders,
		[]collider{{slices.Index(table.Actors, "Tower/Glass"), "box", [3]float64{8, 1, 6}, [4][3]float64{{1}, {1: 1}, {2: 1}, {20, 24, 0}}}})
}

func TestASceneNamesEachNodesActor(t *testing.T) {
	p := newProject(t)
	p.build()
	var root struct {
		Nodes  []struct{ Name string }
		Scenes []struct {
			Extras struct{ Staffa struct{ Actors []string } }
		}
	}
	glb := []byte(p.read("out/cells/z0.glb"))
	check(t, json.Unmarshal(glb[20:][:binary.LittleEndian.Uint32(glb[12:])], &root))
	actors := root.Scenes[0].Extras.Staffa.Actors
	leveltest.Equal(t, "ids", len(actors), len(root.Nodes))
	floor := slices.IndexFunc(root.Nodes, func(n struct{ Name string }) bool { return n.Name == "../Floor0" })
	world := p.open(p.out, worldgen.Options{})
	leveltest.Equal(t, "the floor's id", actors[floor], world.Level.Actors[world.Geometry.Cells[0][0].Actor].Name)
}
