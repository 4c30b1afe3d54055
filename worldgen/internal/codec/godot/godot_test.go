package godot

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

func head(t *testing.T, material *geom.Material) string {
	t.Helper()
	mesh := geom.BoxMesh("box", geom.Box{Max: geom.Vec3{X: 1, Y: 2, Z: 3}}, material)
	mesh.Surfaces[0].UVs = [][][2]float32{make([][2]float32, 24)}
	var out strings.Builder
	if err := WriteHead(&out, []Prop{{}, {Mesh: mesh}}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expectLines(t *testing.T, scene string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(scene, line+"\n") {
			t.Errorf("no line %s", line)
		}
	}
}

func TestAPlainMesh(t *testing.T) {
	expectLines(t, head(t, &geom.Material{Name: "a\"\\\n", BaseColor: [4]float32{0.21404114, 0, 1, 1}}),
		`[gd_scene format=3]`, `[sub_resource type="ArrayMesh" id="ArrayMesh_1"]`, `resource_name = "a\"\\\\n"`,
		`"aabb": AABB(0, 0, -2, 1, 3, 2),`, `"format": 34359742487,`, `albedo_color = Color(0.5, 0, 1, 1)`, `metallic = 0`)
}

func TestATexturedMesh(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2*maxSide, 6))); err != nil {
		t.Fatal(err)
	}
	leaves := &geom.Material{
		DoubleSided: true,
		Textures:    []geom.Texture{{Image: &geom.Image{Data: file.Bytes()}}},
		Definition: []byte(`{"alphaMode": "MASK", "pbrMetallicRoughness": {"roughnessFactor": 0.25,
			"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 3]}}}}}`),
	}
	scene := head(t, leaves)
	expectLines(t, scene, `[gd_scene format=4]`, `"height": 3,`, `"width": 1024`, `albedo_texture = SubResource("ImageTexture_1")`,
		`transparency = 2`, `alpha_scissor_threshold = 0.5`, `cull_mode = 2`, `roughness = 0.25`, `uv1_scale = Vector3(2, 3, 1)`)
	pixels, err := base64.StdEncoding.DecodeString(regexp.MustCompile(`"data": PackedByteArray\("(.*)"\)`).FindStringSubmatch(scene)[1])
	// Godot refuses an image whose mipmaps are not all there: 512 × 1, 256 × 1, and so on.
	if want := 4 * (1024*3 + 1023); err != nil || len(pixels) != want {
		t.Errorf("got %d bytes of pixels, want %d; %v", len(pixels), want, err)
	}
	leaves.Textures[0].Image.Data = []byte("broken")
	if strings.Contains(head(t, leaves), "albedo_texture") {
		t.Error("a broken picture is still referred to")
	}
}

func TestNormalsArePackedAsGodotPacksThem(t *testing.T) {
	facingGodotsZ := &geom.Surface{Normals: [][3]float32{{0, -1, 0}}}
	if got := vertexData(facingGodotsZ); string(got) != "\xff\x7f\xff\x7f\xff\xff\xff\xbf" {
		t.Errorf("got % x", got)
	}
	if got := octahedral(geom.Vec3{X: -1, Y: 2, Z: -1}); got != (geom.Vec2{X: 0.25, Y: 0.875}) {
		t.Errorf("a normal that faces away is %v", got)
	}
}

func TestEncodeSRGB(t *testing.T) {
	for _, linear := range []float32{0.0032, 0.01, 0.5, 1} {
		if got, want := encodeSRGB(linear), 1.055*math.Pow(float64(linear), 1/2.4)-0.055; math.Abs(got-want) > 1e-12 {
			t.Errorf("%g: got %g, want %g", linear, got, want)
		}
	}
}
