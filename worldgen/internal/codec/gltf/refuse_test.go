package gltf

import (
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

type badFile struct {
	data []byte
	want string
}

func badFiles(t testing.TB) []badFile {
	glb := mustWrite(t, Document{Nodes: []Object{{Mesh: cube, Transform: identity}}})
	withURI := func(uri string) []byte { return sketch(`"buffers":[{"uri":%q}]`, uri) }
	return []badFile{
		{nil, "the file is empty"},
		{glb[:100], "truncated: it ends at byte 100 of"},
		{sketch("")[:40], "the JSON ends early"},
		{replace(sketch(`"nodes":[{"name":"forêt"}]`), "ê", "\xea"), `"for\xeat" is not valid text`},
		{tinyPNG(1), "a PNG image"},
		{[]byte("v 0 0 0\n"), "not glTF"},
		{[]byte(`{"name":"package"}`), "no asset.version"},
		{[]byte(`{"asset":{"version":"1.0"},"nodes":{}}`), "glTF version 1.0"},
		{sketch(`"nodes":[{"name":"a","children":[1]},{"children":[0]}]`), `nodes[0] ("a") is its own ancestor`},
		{sketch(`"nodes":[{"children":[1]},{"children":[2]},{"children":[1]}]`), "cycle"},
		{sketch(`"nodes":[{"children":[7]}]`), "nodes[0]: children: nodes[7] is out of range"},
		{sketch(`"nodes":[{"mesh":1}]`), "nodes[0]: meshes[1] is out of range"},
		{sketch(`"nodes":[{"mesh":-1}]`), "nodes[0].mesh (JSON line 1"},
		{sketch(`"scene":2`), "scenes[2] is out of range"},
		{sketch(`"nodes":[{"scale":[1,1]}]`), "there are 2 numbers, not 3"},
		{replace(sketch(`"nodes":[{"translation":[0,77,0]}]`), "77", "NaN"), `nodes[0].translation[1]`},
		{sketch(`"nodes":[{"translation":[0,null,0]}]`), `found "null"`},
		{sketch(`"nodes":[{"translation":[0,1e999,0]}]`), "a finite number"},
		{sketch(`"nodes":[{"scale":[1e200,1,1]}]`), "too large"},
		{withURI(dataURI(floorCorners[:8], float32(math.NaN()))), "vertex 2 is NaN"},
		{withURI(dataURI(floorCorners[:8])), "truncated at 32"},
		{replace(sketch(""), `"count":3`, `"count":4`), "accessors[0]: its 4 elements end at byte 48"},
		{sketch(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
			{"bufferView":0,"byteOffset":12,"componentType":5121,"type":"SCALAR","count":3}]`), "index 128 at element 2 is out of range"},
		{withURI("/data/a.bin"), "absolute or remote"},
		{withURI("%2Fdata/a.bin"), "absolute or remote"},
		{withURI(`C:\a.bin`), "absolute or remote"},
		{withURI(`\\server\a.bin`), "absolute or remote"},
		{withURI("https://example.invalid/a.bin"), "absolute or remote"},
		{sketch(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"materials":[{"normalTexture":{"index":0}}],
			"textures":[{"source":0}],"images":[{"uri":"file:///a.png"}]`), "images[0]: the URI"},
		{sketch(`"extensionsRequired":["ACME_geometry"]`), `"ACME_geometry" is unknown`},
	}
}

func checkRefused(t *testing.T, c badFile) {
	t.Helper()
	_, err := Decode("my level.glb", c.data, nil, Options{})
	if err == nil {
		t.Errorf("no error, want %q", c.want)
	} else if got := err.Error(); !strings.HasPrefix(got, "my level.glb: ") || !strings.Contains(got, c.want) || !strings.Contains(got, "; ") || strings.Contains(got, "\n") {
		t.Errorf("got %q, want one line with the file, %q and a fix", got, c.want)
	}
}

func TestBadFilesGetOneMessage(t *testing.T) {
	for _, c := range badFiles(t) {
		checkRefused(t, c)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range [][]byte{sketch(""), mustWrite(t, Document{Nodes: []Object{{Mesh: cube, Transform: identity}}})} {
		for length := range data {
			checkRefused(t, badFile{data: data[:length]})
		}
	}
}

func TestLimitsRefuseBeforeAllocating(t *testing.T) {
	var chain, aliases []string
	for i := range 2000 {
		chain = append(chain, fmt.Sprintf(`{"children":[%d]}`, i+1))
		aliases = append(aliases, fmt.Sprintf(`{"attributes":{"POSITION":%d}}`, i))
	}
	const zeros = `{"componentType":5126,"type":"VEC3","count":%d}`
	const instanced = `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}],`
	for _, c := range []badFile{
		{sketch(`"accessors":[`+zeros+`]`, 900_000_000), "claim 10800000000 bytes"},
		{sketch(instanced+`"accessors":[`+zeros+`]`, MaxNodes), "limit of 5000000 nodes and instances"},
		{sketch(instanced+`"accessors":[`+zeros+`]`, 100_000), "limit of 2000000000 triangles"},
		{sketch(`"meshes":[{"primitives":[%s]}],"accessors":[%s],"bufferViews":[{"buffer":0,"byteLength":360000}],"buffers":[{"uri":%q}]`,
			strings.Join(aliases, ","), repeat(`{"bufferView":0,"componentType":5126,"type":"VEC3","count":30000}`, 2000), dataURI(make([]byte, 360000))), "claim 720000000 bytes"},
		{sketch(`"bufferViews":[{"extensions":{"KHR_meshopt_compression":{"buffer":0,"byteLength":36,"mode":"ATTRIBUTES","byteStride":256,"count":4000000}}}]`), "claim"},
		{sketch(`"nodes":[%s,{}]`, strings.Join(chain, ",")), "nested deeper than the limit"},
		{sketch(`"extras":%s`, strings.Repeat("[", 2000)+strings.Repeat("]", 2000)), "nests deeper than the limit"},
		{[]byte(`{"nodes":[` + repeat("{}", MaxNodes+1) + "]}"), "longer than the limit"},
		{[]byte(`{"nodes":[` + strings.Repeat(",", MaxNodes-1) + "]}"), "where an object belongs"},
		{[]byte(`{"nodes":[` + repeat("{}", MaxNodes+1)), "ends early"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		checkRefused(t, c)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 8<<20 {
			t.Errorf("%s: the refusal allocated %d bytes", c.want, spent)
		}
	}
}

// kitchenSink uses every kind of index, count and offset that the reader follows.
func kitchenSink() []byte {
	return sketch(`"scene":0,"nodes":[{"children":[1],"rotation":[0,0,0,1],"extensions":{"KHR_lights_punctual":{"light":0}}},
		{"mesh":0,"scale":[1,2,3],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"ROTATION":3,"_ID":1}}}}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","spot":{"outerConeAngle":1}}]}},
		"animations":[{"channels":[{"target":{"node":1,"path":"scale"}}]}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":2,"TANGENT":3,"COLOR_0":3,"TEXCOORD_1":0},"indices":1,"mode":5,"material":0},
			{"attributes":{"POSITION":0},"mode":6}]}],
		"materials":[{"normalTexture":{"index":0,"texCoord":1}}],"textures":[{"source":0,"sampler":0}],"samplers":[{}],"images":[{"bufferView":2}],
		"accessors":[{"bufferView":0,"byteOffset":0,"componentType":5126,"type":"VEC3","count":3},{"bufferView":1,"componentType":5123,"type":"SCALAR","count":3},
			{"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":2,"indices":{"bufferView":1,"byteOffset":0,"componentType":5123},"values":{"bufferView":0,"byteOffset":0}}},
			{"bufferView":0,"componentType":5120,"normalized":true,"type":"VEC4","count":3}],
		"bufferViews":[{"buffer":0,"byteOffset":0,"byteLength":36,"byteStride":12},
			{"extensions":{"KHR_meshopt_compression":{"buffer":0,"byteOffset":36,"byteLength":8,"mode":"INDICES","byteStride":2,"count":3}}},
			{"buffer":0,"byteOffset":44,"byteLength":%d}],"buffers":[{"uri":%q}]`,
		len(tinyPNG(1)), dataURI(floorCorners, []byte{0xd1, 0, 4, 4, 0, 0, 0, 0}, tinyPNG(1)))
}

// checkSurvives requires that whatever is read can be written, and read again.
func checkSurvives(t *testing.T, data []byte) {
	scene, err := Decode("mutant", data, nil, Options{})
	if err != nil {
		return
	}
	want, _ := measure(scene)
	if got, _ := measure(mustDecode(t, mustWrite(t, documentOf(scene)), nil)); got != want {
		t.Fatalf("%d of %d triangles came back", got, want)
	}
}

func TestAnyNumberMayBeWrong(t *testing.T) {
	data := kitchenSink()
	if triangles, _ := measure(mustDecode(t, data, nil)); triangles != 6 {
		t.Fatalf("got %d triangles, want 6", triangles)
	}
	checkEveryNumber(t, data)
}

func checkEveryNumber(t *testing.T, data []byte) {
	for _, at := range regexp.MustCompile(`[:,\[]\d+`).FindAllIndex(data, -1) {
		for wrong := range strings.FieldsSeq(`0 1 2 3 4 5 7 13 37 256 5121 5122 5125 5126 65537 4294967295 1e37 1e-300 -1 0.5 null "1" []`) {
			checkSurvives(t, slices.Concat(data[:at[0]+1], []byte(wrong), data[at[1]:]))
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range badFiles(f) {
		f.Add(c.data)
	}
	f.Add(kitchenSink())
	f.Add(dracoSketch(f))
	f.Add(mustWrite(f, Document{Nodes: []Object{{Mesh: flawedMesh(), Transform: identity}}}))
	f.Fuzz(checkSurvives)
}
