package proxy

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"runtime"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// quarters is a PNG that is red and green above, and blue and a transparent grey below.
func quarters(t *testing.T) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	colors := [4]color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {128, 128, 128, 0}}
	for i := range 64 * 64 {
		picture.SetNRGBA(i%64, i/64, colors[i%64/32+i/64/32*2])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// texturedQuad shows a square of UV space.
func texturedQuad(t *testing.T, info, sampler string, corner geom.Vec2, size float32) *geom.Mesh {
	u, v := float32(corner.X), float32(corner.Y)
	return &geom.Mesh{Surfaces: []geom.Surface{{
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Positions: [][3]float32{{0, 0, 1}, {9, 0, 1}, {9, 9, 1}, {0, 9, 1}},
		UVs:       [][][2]float32{{{u, v}, {u + size, v}, {u + size, v + size}, {u, v + size}}, make([][2]float32, 4)},
		Material: &geom.Material{
			BaseColor:  white,
			Textures:   []geom.Texture{{Image: &geom.Image{Data: quarters(t)}, Sampler: []byte(sampler)}},
			Definition: []byte(`{"pbrMetallicRoughness":{"baseColorTexture":` + info + `}}`),
		},
	}}}
}

func checkColor(t *testing.T, name string, mesh *geom.Mesh, want [3]float32) {
	t.Helper()
	chain := build(t, []geom.Placement{{Mesh: mesh, Transform: geom.Translation(geom.Vec3{})}}, storey(0, 1))
	s := &chain[0].Mesh.Surfaces[0]
	for v := range s.Positions {
		got := s.Material.BaseColor
		if s.Colors != nil {
			got = tint(got, s.Colors[v])
		}
		if geom.Widen([3]float32(got[:3])).Sub(geom.Widen(want)).Length() > 0.003 {
			t.Errorf("%s: got %v, want %v", name, got, want)
			return
		}
	}
}

const grey = 0.21586 // sRGB 128.

func TestTextureLookup(t *testing.T) {
	transform := func(fields string) string {
		return `{"index":0,"extensions":{"KHR_texture_transform":{` + fields + `}}}`
	}
	red, green, blue := [3]float32{1, 0, 0}, [3]float32{0, 1, 0}, [3]float32{0, 0, 1}
	for _, c := range []struct {
		name, info, sampler string
		u, v                float64
		want                [3]float32
	}{
		{"top right", `{"index":0}`, "", 0.7, 0.2, green},
		{"sRGB, and opaque", `{"index":0}`, "", 0.7, 0.7, [3]float32{grey, grey, grey}},
		{"repeat", `{"index":0}`, "", -0.3, 1.2, green},
		{"clamp", `{"index":0}`, `{"wrapS":33071}`, -0.3, 0.2, red},
		{"mirror", `{"index":0}`, `{"wrapT":33648}`, 0.2, 1.2, blue},
		{"second set", `{"index":0,"texCoord":1}`, "", 0.7, 0.2, red},
		{"offset", transform(`"offset":[0,0.5]`), "", 0.2, 0.2, blue},
		{"scale", transform(`"scale":[3,1]`), "", 0.2, 0.2, green},
		{"rotation", transform(`"rotation":1.5708`), "", 0.2, 0.2, blue},
		{"transform's set", transform(`"texCoord":1`), "", 0.7, 0.2, red},
		{"no such texture", `{"index":3}`, "", 0.7, 0.2, [3]float32{1, 1, 1}},
	} {
		checkColor(t, c.name, texturedQuad(t, c.info, c.sampler, geom.Vec2{X: c.u, Y: c.v}, 0.1), c.want)
	}
}

func TestTiledTextureGivesItsMean(t *testing.T) {
	const mean = (1 + grey) / 4
	checkColor(t, "opaque", texturedQuad(t, `{"index":0}`, "", geom.Vec2{}, 8), [3]float32{mean, mean, mean})
	mesh := texturedQuad(t, `{"index":0}`, "", geom.Vec2{}, 8)
	mesh.Surfaces[0].Material.Definition = []byte(`{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}`)
	checkColor(t, "cut out", mesh, [3]float32{1.0 / 3, 1.0 / 3, 1.0 / 3})
}

func TestFactorVertexColorAndImageMultiply(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewYCbCr(image.Rect(0, 0, 8, 8), image.YCbCrSubsampleRatio444), nil); err != nil {
		t.Fatal(err)
	}
	greyPixel, _ := base64.StdEncoding.DecodeString("UklGRiIAAABXRUJQVlA4IBYAAAAwAQCdASoBAAEADsD+JaQAA3AAAAAA")
	for name, c := range map[string]struct {
		data []byte
		want [3]float32
	}{
		"PNG":       {quarters(t), [3]float32{0.25, 0, 0}},
		"JPEG":      {photo.Bytes(), [3]float32{0, 0.5 * 0.24228, 0}}, // All-zero YCbCr is sRGB 0, 135, 0.
		"WebP":      {greyPixel, [3]float32{0.25 * grey, 0.5 * grey, 0.5 * grey}},
		"cut short": {quarters(t)[:60], [3]float32{0.25, 0.5, 0.5}},
		"unknown":   {[]byte("«KTX 20»"), [3]float32{0.25, 0.5, 0.5}},
	} {
		mesh := texturedQuad(t, `{"index":0}`, "", geom.Vec2{}, 0.1)
		s, tinted := &mesh.Surfaces[0], [4]float32{0.5, 1, 0.5, 1}
		s.Colors, s.Material.BaseColor = [][4]float32{tinted, tinted, tinted, tinted}, [4]float32{0.5, 0.5, 1, 1}
		s.Material.Textures[0].Image.Data = c.data
		checkColor(t, name, mesh, c.want)
	}
}

// shows returns what a textured proxy has where a ray comes down at a point, in sRGB.
func shows(t *testing.T, p geom.Placement, textureIndex int, at geom.Vec3) color.NRGBA {
	t.Helper()
	for _, s := range p.Mesh.Surfaces {
		for i := range len(s.Indices) / 3 {
			corners := p.Transform.Triangle(s.Triangle(i))
			var u, v, sum float64
			for k := range 3 {
				opposite, uv := geom.Triangle{at, corners[(k+1)%3], corners[(k+2)%3]}, s.UVs[0][s.Indices[3*i+k]]
				weight := opposite.Area() / corners.Area()
				u, v, sum = u+weight*float64(uv[0]), v+weight*float64(uv[1]), sum+weight
			}
			if sum < 1.0001 {
				atlas, err := png.Decode(bytes.NewReader(s.Material.Textures[textureIndex].Image.Data))
				if err != nil {
					t.Fatal(err)
				}
				return color.NRGBAModel.Convert(atlas.At(int(u*float64(atlas.Bounds().Dx())), int(v*float64(atlas.Bounds().Dy())))).(color.NRGBA)
			}
		}
	}
	t.Fatalf("nothing is at %v", at)
	return color.NRGBA{}
}

func TestOneAtlasHoldsTilesCutOutsAndGlow(t *testing.T) {
	defined := func(mesh *geom.Mesh, definition string) *geom.Mesh {
		if mesh.Surfaces[0].Material == nil {
			mesh.Surfaces[0].Material = &geom.Material{BaseColor: white}
		}
		mesh.Surfaces[0].Material.Definition = []byte(definition)
		return mesh
	}
	clearWall := defined(cube(nil), `{"alphaMode":"BLEND"}`)
	clearWall.Surfaces[0].Material.BaseColor[3] = 0
	var parts []geom.Placement
	for i, mesh := range []*geom.Mesh{
		texturedQuad(t, `{"index":0}`, "", geom.Vec2{X: -7, Y: 3}, 3),
		defined(texturedQuad(t, "", "", geom.Vec2{}, 1), `{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}`),
		defined(texturedQuad(t, "", "", geom.Vec2{}, 1), `{"emissiveFactor":[0,1,0]}`), hill(60), clearWall,
	} {
		parts = append(parts, geom.Placement{Mesh: mesh, Transform: geom.Translation(vec(10*float64(i), 0, 0))})
	}
	o := storey(0, 0.1)
	o.TextureSize = 512
	level := chainOf(t, o, parts...).Levels[0].Parts
	got := level[0]
	if Draws(level) != 2 || definitionOf(got.Mesh.Surfaces[1].Material).AlphaMode != "MASK" || got.Mesh.Bounds(got.Transform).Max.X != 38 {
		t.Fatalf("got %d draws up to %v, want an opaque and a masked one, without the clear wall", Draws(level), got.Mesh.Bounds(got.Transform).Max)
	}
	for _, c := range []struct {
		x, y    float64
		texture int
		want    color.NRGBA
	}{
		{0.7, 0.7, 0, color.NRGBA{255, 0, 0, 255}}, {8.2, 3.7, 0, color.NRGBA{0, 255, 0, 255}}, {3.7, 8.2, 0, color.NRGBA{0, 0, 255, 255}},
		{12, 2, 0, color.NRGBA{255, 0, 0, 255}}, {17, 7, 0, color.NRGBA{156, 156, 156, 0}},
		{22, 3, 0, color.NRGBA{255, 255, 255, 255}}, {22, 3, 1, color.NRGBA{0, 255, 0, 255}}, {2, 3, 1, color.NRGBA{0, 0, 0, 255}},
	} {
		if color := shows(t, got, c.texture, vec(c.x, c.y, 1)); color != c.want {
			t.Errorf("texture %d at %v, %v is %v, want %v", c.texture, c.x, c.y, color, c.want)
		}
	}
}

func TestUnlitStaysUnlit(t *testing.T) {
	surfaces := build(t, []geom.Placement{{Mesh: cube(&geom.Material{BaseColor: white, Definition: []byte(`{"extensions":{"KHR_materials_unlit":{}}}`)}), Transform: identity}}, storey(0, 0.5))[0].Mesh.Surfaces
	if len(surfaces) != 1 || definitionOf(surfaces[0].Material).Extensions.Unlit == nil {
		t.Errorf("got %s", surfaces[0].Material.Definition)
	}
}

func TestADullSurfaceGainsNoHighlight(t *testing.T) {
	dull := &geom.Material{BaseColor: white, Definition: []byte(`{"extensions":{"KHR_materials_specular":{"specularColorFactor":[0.25,0.25,0.25]}}}`)}
	material := build(t, []geom.Placement{{Mesh: cube(dull), Transform: identity}}, storey(0, 0.5))[0].Mesh.Surfaces[0].Material
	if material == dull || definitionOf(material).Extensions.Specular.dullness() != 0.75 {
		t.Errorf("got %s", material.Definition)
	}
}

func TestHugeClaimIsRefusedBeforeAllocating(t *testing.T) {
	pngOf := func(side uint32) []byte {
		data := append(quarters(t), make([]byte, 10000)...)
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	// A canvas of one pixel round a lossless frame of 16384 a side.
	const webp = "RIFF\x2c\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
		"VP8L\x0e\x00\x00\x00\x2f\xff\xff\xff\x0f\x88\x88\x08\x00\x00\x00\x00\x00\x00"
	for name, data := range map[string][]byte{"large PNG": pngOf(8000), "huge PNG": pngOf(1 << 20), "WebP": []byte(webp)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		decoded := decodePicture(pictureKey{image: &geom.Image{Data: data}})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; decoded != nil || used > 1<<20 {
			t.Errorf("%s took %d bytes", name, used)
		}
	}
}

func TestLinearTable(t *testing.T) {
	for i, got := range linearTable() {
		want := float64(i) / 255 / 12.92
		if i > 10 {
			want = math.Pow((float64(i)/255+0.055)/1.055, 2.4)
		}
		if math.Abs(float64(got)-want*math.MaxUint16) > 0.501 {
			t.Errorf("entry %d is %d, want %v", i, got, want*math.MaxUint16)
		}
	}
}

func TestAStrongGlowKeepsItsHueAndStrength(t *testing.T) {
	lava := texturedQuad(t, "", "", geom.Vec2{}, 1)
	lava.Surfaces[0].Material = &geom.Material{BaseColor: white, Definition: []byte(
		`{"emissiveFactor":[1,0.5,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":8}}}`)}
	o := storey(0, 0.1)
	o.TextureSize = 512
	got := chainOf(t, o, geom.Placement{Mesh: lava, Transform: identity},
		geom.Placement{Mesh: hill(60), Transform: geom.Translation(vec(30, 0, 0))}).Levels[0].Parts[0]
	if glow, want := shows(t, got, 1, vec(2, 3, 1)), (color.NRGBA{255, encode(0.5), 0, 255}); glow != want {
		t.Errorf("it glows %v, want %v", glow, want)
	}
	if strength := definitionOf(got.Mesh.Surfaces[0].Material).Extensions.Strength.EmissiveStrength; strength != 8 {
		t.Errorf("its strength is %v", strength)
	}
}
