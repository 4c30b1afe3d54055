package gltf

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
)

func TestRoundTripKeepsEverything(t *testing.T) {
	picture := &geom.Image{Name: "moss", MediaType: "image/png", Data: tinyPNG(2)}
	material := &geom.Material{
		Name: "stone", BaseColor: [4]float32{0.5, 1, 1, 1}, DoubleSided: true,
		Textures: []geom.Texture{{Image: picture, Sampler: json.RawMessage(`{"wrapS":33071}`)}},
		Definition: json.RawMessage(`{"doubleSided":true,"extensions":{"ACME_wet":{"strength":9},"KHR_materials_sheen":{"sheenColorTexture":{"index":0,"texCoord":1}}},` +
			`"extras":{"scale":"big"},"name":"stone","pbrMetallicRoughness":{"baseColorFactor":[0.5,1,1,1]}}`),
	}
	uvs := [][2]float32{{0, 0}, {1, 0}, {0, 7}}
	want := Node{Name: "é \"<a>\"\n", Parent: none, Transform: geom.Translation(geom.Vec3{X: 1000000.03, Y: 2, Z: 3}),
		Light: json.RawMessage(`{"intensity":3,"type":"point"}`), Extras: json.RawMessage(`{"b":1.50,"a":[]}`),
		Mesh: &geom.Mesh{Name: "floor", Extras: json.RawMessage(`{"lod":0}`), Surfaces: []geom.Surface{{
			Indices: []uint32{2, 0, 1}, Positions: ourFloor, Normals: [][3]float32{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
			Tangents: [][4]float32{{0, 1, 0, 1}, {0, 0, 1, -1}, {0, 1, 0, 1}}, UVs: [][][2]float32{uvs, uvs},
			Colors: [][4]float32{{0.3, 0, 0, 1}, {0, 1, 0, 0.5}, {0, 0, 1, 1}}, Material: material,
		}}}}
	doc := documentOf(&Scene{Nodes: []Node{want}})
	path, back := writeAndRead(t, doc)
	if diff := cmp.Diff([]Node{want}, back.Nodes); diff != "" {
		t.Error(diff)
	}
	doc.ImageURI = func(*geom.Image) string { return "../textures/a b#.png" }
	outside := mustDecode(t, mustWrite(t, doc), map[string][]byte{"../textures/a b#.png": picture.Data})
	if diff := cmp.Diff([]Node{want}, outside.Nodes); diff != "" {
		t.Error(diff)
	}
	gltfcheck.Validate(t, path)
}

func flawedMesh() *geom.Mesh {
	nan := float32(math.NaN())
	material := &geom.Material{
		Textures: []geom.Texture{{Image: &geom.Image{MediaType: "image/jpeg", Data: tinyPNG(1)}, Sampler: json.RawMessage(`{"wrapS":"x"}`)}, {Image: &geom.Image{Data: tinyPNG(1)[:12]}}},
		Definition: json.RawMessage(`{"name":5,"doubleSided":"yes","alphaCutoff":0.5,"emissiveFactor":[9,0,-1],"occlusionTexture":{"index":1},
			"emissiveTexture":{"index":0,"texCoord":2,"extensions":{"KHR_texture_transform":{"scale":2}}},
			"pbrMetallicRoughness":{"baseColorFactor":[2,1,1],"metallicFactor":"1","baseColorTexture":{"index":9}},
			"extensions":{"KHR_materials_anisotropy":{"anisotropyStrength":1},"KHR_materials_ior":{"ior":0.5},"KHR_lights_punctual":{},
			"KHR_materials_volume":{"attenuationDistance":0},"KHR_materials_unlit":true}}`),
	}
	return &geom.Mesh{Surfaces: []geom.Surface{{}, {Indices: []uint32{0, 1, 2}, Positions: ourFloor, Material: material}, {
		Indices: []uint32{0, 1, 2, 0, 0, 0}, Positions: ourFloor, Normals: [][3]float32{{}, {0, 0, 5}, {nan, 0, 0}},
		Tangents: [][4]float32{{}, {3, 0, 0, 0.2}, {nan, 0, 0, nan}}, UVs: [][][2]float32{{{nan, 0}, {}, {}}},
		Colors: [][4]float32{{2, -1, nan, 0.3}, {}, {}}, Material: material,
	}}}
}

func TestFlawsAreMended(t *testing.T) {
	sheared := geom.Affine{X: geom.Vec3{X: 1}, Y: geom.Vec3{X: 1, Y: 1}, Z: geom.Vec3{Z: -1}}
	path, back := writeAndRead(t, Document{Nodes: []Object{
		{Mesh: flawedMesh(), Transform: identity, Name: "\xff", Extras: json.RawMessage(`{`)},
		{Mesh: cube, Transform: sheared, Light: json.RawMessage(`{"type":"spot","range":0,"color":[2,2,2],"spot":{"innerConeAngle":3,"outerConeAngle":3}}`)},
		{Mesh: cube, Light: json.RawMessage(`{"spot":{}}`), Instances: []geom.Affine{identity, sheared, {}}},
		{Mesh: &geom.Mesh{}, Instances: []geom.Affine{identity}},
	}})
	if got := len(placements(back)); got != 5 {
		t.Errorf("got %d placements, want 5", got)
	}
	if got := back.Nodes[0].Mesh.Surfaces[1].Normals[0]; got != [3]float32{0, 0, 1} {
		t.Errorf("a zero normal became %v, want its triangle's", got)
	}
	empty, _ := writeAndRead(t, Document{})
	gltfcheck.Validate(t, path, empty)
}

func TestAnyTransformComesBack(t *testing.T) {
	part := rapid.OneOf(rapid.Just(0.0), rapid.Just(1.0), rapid.Just(-1.0), rapid.Map(rapid.IntRange(-999, 999), func(n int) float64 { return float64(n) / 100 }))
	rapid.Check(t, func(r *rapid.T) {
		v := rapid.SliceOfN(part, 12, 12).Draw(r, "matrix")
		want := geom.Affine{X: vec(v), Y: vec(v[3:]), Z: vec(v[6:]), Origin: vec(v[9:])}
		frame := geom.Compose(geom.Vec3{X: 5}, geom.Yaw(1), geom.Vec3{X: 2, Y: 2, Z: 2})
		doc := Document{Nodes: []Object{{Mesh: cube, Transform: want}, {Mesh: cube, Transform: frame, Instances: []geom.Affine{want}}}}
		got := placements(mustDecode(t, mustWrite(t, doc), nil))
		if len(got) != 2 || apart(got[0].Transform, want) > 1e-4 || apart(got[1].Transform, want) > 1e-4 {
			r.Fatalf("got %v, want %v twice", got, want)
		}
	})
}

func TestStreamGivesTheBytesOfWrite(t *testing.T) {
	objects := []Object{
		{Mesh: flawedMesh(), Transform: identity},
		{Mesh: cube, Transform: identity, Batch: []Instance{{Position: [3]float32{1, 2, 3}, Rotation: [4]float32{0, 0, 1, 0}, Scale: [3]float32{4, 5, 6}}}},
	}
	var streamed bytes.Buffer
	if err := Stream(&streamed, Document{Nodes: objects[:1]}, 0, func(add func(Object) error) error { return add(objects[1]) }); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(streamed.Bytes(), mustWrite(t, Document{Nodes: objects})) {
		t.Error("the bytes differ")
	}
	want := geom.Compose(geom.Vec3{X: 1, Y: 2, Z: 3}, geom.Quat{Z: 1}, geom.Vec3{X: 4, Y: 5, Z: 6})
	if got := mustDecode(t, streamed.Bytes(), nil).Nodes[1].Instances; len(got) != 1 || apart(got[0], want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}
