package level_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const (
	hidden   = `"KHR_node_visibility":{"visible":false}`
	collider = `"OMI_physics_body":{"collider":{"shape":0}}`
	trigger  = `"OMI_physics_body":{"trigger":{"shape":0}}`
	slab     = `"extensions":{"OMI_physics_shape":{"shapes":[{"type":"box","box":{"size":[8,8,1]}}]},"KHR_lights_punctual":{"lights":[{"type":"point"}]}}`
)

func with(extensions string, n lt.Node, children ...lt.Node) lt.Node {
	n.Extensions, n.Children = extensions, children
	return n
}

func empty(name string, z float64) lt.Node { return lt.Node{Name: name, At: lt.V(0, 0, z)} }

func parts(w *worldgen.World, name string) (found []components.Part) {
	for _, part := range slices.Concat(slices.Concat(w.Geometry.Cells...), w.Geometry.Persistent) {
		if w.Level.Actors[part.Actor].Name == name {
			found = append(found, part)
		}
	}
	return found
}

// forms says what each actor has, as in "look box", and checks that its info and the floors agree.
func forms(t *testing.T, w *worldgen.World) map[string]string {
	t.Helper()
	all := map[string]string{}
	for i, a := range w.Level.Actors {
		var has []string
		part := parts(w, a.Name)[0]
		if part.Mesh != nil {
			has = append(has, "look")
		}
		for c := range part.Collision() {
			has = append(has, string(c.Shape.Kind))
		}
		isFloor := slices.ContainsFunc(w.Floors.Owners, func(o components.Owner) bool { return int(o.Actor) == i })
		lt.Equal(t, a.Name, []bool{a.NoLook, a.NoCollision, isFloor}, []bool{part.Mesh == nil, !part.Solid, part.Solid})
		all[a.Name] = strings.Join(has, " ")
	}
	return all
}

// landing returns the height at which something that falls at a point is stopped, or -1.
func landing(w *worldgen.World, x, y float64) float64 {
	if hit, found := w.Floors.Scene.Cast(lt.V(x, y, 900), lt.V(x, y, -900), nil); found {
		return math.Round(hit.Point.Z*1000) / 1000
	}
	return -1
}

func proxyTriangles(w *worldgen.World) (count int) {
	for _, cell := range w.Level.Cells {
		if len(cell.ProxyTriangles) > 0 {
			count += cell.ProxyTriangles[0]
		}
	}
	return count
}

func TestAHiddenNodeIsNoFloorAndInNoProxy(t *testing.T) {
	w := lt.Level("", lt.Box("Floor", 1), with(hidden, empty("Blockout", 0), lt.Box("Wall", 3), lt.Box("Rail-col", 2))).Open(t, "partition.proxy.method=merged")
	lt.Equal(t, "forms", forms(t, w), map[string]string{"Floor": "look mesh", "Blockout/Wall": "", "Blockout/Rail-col": "mesh"})
	lt.Equal(t, "proxy triangles", proxyTriangles(w), 12)
	lt.Equal(t, "recognised", w.Analyze().Recognised, map[string]int{"hidden": 2, "godot-collision": 1})
	lt.Equal(t, "the source's top", w.Analyze().Bounds.Max.Z, 3.5)
}

// The model is the table in docs/levels.md, read from the top of a tree down.
func TestAnyTreeOfConventionsGivesTheFormsOfTheTable(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		want := map[string]string{}
		var grow func(path string, depth int, unseen, leftOut bool) []lt.Node
		grow = func(path string, depth int, unseen, leftOut bool) (nodes []lt.Node) {
			for i := range rapid.IntRange(1-min(depth, 1), 3-depth).Draw(r, "children") {
				suffix := rapid.SampledFrom([]string{"", "", "-col", "-convcol", "-colonly", "-convcolonly", "-noimp", "-navmesh"}).Draw(r, "suffix")
				node, unseen, leftOut := lt.Box(fmt.Sprintf("n%dx%s", len(want), suffix), float64(i)), unseen, leftOut || suffix == "-noimp"
				if rapid.IntRange(0, 4).Draw(r, "hidden") == 0 {
					node.Extensions, unseen = hidden, true
				}
				shape := map[string]string{"-col": "mesh", "-colonly": "mesh", "-convcol": "hull", "-convcolonly": "hull"}[suffix]
				if suffix == "" && rapid.Bool().Draw(r, "has a UCX") {
					nodes = append(nodes, lt.Box("UCX_"+node.Name, float64(i)))
					want[path+"UCX_"+node.Name] = "hull"
					if leftOut {
						want[path+"UCX_"+node.Name] = ""
					}
				} else if suffix == "" && !unseen {
					shape = "mesh"
				}
				if !unseen && !strings.HasSuffix(suffix, "only") && suffix != "-navmesh" {
					shape = strings.TrimSpace("look " + shape)
				}
				want[path+node.Name] = shape
				if leftOut {
					want[path+node.Name] = ""
				}
				node.Children = grow(path+node.Name+"/", depth+1, unseen, leftOut)
				nodes = append(nodes, node)
			}
			return nodes
		}
		level := lt.Level("", grow("", 0, false, false)...)
		if got := forms(t, level.Open(t)); !maps.Equal(got, want) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestHelperMeshesGoByTheirNames(t *testing.T) {
	want := map[string]string{
		"a-col": "look mesh", "a_CONVCOL.001": "look hull", "a-colonly": "mesh", "a-convcolonly 2": "hull", "a$colonly_b": "mesh", "a-rigid": "look hull",
		"a-noimp": "", "a-navmesh": "", "a-occonly": "", "a-occ": "look mesh", "protocol": "look mesh", "a-col-b": "look mesh",
		"Statue": "look", "UCX_Statue_01": "hull", "UBX_Statue_02": "box", "USP_Statue": "hull", "Statue.001": "look", "UCX_Statue_01.001": "hull",
		"Statue_03": "look mesh", "Gate": "look", "Gate_collider": "mesh", "UCX_Nothing": "hull",
		"Pine_LOD0": "look mesh", "Pine_LOD2": "", "Pine_lod1": "", "Lone_LOD1": "look mesh",
	}
	var nodes []lt.Node
	for name := range want {
		nodes = append(nodes, lt.Box(name, 1))
	}
	nodes, want["b-noimp/Child"] = append(nodes, with("", empty("b-noimp", 0), lt.Box("Child", 1), with(collider, empty("Shape", 1)))), ""
	files := lt.Level("", nodes...).Amended(slab)
	w := files.Open(t)
	lt.Equal(t, "forms", forms(t, w), want)
	lt.Equal(t, "coarser forms", len(parts(w, "Pine_LOD0")[0].LODs), 2)
	lt.Equal(t, "warnings", lt.Warnings(w), []string{"nav a-navmesh", "physics a-rigid"})
	for conventions, want := range map[string][]string{"[]": {"look mesh", "look mesh"}, "[godot]": {"mesh", "look mesh"}, "unreal": {"look mesh", "hull"}} {
		got := forms(t, files.Open(t, "level.conventions="+conventions))
		lt.Equal(t, conventions, []string{got["a-colonly"], got["UCX_Nothing"]}, want)
	}
}

func TestShapesAreFloorsAndTriggersAreNot(t *testing.T) {
	w := lt.Level("", with(collider, empty("Glass", 4)), with(trigger, lt.Node{Name: "Alarm", Mesh: lt.Cube, At: lt.V(20, 0, 4)}), empty("PlayerStart", 5),
		with(`"OMI_physics_body":{"motion":{"type":"static"}}`, empty("House", 1), lt.Box("Walls", 0), with(collider, empty("Shape", 0))),
		with(collider, lt.Node{Name: "Lamp", Light: true, At: lt.V(0, 0, 1)}),
	).Amended(slab).Open(t)
	lt.Equal(t, "forms", forms(t, w), map[string]string{"Glass": "box", "Alarm": "look", "House/Walls": "look", "House/Shape": "box", "Lamp": "box"})
	lt.Equal(t, "landings", []float64{landing(w, 3, 3), landing(w, 20, 0)}, []float64{4.5, -1})
}

func TestEachShapeHasItsSpecifiedSize(t *testing.T) {
	const omi, khronos = "OMI_physics_shape", "KHR_implicit_shapes"
	geometry := func(members string) string {
		return `"KHR_physics_rigid_bodies":{"collider":{"geometry":{` + members + `}}}`
	}
	for _, c := range []struct {
		list, shape, node string
		kind              geom.ShapeKind
		size              geom.Vec3
	}{
		{omi, `"type":"box","box":{"size":[1,2,3]}`, collider, "box", lt.V(1, 3, 2)},
		{omi, `"type":"sphere"`, collider, "sphere", lt.V(1, 1, 1)},
		{omi, `"type":"capsule"`, collider, "capsule", lt.V(1, 1, 2)},
		{omi, `"type":"capsule","capsule":{"radius":1,"height":5}`, collider, "capsule", lt.V(2, 2, 5)},
		{omi, `"type":"capsule","capsule":{"radiusTop":1,"radiusBottom":2,"height":5}`, collider, "capsule", lt.V(4, 4, 8)},
		{omi, `"type":"cylinder"`, collider, "cylinder", lt.V(1, 1, 2)},
		{omi, `"type":"convex","convex":{"mesh":1}`, collider, "hull", lt.V(1, 0, 1)},
		{omi, `"type":"trimesh","trimesh":{"mesh":0}`, collider, "mesh", lt.V(1, 1, 1)},
		{"OMI_collider", `"type":"box","size":[4,1,2]`, `"OMI_collider":{"collider":0}`, "box", lt.V(4, 2, 1)},
		{"OMI_collider", `"type":"capsule","height":2`, `"OMI_collider":{"collider":0}`, "capsule", lt.V(1, 1, 2)},
		{"OMI_collider", `"type":"capsule"`, `"OMI_collider":{"collider":0}`, "capsule", lt.V(1, 1, 2)},
		{omi, `"type":"capsule","height":3`, collider, "capsule", lt.V(1, 1, 3)},
		{omi, `"type":"capsule","capsule":{"height":3}`, collider, "capsule", lt.V(1, 1, 4)},
		{khronos, `"type":"capsule","capsule":{"height":2,"radiusTop":1,"radiusBottom":1}`, geometry(`"shape":0`), "capsule", lt.V(2, 2, 4)},
		{khronos, `"type":"cylinder","cylinder":{"height":3,"radiusTop":0,"radiusBottom":1}`, geometry(`"shape":0`), "cylinder", lt.V(2, 2, 3)},
		{khronos, `"type":"plane","plane":{"sizeX":3,"sizeZ":2}`, geometry(`"shape":0`), "box", lt.V(3, 2, 0)},
		{khronos, ``, geometry(`"mesh":0,"convexHull":true`), "hull", lt.V(1, 1, 1)},
		{khronos, ``, geometry(`"node":1`), "mesh", lt.V(2, 4, 3)},
	} {
		key := map[bool]string{true: "colliders", false: "shapes"}[c.list == "OMI_collider"]
		w := lt.Level("").Amended(`"extensions":{"`+c.list+`":{"`+key+`":[{`+c.shape+`}]}},"scenes":[{"nodes":[0]}],
			"nodes":[{"name":"a","extensions":{`+c.node+`}},{"children":[2]},{"mesh":0,"scale":[2,3,4]}]`).Open(t, "level.up=y", "partition.large_actors=exclude")
		got := parts(w, "a")[0].Colliders[0]
		if size := got.Mesh.Bounds(got.Transform).Size(); got.Shape.Kind != c.kind || size.Sub(c.size).Length() > 1e-6 {
			t.Errorf("%s%s: got a %s of %v, want a %s of %v", c.shape, c.node, got.Shape.Kind, size, c.kind, c.size)
		}
	}
}

func TestADamagedShapeNamesItsNode(t *testing.T) {
	for shape, want := range map[string]string{
		``: "shapes[0] is out of range", `{}`: "no type", `{"type":"box","box":{"size":[1,2]}}`: "three numbers", `7`: "cannot be this number",
		`{"type":"box","box":{"size":[1,-2,1]}}`: "above 0", `{"type":"sphere","sphere":{"radius":"big"}}`: "radius cannot be this string",
		`{"type":"sphere","sphere":{"radius":1e300}}`: "radius", `{"type":"cylinder","cylinder":{"radius":0}}`: "radii of 0",
		`{"type":"trimesh"}`: "names none of the meshes", `{"type":"convex","convex":{"mesh":99}}`: "meshes[99]",
	} {
		_, err := lt.Level("", with(collider, empty("Glass", 1))).Amended(`"extensions":{"OMI_physics_shape":{"shapes":[` + shape + `]}}`).Try(t)
		lt.Refused(t, err, "level.gltf", `"Glass"`, want)
	}
}

func TestAClearMeshIsSolidAndNotDrawn(t *testing.T) {
	for material, want := range map[string]string{
		`0]},"alphaMode":"BLEND"`: "mesh", `0.4]},"alphaMode":"MASK"`: "mesh", `0]}`: "look mesh", `0.1]},"alphaMode":"BLEND"`: "look mesh",
	} {
		w := lt.Level("", lt.Node{Name: "a", Mesh: lt.TexturedCube}).Amended(`"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,` + material + `}]`).Open(t)
		lt.Equal(t, material, forms(t, w)["a"], want)
	}
}

func TestTheWorldFileOverrulesTheLevel(t *testing.T) {
	files := lt.Level(`actors: [{match: Fence, visible: false, solid: true}, {match: Ghost, visible: true}, {match: Bush, solid: false}]
instances: [{name: hut, file: hut.gltf}]`,
		lt.Box("Plain", 1), lt.Box("Deck-col", 1), lt.Box("Fence", 1), with(hidden, lt.Box("Ghost", 1)), lt.Box("a-navmesh", 1).Tagged(`"solid":true`),
		lt.Box("UCX_Bush", 1), lt.Box("Bush", 1)).With("hut.gltf", lt.GLTF(lt.Box("Wall", 1), lt.Box("b-colonly", 1)))
	lt.Equal(t, "forms", forms(t, files.Open(t, "level.collision=marked")), map[string]string{
		"Plain": "look", "Deck-col": "look mesh", "Fence": "mesh", "Ghost": "look", "a-navmesh": "mesh", "Bush": "look", "UCX_Bush": "",
		"hut/Wall": "look", "hut/b-colonly": "mesh",
	})
	spelt := files.Open(t, "level.collision=auto", "level.conventions=[unreal, godot]").Config.Level
	lt.Equal(t, "the defaults spelt out", spelt, worldfile.Level{File: spelt.File, Scale: 1, Up: "z"})
}

func TestLargeCollisionIsSplitLikeALook(t *testing.T) {
	tower := with(collider, lt.Node{Name: "a", Mesh: lt.Cube, At: lt.V(0, 0, 15), Size: lt.V(1, 1, 4)})
	w := lt.Level("", tower).Amended(strings.Replace(slab, "8,8,1", "2,2,6", 1)).Open(t)
	lt.Equal(t, "homes", lt.Homes(w), map[string]string{"a": "0,0,0 0,0,1 0,0,2"})
	var area float64
	for i, part := range parts(w, "a") {
		lt.Equal(t, "has a look", part.Mesh != nil, i == 1)
		for c := range part.Collision() {
			for k := range c.Mesh.Triangles() {
				triangle := c.Transform.Triangle(c.Mesh.Surfaces[0].Triangle(k))
				area += triangle.Area()
			}
		}
	}
	lt.Equal(t, "area", math.Round(area), 4*2*24+2*4)
	lt.Equal(t, "warnings", lt.Warnings(w), nil)
}

func TestMarkedActorsAreWarnedOfWithNoTags(t *testing.T) {
	w := lt.Level("", with(`"OMI_physics_body":{"motion":{"type":"dynamic"}}`, empty("Cart", 1)), with(`"KHR_physics_rigid_bodies":{"motion":{}}`, lt.Box("Ball", 1)),
		with(`"KHR_physics_rigid_bodies":{"motion":{"isKinematic":true}}`, lt.Box("Lift", 1)), with(`"KHR_audio_emitter":{"emitter":0}`, empty("Hum", 1)),
		with(`"MOZ_hubs_components":{"nav-mesh":{}}`, lt.Box("Paths", 1)), with(`"KHR_audio":{"emitter":0}`, lt.Box("Radio", 1))).Open(t)
	lt.Equal(t, "warnings", lt.Warnings(w), []string{"audio Hum", "audio Radio", "dynamic-mobility Lift", "nav Paths", "physics Ball", "physics Cart"})
	lt.Equal(t, "the radio", forms(t, w)["Radio"], "look mesh")
}

func TestAPropIsItsFinestLook(t *testing.T) {
	w := lt.Level("meshes: {pine: {file: pine.gltf}}").With("pine.gltf", lt.GLTF(lt.Box("Pine_LOD0", 0), lt.Box("Pine_LOD1", 3), lt.Box("UCX_Pine_LOD0_00", -3))).Open(t)
	lt.Equal(t, "triangles", w.Props[0].Triangles(), 12)
	lt.Equal(t, "size", w.Field.Meshes[0].Bounds.Size(), lt.V(1, 1, 1))
	_, err := lt.Level("meshes: {pine: {file: pine.gltf}}").With("pine.gltf", lt.GLTF(lt.Box("UCX_Pine", 0))).Try(t)
	lt.Refused(t, err, "meshes.pine", "no mesh that is drawn")
}
