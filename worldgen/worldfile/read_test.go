package worldfile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const everyKey = "testdata/every-key.yaml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(t testing.TB, source string, sets ...string) *worldfile.Config {
	t.Helper()
	c, err := worldfile.Parse([]byte(source), "w.yaml", sets...)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return c
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(worldfile.Config{}, "Source", "Files")); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

func TestValuesReachTheirFields(t *testing.T) {
	c := must(worldfile.Read(everyKey))
	same(t, "seed", c.Seed, 9007199254740993)
	same(t, "level", c.Level, worldfile.Level{File: must(filepath.Abs("testdata/levels/tower.glb")), Scale: 0.01, Up: "z"})
	same(t, "budget", c.Streaming.MaxResidentBytes, 2<<30)
	same(t, "bandwidth", c.Disk.Bandwidth, 12.5e6)
	same(t, "start", c.Pawn.Start, &geom.Vec3{X: 1, Y: 2, Z: 3})
	same(t, "gravity", c.Pawn.Gravity, 20)
	same(t, "biome seed", c.Biome.Seed, new(int64(0)))
	same(t, "rule", c.Actors[2].ActorKeys, worldfile.ActorKeys{
		ID: "007", Class: "null", Policy: "checkpoint", Priority: new(0), Stream: new(true), Replicated: new(false),
		Respawnable: new(false), DataLayers: []string{}, DependsOn: []string{"hut_a/door", "Café"},
	})
	same(t, "ban", c.Bans[2], hexa.Ban{Name: "road", Path: []geom.Vec2{{}, {X: 50, Y: 50}}, Width: 4})
}

func TestItemsHaveDefaults(t *testing.T) {
	c := parse(t, "{meshes: {m: {box: [1, 1, 1]}}, layers: [{name: a, meshes: [m]}], rooms: [{rect: [0, 0, 1, 1]}], terrain: {noise: {}}}")
	layer := hexa.NewLayer("a")
	layer.Meshes = []hexa.MeshChoice{{Mesh: "m", Range: hexa.Range{0, 1}}}
	same(t, "layer", c.Layers[0], layer)
	same(t, "ground", c.Meshes["m"].Ground, hexa.SinglePoint)
	same(t, "room", c.Rooms.List[0], hexa.Room{Type: hexa.TypeRoom, Rect: [4]float64{0, 0, 1, 1}, WallThickness: 0.5})
	same(t, "noise", *c.Terrain.Noise, worldfile.NoiseTerrain{Seed: 2, Frequency: 0.004, Octaves: 4, Amplitude: 80})
	same(t, "no keys", parse(t, "{}"), worldfile.Default())
}

func TestSpellingsAgree(t *testing.T) {
	for clean, others := range map[string][]string{
		"partition: {cell_height: 0.333}": {
			"partition: {cell_height: 33.3cm}", "PARTITION: {Cell-Height: '333 MM'}", `{"partition":{"cellHeight":" 0.333 "}}`,
			"{\n\t\"partition\": {\n\t\t\"cell_height\": 3.33e-1\n\t}\n}", "%YAML 1.2\n---\npartition :  \n  cell_height : .333  \n...\n",
		},
		"{}":                          {"partition: {cell_height: AUTO}", "streaming:\n  # nothing\n", "disk: null", `{"$schema": "s.json"}`, "terrain: {level: false}", "layers:"},
		"disk: {latency: 0.02}":       {"disk: {latency: 20ms}", "disk: {bandwidth: 100 mb/s, jitter: 20%}"},
		"seed: 10":                    {"seed: 010", "seed: '10'", "seed: 10.0", "seed: 1e1", "seed: 0xA", "seed: +1_0", "seed: !!int 10", "seed:\u00a010", "ＳＥＥＤ: １０", "// ten\n{\"seed\": 10}"},
		"seed: -1":                    {"seed: −1"},
		"biome: {equalize: true}":     {"biome: {equalize: YES}", `biome: {equalize: "True"}`},
		"level: {file: a/b.GLB}":      {`level: {file: a\b.GLB}`, `level: '.\a\b.GLB'`, `{"level": {"file": "a\/b.GLB"}}`},
		"soak: {ignore: [Café]}":      {"soak: {ignore: Cafe\u0301}", "soak: {ignore: [' Café']}", `{"soak": {"ignore": ["Cafe\u0301"]}}`},
		"partition: {mode: packages}": {"partition: {mode: Packages, large_actors: ' SPLIT'}"},
		"streaming: {full: {below: 2, above: 0}, preload: {below: 2, above: 1}}": {
			"streaming:\n  full: &f {below: 2, above: 0}\n  preload:\n    <<: *f\n    above: 1",
		},
	} {
		for _, other := range others {
			same(t, other, parse(t, other), parse(t, clean))
		}
	}
}

func TestEncodingsAgree(t *testing.T) {
	clean := must(os.ReadFile(everyKey))
	crlf := bytes.ReplaceAll(clean, []byte("\n"), []byte("  \r\n"))
	for name, data := range map[string][]byte{
		"CRLF":     crlf,
		"BOM":      append([]byte("\ufeff"), clean...),
		"UTF-16LE": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)),
		"UTF-16BE": must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(clean)),
	} {
		same(t, name, parse(t, string(data)), parse(t, string(clean)))
	}
}

func TestAStrayByteIsHarmlessInACommentAndRefusedInAName(t *testing.T) {
	const world = "meshes: {m: {box: [1, 1, 1]}}\nlayers:\n  - {name: forêt, meshes: [m]}\n"
	same(t, "with a comment", parse(t, "# caf\xe9\n"+world), parse(t, world))
	for _, start := range []string{"", "\ufeff"} {
		_, err := worldfile.Parse([]byte(start+strings.Replace(world, "ê", "\xea", 1)), "w.yaml")
		if want := "w.yaml:3: \"for\ufffdt\" is not valid text; save the file as UTF-8"; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestExtends(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"project/base.YML": "level: {file: a.glb, scale: 2}\nterrain: {flat: 1}\ndisk: {latency: 1, jitter: 0}\nsoak: {ignore: [a, b]}\n" +
			"meshes: {a: {file: a.glb, sink_percent: 5}, b: b.glb, c: c.glb}\nrooms: {generate: {area: [0, 0, 99, 99]}}\npawn: {height: 1}",
		"world.yaml": "extends: project\\base.YML\nlevel: {spiral: {height: 50}}\nterrain: {noise: {}}\ndisk: {latency: 2}\nsoak: {ignore: [c]}\n" +
			"meshes: {a: {box: [1, 1, 1]}, b: null}\nrooms: []\npawn:\n",
	})
	c := must(worldfile.Read(filepath.Join(dir, "world.yaml")))
	want := parse(t, "level: {spiral: {height: 50}, scale: 2}\nterrain: {noise: {}}\ndisk: {latency: 2, jitter: 0}\nsoak: {ignore: [c]}\n"+
		"meshes: {a: {box: [1, 1, 1], sink_percent: 5}}\npawn: {height: 1}", "meshes.c.file="+filepath.Join(dir, "project", "c.glb"))
	same(t, "merged", c, want)
	same(t, "files", c.Files, []string{filepath.Join(dir, "world.yaml"), filepath.Join(dir, "project", "base.YML")})
}

func TestReadByKind(t *testing.T) {
	dir := writeFiles(t, map[string]string{"Tower.GLB": "", "built/world.yaml": "seed: 5", "e\u0301.glb": "", "w.yaml": "level: é.glb"})
	same(t, "level", must(worldfile.Read(filepath.Join(dir, "Tower.GLB"))).Level.File, filepath.Join(dir, "Tower.GLB"))
	built := must(worldfile.Read(filepath.Join(dir, "built")))
	same(t, "folder", built.Seed, 5)
	same(t, "source", built.Source, filepath.Join(dir, "built"))
	must(os.Stat(must(worldfile.Read(filepath.Join(dir, "w.yaml"))).Level.File))
	if demo := worldfile.Demo(); demo.Source != "" || len(demo.Files) > 0 || len(demo.Layers) != 3 {
		t.Errorf("the demo is %+v", demo)
	}
}

func TestSets(t *testing.T) {
	demo := worldfile.Demo()
	c := must(demo.With("layers.trees.radius=10", "layers[1].meshes.0.range.high=0.25", "layers.rocks=null", "Pawn.Start.Z = 150cm",
		"actors.0.match=*door", "bans.1={name: b, radius: 2}", "terrain.flat=0", "meshes.oak.box=[1,2,3]", "rooms.0.tags=[]", "biome.octaves=null"))
	want := worldfile.Demo()
	want.Layers = want.Layers[:2]
	want.Layers[0].Radius, want.Layers[1].Meshes[0].Range[1] = 10, 0.25
	want.Pawn.Start = &geom.Vec3{Z: 1.5}
	want.Actors = []worldfile.ActorRule{{Match: "*door"}}
	want.Bans = append(want.Bans, hexa.Ban{Name: "b", Radius: 2})
	want.Terrain = worldfile.Terrain{Flat: new(0.0)}
	*want.Meshes["oak"].Box = geom.Vec3{X: 1, Y: 2, Z: 3}
	want.Rooms.List[0].Tags = nil
	same(t, "changed", c, want)
	same(t, "original", demo, worldfile.Demo())
}

func TestRelocateReachesEveryFile(t *testing.T) {
	c := must(worldfile.Read(everyKey))
	c.Relocate(func(path string) string { return filepath.Join(must(filepath.Abs("moved")), filepath.Base(path)) })
	written := string(must(c.Marshal(".")))
	if all, moved := strings.Count(written, "file: "), strings.Count(written, "file: moved/"); all != 4 || moved != 4 {
		t.Errorf("%d of %d files moved:\n%s", moved, all, written)
	}
}

func TestActorKeys(t *testing.T) {
	want := worldfile.ActorKeys{Kind: "gameplay", Solid: new(false), Regions: []string{"lower"}}
	for _, extras := range []string{`{"kind": "gameplay", "solid": false, "regions": ["lower"]}`, `"{\"Kind\": \"Gameplay\", \"solid\": 0, \"regions\": \"lower\"}"`} {
		same(t, extras, must(worldfile.ParseActorKeys([]byte(extras))), want)
	}
	_, err := worldfile.ParseActorKeys([]byte(`{"preste": "pickup"}`))
	wantError(t, err, `unknown key "preste" in extras.staffa; did you mean "preset"?`)
}

func TestOneScaleStandsForItsRange(t *testing.T) {
	if got := parse(t, "layers: [{name: a, scale: 8}]").Layers[0].Scale; got[0] != 8 || got[1] != 8 {
		t.Errorf("got %v, want [8 8]", got)
	}
}
