package bake_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// thaw copies what some release stored.
func thaw(t *testing.T, version string) *project {
	root := t.TempDir()
	check(t, os.CopyFS(root, os.DirFS("../../testdata/frozen/"+version)))
	return &project{t: t, root: root, world: filepath.Join(root, "world.yaml"), out: filepath.Join(root, "built")}
}

func TestAFolderOfVersion1IsValidAndIsRebuilt(t *testing.T) {
	p := thaw(t, "v1")
	p.wantProblems()
	old := p.open(p.out, worldgen.Options{})
	if got := p.build().Rebuilt; got != len(old.Level.Cells) {
		t.Errorf("%d cells were rebuilt, want all", got)
	}
	p.wantProblems()
	leveltest.Equal(t, "the actors", old.Level.Actors, p.open(p.out, worldgen.Options{}).Level.Actors)
	fresh := filepath.Join(p.root, "fresh")
	must(bake.Build(t.Context(), must(worldfile.Read(p.world)), fresh, bake.Options{}))
	wantDifferences(t, contents(t, fresh), contents(t, p.out))
}

func TestACommitKeepsWhatTheCellsOfVersion1Lack(t *testing.T) {
	p := thaw(t, "v1/shapes")
	if swap := must(bake.Commit(t.Context(), p.out)); len(swap.Warnings) != 1 {
		t.Errorf("got %v, want a warning of the old cells", swap.Warnings)
	}
	var names []string
	for _, n := range must(gltf.Read(filepath.Join(p.root, "level.gltf"), gltf.Options{})).Nodes {
		names = append(names, n.Name)
	}
	leveltest.Equal(t, "the rest", names, []string{"Floor", "Waypoint", "Glass"})
}

func TestAFolderOfVersion2Or3GivesLooksAndCollisionApart(t *testing.T) {
	t.Run("v2", func(t *testing.T) { wantLooksAndCollisionApart(t, thaw(t, "v2")) })
	t.Run("v3", func(t *testing.T) { wantLooksAndCollisionApart(t, thaw(t, "v3"), "Lift") })
}

func TestAFolderOfVersion3StreamsItsSharedMeshes(t *testing.T) {
	p := thaw(t, "v3/kit")
	p.wantProblems()
	whole := p.open(p.out, worldgen.Options{})
	wantSamePackages(t, whole, must(bake.NewLoader(whole, 1)))
	if got := whole.Geometry.Cells[1][0].Mesh.Triangles(); got != 2*rockSide*rockSide {
		t.Errorf("a rock has %d triangles", got)
	}
}

// wantLooksAndCollisionApart takes the animated actors that stream with the top cell.
func wantLooksAndCollisionApart(t *testing.T, p *project, animated ...string) {
	p.wantProblems()
	w := p.open(p.out, worldgen.Options{NoGeometry: true})
	_, loader := start(t, w, false)
	top := components.Package{Cell: components.CellID{Z: 2}}
	loader.Load(top)
	must(loader.Poll(top, true))
	var looks []string
	for _, part := range loader.Parts(top.Cell) {
		if part.Mesh != nil {
			looks = append(looks, part.Name)
		}
	}
	leveltest.Equal(t, "looks", looks, append(animated, "Pillar", "Floor2"))
	shapes := map[string]geom.Shape{}
	for actor, collider := range loader.Collision(top.Cell) {
		shapes[w.Level.Actors[actor].Name] = collider.Shape
	}
	want := map[string]geom.Shape{
		"Pillar": {Kind: geom.ShapeMesh}, "Tower/Glass": {Kind: geom.ShapeBox, Size: leveltest.V(8, 6, 1)},
	}
	for _, name := range animated {
		want[name] = geom.Shape{Kind: geom.ShapeMesh}
	}
	leveltest.Equal(t, "collision", shapes, want)
	var persistent []geom.Shape
	for _, collider := range loader.PersistentCollision() {
		persistent = append(persistent, collider.Shape)
	}
	if door := (geom.Shape{Kind: geom.ShapeCylinder, Radius: 0.5, TopRadius: 0.25, Height: 2}); !slices.Contains(persistent, door) {
		t.Errorf("%v lacks the door", persistent)
	}
	lid, _ := w.Level.FindActor("Chest/Lid")
	chest, _ := w.Level.FindActor("Chest")
	leveltest.Equal(t, "attachments", w.Level.Attachments, []components.Attachment{{Actor: int32(lid), Parent: int32(chest)}})
	glass, wall := leveltest.Actor(t, w, "Tower/Glass"), leveltest.Actor(t, w, "OldWall")
	leveltest.Equal(t, "no look, no collision", []bool{glass.NoLook, glass.NoCollision, wall.NoLook, wall.NoCollision}, []bool{true, false, true, true})
}

func TestAnOlderFolderFitsItsOwnSettingsAndNoOthers(t *testing.T) {
	for _, version := range []string{"v1", "v1/shapes", "v2", "v3"} {
		dir := "../../testdata/frozen/" + version + "/built"
		for set, fits := range map[string]bool{"disk.latency=1": true, "partition.cell_height=7": false} {
			if _, err := worldgen.Open(t.Context(), dir, worldgen.Options{NoGeometry: true}, set); (err == nil) != fits {
				t.Errorf("%s with %s: %v", version, set, err)
			}
		}
	}
}
