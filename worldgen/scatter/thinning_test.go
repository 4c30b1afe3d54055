package scatter_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// lawn has a tuft on every square metre.
const lawn = `
meshes: {tuft: {box: [1, 1, 1]}}
layers: [{name: grass, meshes: [tuft], pattern: square, tile_size: 1}]
`

// scratch is a folder to work in, since the paths of sets start from there.
func scratch(t *testing.T) string {
	folder := t.TempDir()
	t.Chdir(folder)
	return folder
}

func savePNG(t *testing.T, folder, name string, picture image.Image) {
	t.Helper()
	var data bytes.Buffer
	must(0, png.Encode(&data, picture))(t)
	must(0, os.WriteFile(filepath.Join(folder, name), data.Bytes(), 0o666))(t)
}

func grassAt(t *testing.T, w *worldgen.World, x, y float64) hexa.Explanation {
	return must(scatter.Explain(w, geom.Vec2{X: x, Y: y}))(t).Layers[0].Explanation
}

func TestThinningKeepsItsShare(t *testing.T) {
	folder := scratch(t)
	savePNG(t, folder, "ramp.png", &image.Gray16{Pix: []byte{0, 0, 255, 255, 0, 0, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 2, 2)})
	// The ground rises from 0 to 100 m over as many metres.
	const ramp = "terrain.heightmap={file: ramp.png, spacing: 100}"
	for _, c := range []struct {
		sets []string
		area hexa.Rect
		want float64
	}{
		{[]string{"layers.grass.density=0.3"}, rect(0, 0, 100, 100), 0.3},
		{[]string{"layers.grass.density=0"}, rect(0, 0, 100, 100), 0},
		{[]string{"layers.grass.clump={size: 5, strength: 0.8}"}, rect(0, 0, 200, 200), 0.6},
		{[]string{ramp, "layers.grass.mask=ramp.png", "layers.grass.density=0.5"}, rect(70, 0, 91, 100), 0.4},
		{[]string{ramp, "layers.grass.altitude=[20, 80]", "layers.grass.falloff.altitude=20"}, rect(20, 0, 31, 100), 0.25},
		{[]string{ramp, "layers.grass.altitude=[20, 80]", "layers.grass.falloff.altitude=20"}, rect(40, 0, 61, 100), 1},
		{[]string{ramp, "layers.grass.slope=[0, 48]", "layers.grass.falloff.slope=10"}, rect(0, 0, 100, 100), 0.3},
		{[]string{"layers.grass.slope=[0, 48]", "layers.grass.falloff.slope=10"}, rect(0, 0, 50, 50), 1},
		{[]string{"biome={equalize: true, frequency: 0.2}", "layers.grass.biome=[0, 0.6]", "layers.grass.falloff.biome=0.4"}, rect(0, 0, 200, 200), 0.4},
		{[]string{"bans=[{name: a, polygon: [[-9, -9], [0, -9], [0, 999], [-9, 999]], margin: 2}]", "layers.grass.falloff.ban=10"}, rect(3, 0, 8, 600), 0.3},
		{[]string{"bans=[{name: a, path: [[0, 0], [0, 999]], width: 4}]", "layers.grass.falloff.ban=10"}, rect(8, 0, 13, 600), 0.8},
	} {
		layer := export(t, worldIn(t, folder, lawn, c.sets...), scatter.Spec{Area: c.area}, 1).Report.Layers[0]
		if got := float64(layer.Placed) / float64(layer.Tiles); math.Abs(got-c.want) > 0.03 || c.want*(1-c.want) == 0 && got != c.want {
			t.Errorf("%v keeps %.3f, want %v: %v", c.sets, got, c.want, layer.Rejected)
		}
	}
}

func TestAClumpIsAboutItsSizeAcross(t *testing.T) {
	w, edges := world(t, lawn, "layers.grass.clump={size: 30, strength: 1}"), 0
	for x, was := 0.0, false; x < 9000; x += 3 {
		if in := *grassAt(t, w, x, 0).Density > 0.5; in != was {
			edges, was = edges+1, in
		}
	}
	if across := 9000 / float64(edges); across < 22 || across > 40 {
		t.Errorf("clumps and gaps are %.0f m across", across)
	}
}

func TestAMaskIsReadAndPlacedAsItsKeysSay(t *testing.T) {
	folder, corner := scratch(t), color.NRGBA{51, 102, 153, 204}
	// Each is white but for its top left pixel.
	for name, picture := range map[string]interface {
		image.Image
		Set(x, y int, c color.Color)
	}{"8.png": image.NewNRGBA(image.Rect(0, 0, 3, 3)), "16.png": image.NewNRGBA64(image.Rect(0, 0, 3, 3))} {
		for i := range 9 {
			picture.Set(i%3, i/3, color.White)
		}
		picture.Set(0, 0, corner)
		savePNG(t, folder, name, picture)
	}
	savePNG(t, folder, "ground.png", image.NewGray16(image.Rect(0, 0, 21, 11)))
	const ground = "{file: ground.png, spacing: 2, origin: [100, 200]"
	for _, c := range []struct {
		terrain, mask string
		x, y, want    float64
	}{
		{"", "8.png", 0, 2, 0.2},
		{"", "{file: 8.png, channel: g}", 0, 2, 0.4},
		{"", "{file: 16.png, channel: b}", 0, 2, 0.6},
		{"", "{file: 16.png, channel: a}", 0, 2, 0.8},
		{"", "{file: 8.png, channel: a, invert: true}", 0, 2, 0.2},
		{"", "{file: 8.png, invert: true}", -1, 2, 0},
		{"", "{file: 8.png, origin: [10, 20], spacing: 4}", 12, 28, 0.6},
		{ground + "}", "8.png", 100, 220, 0.2},
		{ground + "}", "8.png", 110, 220, 0.6},
		{ground + "}", "{file: 8.png, spacing: 1}", 100, 202, 0.2},
		{ground + ", flip: true}", "8.png", 100, 200, 0.2},
		{ground + ", flip: true}", "{file: 8.png, flip: false}", 100, 220, 0.2},
		{ground + ", engine: unity}", "8.png", -100, -200, 0.2},
		{ground + ", engine: unreal}", "8.png", 100, -200, 0.2},
		{ground + ", engine: godot}", "8.png", 80, -190, 0.2},
	} {
		w := worldIn(t, folder, lawn, "layers.grass.mask="+c.mask, "terrain.heightmap="+map[bool]string{true: "null"}[c.terrain == ""]+c.terrain)
		if got := *grassAt(t, w, c.x, c.y).Mask; math.Abs(got-c.want) > 1e-3 {
			t.Errorf("%s on %s is %v at (%v, %v), want %v", c.mask, c.terrain, got, c.x, c.y, c.want)
		}
		if !slices.ContainsFunc(w.Files, func(file string) bool { return strings.Contains(c.mask, filepath.Base(file)) }) {
			t.Errorf("%s is not among the files %v", c.mask, w.Files)
		}
	}
	config := must(worldfile.Parse([]byte(lawn), filepath.Join(folder, "w.yaml"), "layers.grass.mask={file: ground.png, channel: a}"))(t)
	if _, err := worldgen.Generate(t.Context(), config, worldgen.Options{}); !strings.Contains(fmt.Sprint(err), "ground.png: the picture has no alpha") {
		t.Errorf("got %v", err)
	}

	astray := worldIn(t, folder, lawn, "terrain.heightmap="+ground+"}", "layers.grass.mask={file: 8.png, origin: [0, 0]}")
	if got := fmt.Sprint(astray.Warnings); !strings.Contains(got, "covers 0,0,40,20 and misses the terrain, 100,200,140,220") {
		t.Errorf("got %s", got)
	}
	for area, want := range map[hexa.Rect]int{rect(39, 0, 50, 9): 0, rect(41, 0, 50, 9): 1} {
		if got := must(scatter.New(astray, scatter.Spec{Area: area}))(t).Warnings(); len(got) != want {
			t.Errorf("%v: got %v", area, got)
		}
	}
}

func TestPaintingOnePixelChangesOnlyTheTreesBesideIt(t *testing.T) {
	folder, mask := scratch(t), &image.Gray{Pix: bytes.Repeat([]byte{255}, 121), Stride: 11, Rect: image.Rect(0, 0, 11, 11)}
	paint := func() *worldgen.World {
		savePNG(t, folder, "mask.png", mask)
		return worldIn(t, folder, grove, "level=null", "bans=[]", "layers.trees.mask={file: mask.png, spacing: 12}")
	}
	before := paint()
	mask.SetGray(5, 4, color.Gray{})
	after, area := paint(), rect(0, 0, 120, 120)
	if before.Fingerprint() == after.Fingerprint() || before.Config.Layers[1].Mask.File != filepath.Join(folder, "mask.png") {
		t.Error("the fingerprint misses the mask, or spoils its path")
	}
	for layer, reach := range map[string]float64{"trees": 0, "ferns": 3 + 7*2} {
		old := pivots(t, before, layer, area)
		moved := changed(old, pivots(t, after, layer, area))
		if len(moved) == 0 {
			t.Errorf("nothing of %s changed", layer)
		}
		for _, p := range moved {
			if rect(48, 60, 72, 84).Distance(p) > reach || layer == "trees" && !slices.Contains(old, p) {
				t.Errorf("%s changed at %v", layer, p)
			}
		}
	}
}
