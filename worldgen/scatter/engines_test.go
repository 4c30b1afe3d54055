package scatter_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// imported is where each engine's own glTF importer puts a point of a glTF file.
var imported = map[scatter.Format]func(geom.Vec3) geom.Vec3{
	scatter.CSV:      func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: -p.Z, Z: p.Y} },
	scatter.GLB:      func(p geom.Vec3) geom.Vec3 { return p },
	scatter.GLBNodes: func(p geom.Vec3) geom.Vec3 { return p },
	scatter.Godot:    func(p geom.Vec3) geom.Vec3 { return p },
	scatter.Unity:    func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: -p.X, Y: p.Y, Z: p.Z} },
	scatter.Unreal:   func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: 100 * p.X, Y: 100 * p.Z, Z: 100 * p.Y} },
}

// theL is a sloping floor in glTF's axes, with a long arm along +X and a short one along -Z.
var theL = func() (corners []geom.Vec3) {
	for _, r := range [][4]float64{{0, 0, 12, -2}, {0, -2, 2, -6}} {
		for _, c := range [][2]int{{0, 1}, {2, 1}, {2, 3}, {0, 1}, {2, 3}, {0, 3}} {
			x, z := r[c[0]], r[c[1]]
			corners = append(corners, geom.Vec3{X: x, Y: x/4 - z/2, Z: z})
		}
	}
	return corners
}()

func writeTheL(t *testing.T) (folder string) {
	var data []byte
	for _, corner := range theL {
		data = must(binary.Append(data, binary.LittleEndian, corner.Narrow()))(t)
	}
	file := fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 144}],
		"buffers": [{"byteLength": 144, "uri": "data:application/octet-stream;base64,%s"}]}`, base64.StdEncoding.EncodeToString(data))
	return filepath.Dir(save(t, "l.gltf", file))
}

func save(t *testing.T, name string, data []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// onTheL is both the level and the prop, so that places and turns can each show a mirror.
const onTheL = `
level: {file: l.gltf}
terrain: {level: true}
meshes: {l: {file: l.gltf}, peg: {box: [0.1, 0.1, 1]}}
layers: [{name: pegs, pattern: square, tile_size: 0.7, jitter: [0.05, 0.1], meshes: [{mesh: peg}]}]
`

func TestInstancesStandOnTheLevelAsEachEngineImportsIt(t *testing.T) {
	w := worldIn(t, writeTheL(t), onTheL)
	for _, format := range formats {
		var floor geom.Surface
		for i, corner := range theL {
			floor.Positions, floor.Indices = append(floor.Positions, imported[format](corner).Narrow()), append(floor.Indices, uint32(i))
		}
		level := geom.NewScene([]geom.Placement{{Mesh: &geom.Mesh{Surfaces: []geom.Surface{floor}}, Transform: geom.Translation(geom.Vec3{})}})
		millimetre := imported[format](geom.Vec3{Y: 0.001})
		pegs := read(t, format, export(t, w, scatter.Spec{Area: rect(-20, -20, 20, 20), Format: format}, 1).Data)
		for _, peg := range pegs {
			if _, ok := level.Cast(peg.transform.Origin.Add(millimetre), peg.transform.Origin.Sub(millimetre), nil); !ok {
				t.Fatalf("%s: a peg at %v is off the level", format, peg.transform.Origin)
			}
		}
		if len(pegs) < 50 {
			t.Errorf("%s: only %d pegs", format, len(pegs))
		}
	}
}

// varied is woods with every kind of variation in one layer, and none in another.
var varied = []string{"layers.trees.stretch=[0.5, 2]", "layers.trees.lean=20", `layers.trees.tint=["#204010", "#e0ff80"]`, "meshes.rock.scale=2.5"}

func TestPropsAreTheSameShapeAndColourInEachEngine(t *testing.T) {
	yaml := strings.Replace(woods, "box: [1, 2, 1]", "file: l.gltf", 1)
	for name, sets := range map[string][]string{
		"plain":     nil,
		"varied":    varied,
		"resources": append([]string{"meshes.pine.resource=res://pine.glb", "meshes.oak.resource=res://oak.res"}, varied...),
	} {
		w, area := worldIn(t, writeTheL(t), yaml, sets...), rect(-40, -40, 40, 40)
		ours := readCSV(t, export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 1).Data)
		has := func(quality func(placement) bool) bool { return slices.ContainsFunc(ours, quality) }
		if !has(func(p placement) bool { return p.transform.Z.XY().Length() > 0.2 }) || !has(func(p placement) bool { return p.ghost }) ||
			has(func(p placement) bool { return p.tint != white && p.transform.Z.Length() > 1.5*p.transform.X.Length() }) != (sets != nil) {
			t.Fatalf("%s: the sample lacks a tilted instance or a ghost, or is not as varied as it should be", name)
		}
		for _, format := range formats[1:] {
			theirs := read(t, format, export(t, w, scatter.Spec{Area: area, Format: format}, 1).Data)
			if !slices.EqualFunc(ours, theirs, func(our, their placement) bool { return isImportOf(our, their, format) }) {
				t.Errorf("%s as %s: the props' corners are elsewhere, or their colours differ", name, format)
			}
		}
	}
}

func isImportOf(our, their placement, format scatter.Format) bool {
	return our.ghost == their.ghost && our.tint.Sub(their.tint).Length() < 0.001 && !slices.ContainsFunc(theL, func(corner geom.Vec3) bool {
		p := our.transform.Point(imported[scatter.CSV](corner))
		want := imported[format](geom.Vec3{X: p.X, Y: p.Z, Z: -p.Y})
		return their.transform.Point(imported[format](corner)).Sub(want).Length() > imported[format](geom.Vec3{X: 0.001}).Length()
	})
}

func TestAMeshsScaleIsInItsInstancesAndMovesNoPivot(t *testing.T) {
	const yaml = "terrain: {flat: 0}\nmeshes: {m: {box: [1, 1, 2], sink_percent: 10}}\nlayers: [{name: l, scale: [1, 2], jitter: [0, 1], meshes: [m]}]"
	spec := scatter.Spec{Area: rect(0, 0, 30, 30), Format: scatter.CSV}
	small, large := readCSV(t, export(t, world(t, yaml), spec, 1).Data), readCSV(t, export(t, world(t, yaml, "meshes.m.scale=3"), spec, 1).Data)
	tripled := func(a, b placement) bool {
		from, to := a.transform, b.transform
		return from.Origin.XY() == to.Origin.XY() && math.Abs(3*from.Origin.Z-to.Origin.Z) < 0.001 && from.Z.Scale(3).Sub(to.Z).Length() < 0.001
	}
	if len(small) == 0 || !slices.EqualFunc(small, large, tripled) {
		t.Errorf("%v became %v", small, large)
	}
}

func TestPropsThatShareATextureStoreItOnce(t *testing.T) {
	const yaml = `
meshes: {a: {file: props/kaykit/tree_single_A.gltf}, b: {file: props/kaykit/rock_single_A.gltf}}
layers: [{name: all, meshes: [{mesh: a, range: [0, 0.5]}, {mesh: b, range: [0.5, 1]}]}]`
	corpus := filepath.Dir(testenv.Corpus(t, "props"))
	count := func(format scatter.Format, text string, sets ...string) int {
		return bytes.Count(export(t, worldIn(t, corpus, yaml, sets...), scatter.Spec{Area: rect(0, 0, 20, 20), Format: format}, 1).Data, []byte(text))
	}
	if inScene, inGLB := count(scatter.Godot, `type="Image"`), count(scatter.GLB, "\x89PNG"); inScene != 1 || inGLB != 1 {
		t.Errorf("the scene has the texture %d times, and the GLB %d", inScene, inGLB)
	}
	if copies := count(scatter.Godot, "[sub_resource", "meshes.a.resource=res://a.glb", "meshes.b.resource=res://b.glb"); copies != 1 {
		t.Errorf("a scene that refers to its props has %d resources of its own, want only the ghosts' material", copies)
	}
}

func TestAGodotSceneHoldsThePropFacingOut(t *testing.T) {
	w := worldIn(t, writeTheL(t), onTheL, "layers=[{name: ls, meshes: [{mesh: l}]}]")
	scene := string(export(t, w, scatter.Spec{Area: rect(0, 0, 9, 9), Format: scatter.Godot}, 1).Data)
	bytesOf := func(key string) (data []byte) {
		for _, value := range arguments(t, scene, `"`+key+`": PackedByteArray`) {
			data = append(data, byte(value))
		}
		return data
	}
	vertices, indices := bytesOf("vertex_data"), bytesOf("index_data")
	if len(vertices) != 20*len(theL) || len(indices) != 2*len(theL) || strings.Count(scene, `type="ArrayMesh"`) != 1 {
		t.Fatalf("%d bytes of vertices and %d of indices, or an unused mesh", len(vertices), len(indices))
	}
	for i := range theL {
		// Godot's front faces wind the other way from glTF's.
		want := theL[i/3*3+[]int{0, 2, 1}[i%3]]
		if got := vec(floats(vertices[12*int(indices[2*i]):][:12])); got != want {
			t.Errorf("corner %d is %v, want %v", i, got, want)
		}
		packed := vertices[12*len(theL)+8*i:]
		x, y := float64(binary.LittleEndian.Uint16(packed))/32767.5-1, float64(binary.LittleEndian.Uint16(packed[2:]))/32767.5-1
		if normal := (geom.Vec3{X: x, Y: y, Z: 1 - math.Abs(x) - math.Abs(y)}).Unit(); normal.Dot(geom.Vec3{X: -0.25, Y: 1, Z: 0.5}.Unit()) < 0.9999 {
			t.Errorf("normal %d is %v", i, normal)
		}
	}
}

func TestFarFromTheOriginIsWithinAMillimetre(t *testing.T) {
	// Tile 10,000 of this grid is at 1,000,000.03.
	w := world(t, "terrain: {flat: 8848.86}\nmeshes: {m: {box: [1, 1, 1]}}\nlayers: [{name: l, pattern: square, tile_size: 100.000003, meshes: [{mesh: m}]}]")
	for _, format := range formats {
		got := read(t, format, export(t, w, scatter.Spec{Area: rect(1e6, 1e6, 1e6+1, 1e6+1), Format: format}, 1).Data)
		want := imported[format](geom.Vec3{X: 1_000_000.03, Y: 8848.86, Z: -1_000_000.03})
		if len(got) != 1 || got[0].transform.Origin.Sub(want).Length() > imported[format](geom.Vec3{X: 0.001}).Length() {
			t.Errorf("%s: got %v, want %v", format, got, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{`=1+1`, `+x`, `-x`, `@x`, `a,"b";c`, `"] [node name="x`, `a\`, `a/b`, `a:b`, `A.B`, `森 é`}
	yaml := "meshes: {'=cmd|x': {box: [1, 1, 1]}}\nlayers:\n"
	for _, name := range names {
		yaml += fmt.Sprintf("  - {name: %q, meshes: [{mesh: '=cmd|x'}]}\n", name)
	}
	w := world(t, yaml)
	for _, format := range formats {
		data := export(t, w, scatter.Spec{Area: rect(0, 0, 1, 1), Format: format}, 1).Data
		if got := read(t, format, data); len(got) != len(names) {
			t.Errorf("%s: %d instances for %d layers", format, len(got), len(names))
		}
		switch format {
		case scatter.Godot:
			for _, name := range names {
				if !bytes.Contains(data, fmt.Appendf(nil, "\nmetadata/layer = %q\n", name)) {
					t.Errorf("the scene does not keep the name %s", name)
				}
			}
		case scatter.CSV, scatter.Unity:
			checkCells(t, rows(t, data), 0, names)
		case scatter.Unreal:
			checkCells(t, rows(t, data), 1, names)
		default:
		}
	}
}

func TestALineSeparatorInANameStaysOneCharacter(t *testing.T) {
	w := world(t, `meshes: {m: {box: [1, 1, 1]}}`+"\n"+`layers: [{name: "a\u2028b", meshes: [m]}]`)
	for _, format := range []scatter.Format{scatter.CSV, scatter.Unreal} {
		data := export(t, w, scatter.Spec{Area: rect(0, 0, 1, 1), Format: format}, 1).Data
		if !bytes.Contains(data, []byte("\"a\u2028b\"")) {
			t.Errorf("%s: the name is not in %q", format, data)
		}
	}
}

func checkCells(t *testing.T, table [][]string, layerColumn int, names []string) {
	t.Helper()
	for i, row := range table {
		if strings.TrimPrefix(row[layerColumn], "'") != names[i] || row[layerColumn+3] != "'=cmd|x" || strings.ContainsAny(row[0][:1]+row[layerColumn][:1], "=+-@") {
			t.Errorf("the layer %s has the row %q", names[i], row)
		}
	}
}

func TestTheGLBIsValid(t *testing.T) {
	w := world(t, woods)
	full := export(t, w, scatter.Spec{Area: rect(-60, -60, 60, 60), Format: scatter.GLB}, 2)
	empty := export(t, w, scatter.Spec{Area: rect(0.1, 0.1, 0.2, 0.2), Format: scatter.GLB}, 2)
	files := []string{save(t, "full.glb", full.Data), save(t, "empty.glb", empty.Data)}
	for _, format := range []scatter.Format{scatter.GLB, scatter.GLBNodes} {
		files = append(files, save(t, "varied.glb", export(t, world(t, woods, varied...), scatter.Spec{Area: rect(-30, -30, 30, 30), Format: format}, 2).Data))
		files = append(files, save(t, "solid.glb", export(t, solidTree(t), scatter.Spec{Area: treeArea, Format: format}, 2).Data))
	}
	gltfcheck.Validate(t, files...)
}

func TestCorpusPropsOnEveryCorpusHeightmap(t *testing.T) {
	const dressing = `
meshes: {tree: {file: props/kaykit/tree_single_A.gltf}, house: {file: props/kenney/building-small-a.glb, ground: eight_point, max_drop: 0}}
layers: [{name: all, tile_size: 4, rotate: true, align_to_slope: true, meshes: [{mesh: tree, range: [0, 0.5]}, {mesh: house, range: [0.5, 1]}]}]
`
	corpus, area := filepath.Dir(testenv.Corpus(t, "props")), rect(10, 10, 110, 110)
	var files []string
	for _, name := range []string{"N44E033.hgt", "gameplay3d-256.r16", "raylib-128.png", "urho3d-1025.png"} {
		w := worldIn(t, corpus, dressing+"terrain: {heightmap: {file: heightmaps/"+name+"}}")
		got := export(t, w, scatter.Spec{Area: area, Format: scatter.GLB}, 2)
		if l := got.Report.Layers[0]; l.Placed != l.Tiles || l.Placed != int64(len(readGLB(t, got.Data))) || l.Placed < 200 {
			t.Errorf("%s: %+v", name, l)
		}
		for _, node := range must(gltf.Decode(name, got.Data, nil, gltf.Options{}))(t).Nodes {
			if len(node.Mesh.Surfaces[0].Material.Textures) == 0 {
				t.Errorf("%s lost its texture", node.Name)
			}
		}
		files = append(files, save(t, "props.glb", got.Data))
		if len(files) == 1 {
			scene := string(export(t, w, scatter.Spec{Area: area, Format: scatter.Godot}, 2).Data)
			if len(readScene(t, scene)) != int(got.Report.Layers[0].Placed) || strings.Count(scene, "albedo_texture") != 2 {
				t.Error("the Godot scene lacks instances or textures")
			}
		}
	}
	gltfcheck.Validate(t, files...)
}
