package field

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// build makes the field of a world file in a new folder, beside a file of that name and content.
func build(t *testing.T, yaml, name, content string) (*Result, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := worldfile.Parse([]byte(yaml), filepath.Join(folder, "world.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return Build(c, nil, geom.EmptyBox())
}

func mustBuild(t *testing.T, yaml, name, content string) *Result {
	t.Helper()
	result, err := build(t, yaml, name, content)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func at(values func(xs, ys, out []float64), x, y float64) float64 {
	out := []float64{0}
	values([]float64{x}, []float64{y}, out)
	return out[0]
}

func TestTerrainIsAFloorOnlyWhereItIsNamedAndNeverStreams(t *testing.T) {
	for yaml, want := range map[string]bool{"seed: 1": false, "terrain: {flat: 0}": true, "terrain: {noise: {}}": true, "{level: {spiral: {}}, terrain: {level: true}}": false} {
		if got := mustBuild(t, yaml, "unused", "").Terrain != nil; got != want {
			t.Errorf("%s: a floor is %v", yaml, got)
		}
	}
}

func TestRangeMapsTheFormatsLowestAndHighestValues(t *testing.T) {
	for _, c := range []struct {
		name, keys, sample string
		want               float64
	}{
		{"h.r16", "", "\xff\xff", 100},
		{"h.r16", "range: [-10, 655.35]", "\x00\x00", -10},
		{"h.raw", "range: [0, 65535], byte_order: big", "\x01\x02", 258},
		{"N44E033.hgt", "", "\xff\xee", -18},
		{"N44E033.hgt", "range: [-65536, 65534]", "\x00\x64", 200},
	} {
		ground := mustBuild(t, "terrain:\n  heightmap: {file: "+c.name+", "+c.keys+"}", c.name, strings.Repeat(c.sample, 4)).Terrain
		if got := at(ground.Heights, 0.5, 0.5); !(math.Abs(got-c.want) < 1e-9) {
			t.Errorf("%s with %s: got %g, want %g", c.name, c.keys, got, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	var eightBit bytes.Buffer
	if err := png.Encode(&eightBit, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	const meshes = "meshes: {a: {box: [1, 1, 1]}, b: {box: [1, 1, 1]}}\n"
	for _, c := range []struct{ yaml, name, content, kind, want string }{
		{"terrain: {heightmap: {file: h.png, range: [0, 510]}}", "h.png", eightBit.String(), "heightmap-steps", "steps of 2 m"},
		{"terrain: {heightmap: {file: N44E033.hgt, spacing: 1}}", "N44E033.hgt", strings.Repeat("\x00", 2*1201*1201), "heightmap-spacing", "92.6 m"},
		{heightmapOf("h.r16, range: [0, 510]"), "h.r16", grid(binary.LittleEndian, terraces), "heightmap-steps", "steps of 2 m"},
		{meshes + "layers: [{name: l, meshes: [{mesh: a, range: [0, 0.6]}, {mesh: b, range: [0.2, 1]}]}]", "unused", "", "hidden-mesh-range", `50% of the range [0.2, 1] of "b"`},
		{meshes + "layers: [{name: l, meshes: [{mesh: a}], scale: [300, 400]}]", "unused", "", "large-mesh", "300 m wide"},
		{meshes + "layers: [{name: l, meshes: [{mesh: a}], room: {}}]", "unused", "", "no-rooms", `"l"`},
		{meshes + "layers: [{name: tall\u00a0trees, meshes: [{mesh: a}]}]", "unused", "", "invisible-character", "U+00A0"},
	} {
		got := mustBuild(t, c.yaml, c.name, c.content).Warnings
		if len(got) != 1 || got[0].Kind != c.kind || !strings.Contains(got[0].Message, c.want) {
			t.Errorf("got %v, want %s with %q", got, c.kind, c.want)
		}
	}
}

func TestHashFollowsContentAndNotPaths(t *testing.T) {
	hash := func(name, content string) uint64 {
		return mustBuild(t, "terrain: {heightmap: {file: "+name+"}}", name, content).Hash
	}
	if first := hash("a.r16", "aabbccdd"); first != hash("b.raw", "aabbccdd") || first == hash("a.r16", "aabbccde") {
		t.Error("the hash does not follow the samples")
	}
}

func TestTheBiomeTakesTheWorldsSeedUnlessItHasItsOwn(t *testing.T) {
	value := func(yaml string) float64 { return at(mustBuild(t, yaml, "unused", "").Field.Biome.Values, 70, 40) }
	if own := value("{seed: 1, biome: {seed: 5}}"); own != value("seed: 5") || own == value("seed: 1") {
		t.Error("the biome does not follow its seed")
	}
}

func TestGeneratedRoomsPassThePipelinesChecks(t *testing.T) {
	f := mustBuild(t, "rooms: {generate: {count: 5000, area: [0, 0, 900, 900]}}", "unused", "").Field
	if _, err := pipeline.New(f); err != nil || len(f.Rooms) != 9999 {
		t.Errorf("got %d rooms, %v", len(f.Rooms), err)
	}
}

func TestABadPropIsNamed(t *testing.T) {
	for _, content := range []string{"not glTF", `{"asset": {"version": "2.0"}}`} {
		if _, err := build(t, "meshes: {pine: {file: p.gltf}}", "p.gltf", content); err == nil || !strings.Contains(err.Error(), "meshes.pine") || !strings.Contains(err.Error(), "p.gltf") {
			t.Errorf("got %v", err)
		}
	}
}
