package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

var ourFloor = [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}

func TestInstancesUnderATransformedParent(t *testing.T) {
	scene := mustDecode(t, sketch(`"nodes":[{"children":[1],"rotation":[0,0.7071068,0,0.7071068],"scale":[2,2,2]},
		{"mesh":0,"translation":[1,0,0],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}],
		"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},{"bufferView":0,"byteOffset":36,"componentType":5126,"type":"VEC3","count":3}],
		"bufferViews":[{"buffer":0,"byteLength":72}],"buffers":[{"uri":%q}]`, dataURI(floorCorners, []float32{0, 5, 0, 3, 10, 0, 0, 15, 4})), nil)
	want := []geom.Vec3{{Y: 2, Z: 10}, {Y: 8, Z: 20}, {X: 8, Y: 2, Z: 30}}
	got := placements(scene)
	if len(got) != len(want) {
		t.Fatalf("got %d floors, want %d", len(got), len(want))
	}
	for i, p := range got {
		if apart(p.Transform, geom.Compose(want[i], geom.Yaw(math.Pi/2), geom.Vec3{X: 2, Y: 2, Z: 2})) > 1e-9 {
			t.Errorf("floor %d is at %v, want %v", i, p.Transform, want[i])
		}
	}
}

func TestFormsOfTheSameFloor(t *testing.T) {
	corners, _ := binary.Append(nil, littleEndian, floorCorners)
	files := map[string][]byte{"data/é 1.bin": corners, "50%.bin": corners, "a%20b.bin": corners, "../up.bin": corners}
	wide, _ := binary.Append(nil, littleEndian, utf16.Encode([]rune("\ufeff"+string(sketch("")))))
	for name, data := range map[string][]byte{
		"F2 bytes with stride 3": sketch(`"accessors":[{"bufferView":0,"componentType":5120,"type":"VEC3","count":3}],
			"bufferViews":[{"buffer":0,"byteLength":9,"byteStride":3}],"buffers":[{"uri":%q}]`, dataURI([]int8{0, 0, 0, 1, 0, 0, 0, 0, -1})),
		"F3 harmless extensions": sketch(`"extensionsRequired":["EXT_texture_webp","KHR_lights_punctual","KHR_materials_new"]`),
		"normalized shorts": sketch(`"accessors":[{"bufferView":0,"componentType":5122,"normalized":true,"type":"VEC3","count":3}],
			"bufferViews":[{"buffer":0,"byteLength":24,"byteStride":8}],"buffers":[{"uri":%q}]`, dataURI([]int16{0, 0, 0, 9, 32767, 0, 0, 9, 0, 0, -32768, 9})),
		"sparse over zeros": sketch(`"accessors":[{"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,
			"indices":{"bufferView":0,"byteOffset":36,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}}],
			"bufferViews":[{"buffer":0,"byteLength":38}],"buffers":[{"uri":%q}]`, dataURI(floorCorners, []byte{1, 2})),
		"Draco with a fallback": replace(sketch(""), `{"attributes"`, `{"extensions":{"KHR_draco_mesh_compression":{}},"attributes"`),
		"percent-encoding":      sketch(`"buffers":[{"uri":"data/%%C3%%A9%%201.bin"}]`),
		"backslashes":           sketch(`"buffers":[{"uri":".\\data\\é 1.bin"}]`),
		"a stray percent":       sketch(`"buffers":[{"uri":"50%%.bin"}]`),
		"a literal percent":     sketch(`"buffers":[{"uri":"a%%20b.bin"}]`),
		"a parent folder":       sketch(`"buffers":[{"uri":"../up.bin"}]`),
		"no scenes":             sketch(`"scenes":null`),
		"1.0 for 1":             replace(sketch(""), `"count":3`, `"count":3.0`),
		"byte-order mark":       append([]byte("\ufeff\r\n"), sketch("")...),
		"UTF-16":                wide,
	} {
		t.Run(name, func(t *testing.T) {
			s := mustDecode(t, data, files).Nodes[0].Mesh.Surfaces[0]
			if !slices.Equal(s.Positions, ourFloor) || !slices.Equal(s.Indices, []uint32{0, 1, 2}) {
				t.Errorf("got %v and %v", s.Positions, s.Indices)
			}
		})
	}
}

func TestStripsAndFansKeepTheirWinding(t *testing.T) {
	for mode, want := range map[int][]uint32{triangleList: {0, 1, 2}, triangleStrip: {0, 1, 2, 1, 3, 2, 2, 3, 4}, triangleFan: {1, 2, 0, 2, 3, 0, 3, 4, 0}} {
		if got := triangulate([]uint32{0, 1, 2, 3, 4}, mode); !slices.Equal(got, want) {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
	}
}

func TestPrimitivesOfOneVertexListCostOnlyTheirOwn(t *testing.T) {
	mesh := mustDecode(t, sketch(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1},{"attributes":{"POSITION":0},"indices":2}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":6},
		{"bufferView":0,"byteOffset":72,"componentType":5121,"type":"SCALAR","count":3},{"bufferView":0,"byteOffset":75,"componentType":5121,"type":"SCALAR","count":3}],
		"bufferViews":[{"buffer":0,"byteLength":78}],"buffers":[{"uri":%q}]`, dataURI(make([]float32, 9), floorCorners, []byte{0, 1, 2, 5, 3, 4})), nil).Nodes[0].Mesh
	if s := mesh.Surfaces[1]; !slices.Equal(s.Positions, ourFloor) || !slices.Equal(s.Indices, []uint32{2, 0, 1}) {
		t.Errorf("got %v and %v", s.Positions, s.Indices)
	}
}

func TestScaleAndZUp(t *testing.T) {
	scene, err := Decode("level", sketch(`"nodes":[{"mesh":0,"translation":[100,200,300]}]`), nil, Options{Scale: 0.5, ZUp: true})
	if err != nil {
		t.Fatal(err)
	}
	want := geom.Box{Min: geom.Vec3{X: 50, Y: 100, Z: 149.5}, Max: geom.Vec3{X: 50.5, Y: 100, Z: 150}}
	if _, got := measure(scene); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnimationReachesDescendants(t *testing.T) {
	scene := mustDecode(t, sketch(`"scenes":[{"nodes":[2,3]}],"nodes":[{"mesh":0},{"children":[0]},{"children":[1]},{}],
		"animations":[{"channels":[{"target":{"node":1,"path":"rotation"}},
		{"target":{"extensions":{"KHR_animation_pointer":{"pointer":"/nodes/3/scale"}},"path":"pointer"}}]}]`), nil)
	var got []string
	for _, n := range scene.Nodes {
		got = append(got, fmt.Sprint(n.Index, n.Parent, n.Animated))
	}
	if diff := cmp.Diff([]string{"2 -1 false", "1 0 true", "0 1 true", "3 -1 true"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestImagesAreSharedOrLeftOutWithAWarning(t *testing.T) {
	scene := mustDecode(t, sketch(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
		"materials":[{"emissiveTexture":{"index":0},"normalTexture":{"index":1},"occlusionTexture":{"index":2},
			"pbrMetallicRoughness":{"baseColorTexture":{"index":3}}}],
		"textures":[{"source":0},{"source":1},{"source":2},{"source":3}],
		"images":[{"uri":"gone.png"},{"uri":"a.png"},{"uri":"cut.png"},{"uri":"copy.png"}]`),
		map[string][]byte{"a.png": tinyPNG(2), "copy.png": tinyPNG(2), "cut.png": tinyPNG(2)[:20]})
	m := scene.Nodes[0].Mesh.Surfaces[0].Material
	if len(m.Textures) != 2 || m.Textures[0].Image != m.Textures[1].Image {
		t.Errorf("got textures %v, want two of one image", m.Textures)
	}
	if want := `{"normalTexture":{"index":0},"pbrMetallicRoughness":{"baseColorTexture":{"index":1}}}`; string(m.Definition) != want {
		t.Errorf("got %s, want %s", m.Definition, want)
	}
	if len(scene.Warnings) != 2 || scene.Warnings[0].Kind != MissingTexture || !bytes.Contains([]byte(scene.Warnings[0].Message), []byte("gone.png")) {
		t.Errorf("got warnings %v", scene.Warnings)
	}
	if want := []string{"level.gltf", "a.png", "cut.png", "copy.png"}; !slices.Equal(scene.Files, want) {
		t.Errorf("got files %v, want %v", scene.Files, want)
	}
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	numerals := rapid.OneOf(rapid.StringMatching(`-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,20})?([eE][+-]?[0-9]{1,2})?`),
		rapid.StringMatching(`(0|[1-9][0-9]{0,3})\.[0-9]{15,20}`), rapid.StringMatching(`900719925474099[0-9]\.0[01]`))
	rapid.Check(t, func(t *rapid.T) {
		numeral := numerals.Draw(t, "numeral")
		want, _ := strconv.ParseFloat(numeral, 64)
		if s := (scanner{data: []byte(numeral)}); s.number() != want || s.failed() {
			t.Fatalf("%s is not read as %v", numeral, want)
		}
	})
}

func BenchmarkDecode50000Nodes(b *testing.B) {
	var doc Document
	for i := range 50_000 {
		at := geom.Vec3{X: float64(i) / 7, Y: float64(i) / 11, Z: float64(i) / 13}
		doc.Nodes = append(doc.Nodes, Object{Name: fmt.Sprint("step ", i), Mesh: cube, Transform: geom.Compose(at, geom.Yaw(at.X), geom.Vec3{X: 1, Y: 1, Z: 1})})
	}
	data := mustWrite(b, doc)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		mustDecode(b, data, nil)
	}
}
