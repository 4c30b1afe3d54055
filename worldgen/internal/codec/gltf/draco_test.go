package gltf

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// dracoSketch is a unit cube with normals, UVs, colours, joints and weights. Its second view has 1,000 triangles and more.
func dracoSketch(t testing.TB) []byte {
	t.Helper()
	var streams [2][]byte
	for i, name := range []string{"cube", "valence"} {
		var err error
		streams[i], err = os.ReadFile("../draco/testdata/" + name + ".drc")
		if err != nil {
			t.Fatal(err)
		}
	}
	const attributes = `{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":3,"JOINTS_0":4,"WEIGHTS_0":5}`
	return sketch(`"extensionsRequired":["KHR_draco_mesh_compression"],
		"meshes":[{"primitives":[{"attributes":%s,"indices":6,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":%[1]s}}}]}],
		"accessors":[{"componentType":5126,"type":"VEC3","count":24},{"componentType":5126,"type":"VEC3","count":24},
			{"componentType":5126,"type":"VEC2","count":24},{"componentType":5121,"normalized":true,"type":"VEC4","count":24},
			{"componentType":5123,"type":"VEC4","count":24},{"componentType":5126,"type":"VEC4","count":24},{"componentType":5123,"type":"SCALAR","count":36}],
		"bufferViews":[{"buffer":0,"byteLength":%d},{"buffer":1,"byteLength":%d}],"buffers":[{"uri":%q},{"uri":%q}]`,
		attributes, len(streams[0]), len(streams[1]), dataURI(streams[0]), dataURI(streams[1]))
}

func TestDracoIsReadAsExportersWriteIt(t *testing.T) {
	clean := dracoSketch(t)
	for name, data := range map[string][]byte{
		"clean":                          clean,
		"not required":                   replace(clean, "extensionsRequired", "extensionsUsed"),
		"counts from before compression": replace(replace(clean, `"count":24`, `"count":36`), `"count":36}]`, `"count":39}]`),
		"no indices":                     replace(clean, `"indices":6,`, ""),
		"a strip":                        replace(clean, `"indices":6`, `"indices":6,"mode":5`),
		"wider colours than the stream":  replace(clean, "5121", "5123"),
	} {
		scene := mustDecode(t, data, nil)
		want := geom.Box{Min: geom.Vec3{Y: -1}, Max: geom.Vec3{X: 1, Z: 1}}
		if triangles, bounds := measure(scene); triangles != 12 || bounds != want {
			t.Fatalf("%s: got %d triangles in %v", name, triangles, bounds)
		}
		s := scene.Nodes[0].Mesh.Surfaces[0]
		if len(s.Normals) != 24 || !slices.Contains(s.Normals, [3]float32{0, 0, 1}) || !slices.Contains(s.UVs[0], [2]float32{1, 1}) || s.Colors[0][3] != 1 {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestDracoFillsAnyAccessorInItsOwnType(t *testing.T) {
	for component, want := range map[string]float32{"5123": 300, "5126": 300, "5121": 255} {
		r, err := newReader("level.gltf", replace(dracoSketch(t), "5123", component), nil, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := r.weighAccessor(4, asQuaternions); err != nil {
			t.Fatal(err)
		}
		joints, err := r.elements(4)
		if got, _ := joints.at(23); err != nil || got[1] != want {
			t.Errorf("as %s, got %v and %v, want joint %v", component, got, err, want)
		}
	}
}

func TestDracoPrimitivesMayShareAccessors(t *testing.T) {
	data := replace(dracoSketch(t), `"primitives":[`,
		`"primitives":[{"attributes":{"POSITION":0},"indices":6,"extensions":{"KHR_draco_mesh_compression":{"bufferView":1,"attributes":{"POSITION":0}}}},`)
	s := mustDecode(t, data, nil).Nodes[0].Mesh.Surfaces
	if len(s[0].Indices) < 3000 || len(s[1].Indices) != 36 || len(s[1].Positions) != 24 {
		t.Errorf("got %d and %d indices", len(s[0].Indices), len(s[1].Indices))
	}
}

func TestDamagedDracoNamesItsNode(t *testing.T) {
	clean := dracoSketch(t)
	const huge = "DRACO\x02\x02\x01\x00\x00\x00\x80\x80\x80\x40\x03\x00"
	for _, c := range []badFile{
		{replace(clean, `"byteLength":`, `"byteLength":100,"was":`), "bufferViews[0]: the Draco stream cannot be read: at byte"},
		{replace(clean, `"bufferView":0`, `"bufferView":2`), "bufferViews[2] is out of range"},
		{replace(clean, `"bufferView":0,"attributes":{"POSITION":0,`, `"bufferView":0,"attributes":{`), "no such attribute"},
		{replace(clean, `"bufferView":0`, `"bufferView":1`), "NORMAL: accessors[1]: KHR_draco_mesh_compression: the stream in bufferViews[1] has no such"},
		{replace(clean, "VEC2", "VEC3"), "does not fit attribute 2"},
		{replace(clean, `"uri":`, `"uri":"`+dataURI([]byte(huge), make([]byte, 999))+`","was":`), "claim 1610612736 bytes"},
	} {
		checkRefused(t, c)
		if _, err := Decode("level.gltf", c.data, nil, Options{}); err == nil || !strings.Contains(err.Error(), `nodes[0] ("floor"): meshes[0].primitives[0]`) {
			t.Errorf("got %v, want the node", err)
		}
	}
}

func TestAnyNumberRoundDracoMayBeWrong(t *testing.T) { checkEveryNumber(t, dracoSketch(t)) }
