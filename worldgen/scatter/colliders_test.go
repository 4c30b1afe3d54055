package scatter_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// solidTree has one tree, twice the size of its file, at (10, 20, 3), and the ghost of another.
// The file is Y up. Its trunk is a mesh, and its crown a hull.
func solidTree(t *testing.T, sets ...string) *worldgen.World {
	t.Helper()
	tree := lt.GLTF(
		lt.Node{Name: "Tree", Mesh: lt.Cube, At: lt.V(0, 2.5, 0), Size: lt.V(1, 5, 1)},
		lt.Node{Name: "Trunk-colonly", Mesh: lt.Cube, At: lt.V(0, 1.5, 0), Size: lt.V(0.5, 3, 0.5)},
		lt.Node{Name: "UCX_Tree", Mesh: lt.Cube, At: lt.V(1, 4, 2)},
	)
	return lt.Files{"tree.gltf": tree, "world.yaml": `terrain: {flat: 3}
meshes: {tree: {file: tree.gltf}}
layers: [{name: t, meshes: [tree], pattern: square, tile_size: 10, scale: [2, 2], ghosts: true}]
bans: [{name: camp, center: [20, 20], radius: 1}]`}.Open(t, sets...)
}

var (
	treeArea    = rect(5, 15, 25, 25)
	trunkBounds = geom.Box{Min: lt.V(9.5, 19.5, 3), Max: lt.V(10.5, 20.5, 9)}
	crownBounds = geom.Box{Min: lt.V(11, 15, 10), Max: lt.V(13, 17, 12)}
)

// sceneShapes returns the bounds, in our axes, of the collision in a Godot scene of one batch, by class.
func sceneShapes(t *testing.T, scene string) map[string]geom.Box {
	sections := strings.Split(scene, "\n\n[")
	section := func(part string) string {
		return sections[slices.IndexFunc(sections, func(s string) bool { return strings.Contains(s, part) })]
	}
	shapes := map[string]geom.Box{}
	for _, node := range sections {
		if !strings.Contains(node, `type="CollisionShape3D"`) {
			continue
		}
		batch := find(t, node, `parent="t/([^/]+)/Collision"`)
		find(t, section(`parent="t/`+batch+`"`), `type="(StaticBody3D)"`)
		transform := readTransform(arguments(t, section(`name="`+batch+`"`), "Transform3D"))
		transform = transform.Mul(readTransform(arguments(t, node, "Transform3D")))
		resource := section(`id="` + find(t, node, `shape = SubResource\("(\w+)"\)`) + `"`)
		class := find(t, resource, `type="(\w+)"`)
		box, seen := shapes[class]
		if !seen {
			box = geom.EmptyBox()
		}
		for point := range slices.Chunk(arguments(t, resource, "PackedVector3Array"), 3) {
			p := transform.Point(vec(point))
			box = box.Extend(lt.V(p.X, -p.Z, p.Y))
		}
		shapes[class] = box
	}
	return shapes
}

func TestAGodotSceneKeepsAPropsColliders(t *testing.T) {
	both := map[string]geom.Box{"ConcavePolygonShape3D": trunkBounds, "ConvexPolygonShape3D": crownBounds}
	for set, want := range map[string]map[string]geom.Box{
		"seed=1":                            both,
		"meshes.tree.resource=res://a.res":  both,
		"meshes.tree.resource=res://a.tscn": {}, // The scene has its own.
	} {
		data := export(t, solidTree(t, set), scatter.Spec{Area: treeArea, Format: scatter.Godot}, 1).Data
		lt.Equal(t, "instances", len(read(t, scatter.Godot, data)), 2)
		lt.Equal(t, set, sceneShapes(t, string(data)), want)
	}
}

func TestAGodotCollidersFacesAreClockwiseFromOutside(t *testing.T) {
	data := export(t, solidTree(t), scatter.Spec{Area: treeArea, Format: scatter.Godot}, 1).Data
	for face := range slices.Chunk(arguments(t, string(data), "data = PackedVector3Array"), 9) {
		a, b, c := vec(face), vec(face[3:]), vec(face[6:])
		if outward := a.Sub(lt.V(0, 1.5, 0)); b.Sub(a).Cross(c.Sub(a)).Dot(outward) >= 0 {
			t.Errorf("%v faces inward", face)
		}
	}
}

func TestAGLBKeepsAPropsColliders(t *testing.T) {
	for _, format := range []scatter.Format{scatter.GLB, scatter.GLBNodes} {
		data := export(t, solidTree(t), scatter.Spec{Area: treeArea, Format: format}, 1).Data
		files := lt.Files{"forest.glb": string(data), "world.yaml": "level: {file: forest.glb, collision: marked}"}
		var got []geom.Box
		for _, collider := range files.Open(t, "partition.cell_height=100").Floors.Scene.Placements() {
			got = append(got, collider.Mesh.Bounds(collider.Transform))
		}
		lt.Equal(t, string(format), got, []geom.Box{trunkBounds, crownBounds})
	}
}
