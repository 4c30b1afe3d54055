package godot

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// sampled returns a material whose texture is a black pixel and then a white one.
func sampled(t *testing.T, sampler, transform string) *geom.Material {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.Gray{Pix: []byte{0, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}); err != nil {
		t.Fatal(err)
	}
	return &geom.Material{
		Textures:   []geom.Texture{{Image: &geom.Image{Data: file.Bytes()}, Sampler: []byte(sampler)}},
		Definition: []byte(`{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {` + transform + `}}}}}`),
	}
}

func TestFiltersAndWrappingAreKept(t *testing.T) {
	expectLines(t, head(t, sampled(t, `{"magFilter": 9728, "minFilter": 9986, "wrapS": 33071, "wrapT": 33071}`, "")), "texture_filter = 2", "texture_repeat = false")
	expectLines(t, head(t, sampled(t, `{"minFilter": 9729}`, "")), "texture_filter = 1")
	expectLines(t, head(t, sampled(t, `{"wrapS": 33648}`, `"offset": [0.5, 0.5]`)), `"width": 4`, `"height": 1,`, "uv1_scale = Vector3(0.5, 1, 1)", "uv1_offset = Vector3(0.25, 0.5, 0)")
	if scene := head(t, sampled(t, "", "")); strings.Contains(scene, "texture_filter") || strings.Contains(scene, "texture_repeat") {
		t.Error("the default sampler is not Godot's default")
	}
	pair := &image.NRGBA{Pix: []byte{1, 1, 1, 1, 2, 2, 2, 2}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	if got := mirror(pair, [2]bool{true, false}).Pix; string(got) != "\x01\x01\x01\x01\x02\x02\x02\x02\x02\x02\x02\x02\x01\x01\x01\x01" {
		t.Errorf("mirrored, the pixels are %v", got)
	}
}

// The extension's own example: offset [0, 1], a quarter turn and scale 0.5 use the lower left quarter of the picture.
func TestATurnedTextureOnTheSecondSetKeepsBothSets(t *testing.T) {
	material := sampled(t, "", `"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5], "texCoord": 1`)
	data, format := attributeData(&geom.Surface{Material: material, Positions: make([][3]float32, 1), UVs: [][][2]float32{{{0.125, 0.25}}, {{1, 0.5}}}})
	var got [4]float32
	if _, err := binary.Decode(data, binary.LittleEndian, &got); err != nil || format != hasUV|hasUV2 {
		t.Fatalf("format %b: %v", format, err)
	}
	for i, want := range [4]float64{0.25, -0.5, 0.125, 0.25} {
		if math.Abs(float64(got[i])-want) > 1e-6 {
			t.Fatalf("got %v", got)
		}
	}
	scene := head(t, material)
	expectLines(t, scene, "uv1_offset = Vector3(0, 1, 0)")
	if strings.Contains(scene, "uv1_scale") {
		t.Error("the scale is in both the mesh and the material")
	}
}
