package worldfile_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// wantError takes … for any text.
func wantError(t *testing.T, err error, want string) {
	t.Helper()
	rest := fmt.Sprint(err)
	for part := range strings.SplitSeq(want, "…") {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found || err == nil {
			t.Errorf("got:  %v\nwant: %s", err, want)
			return
		}
	}
}

func TestErrorsNamePlaceAndFix(t *testing.T) {
	for source, want := range map[string]string{
		"":                          "w.yaml: the file is empty; staffa init",
		"# nothing":                 "w.yaml: the file is empty",
		"\x00\x00\x00\x01":          "w.yaml: this is binary",
		"```yaml\nseed: 1\n```":     "w.yaml:1: …from Markdown",
		"hello":                     `w.yaml:1: the file holds "hello"`,
		`{"asset": {}}`:             "w.yaml: this looks like glTF",
		"seed: 1\ndisk: {latency: ": "w.yaml:2: this is not valid YAML",
		"disk:\n\tlatency: 1":       "w.yaml:2: …spaces, not tabs",
		"seed: 1\n---\nseed: 2":     "w.yaml:3: a second document",
		"new: 1\nversion: 2":        "w.yaml:2: version is 2…update Staffa",

		"\nstreaming:\n  histeresis_cells: 1": `w.yaml:3: unknown key "histeresis_cells" in streaming; did you mean "hysteresis_cells"?`,
		"{\n\"seed\": 1,\n\"sed\": 1}":        `w.yaml:3: unknown key "sed"; did you mean "seed"?`,
		"extend: a.yaml":                      `did you mean "extends"?`,
		"cell_height: 4":                      "it belongs under partition",
		`layers: [{name: "a\nb"}]`:            `layers.0.name is "a\nb"`,
		`meshes: {"a\nb": {x: 1}}`:            `in meshes.a\nb;`,
		"disk.latency: 4":                     "indent the rest under disk:",
		"disk: {qqqqqq: 1}":                   "the keys here are latency, bandwidth",
		"seed: 1\nSeed: 2":                    "w.yaml:2: seed is given twice, first at w.yaml:1",
		`{"meshes": {"a": "a", "a": "b"}}`:    "meshes.a is given twice",
		"seed:":                               "w.yaml:1: seed has no value",

		"disk:\n  latency: .nan":             `w.yaml:2: disk.latency is ".nan"; give a finite number`,
		"disk:\n  latency: 1e999":            "too large",
		"seed: 99999999999999999999":         "too large",
		"disk:\n  latency: 0,5":              "decimals or thousands",
		"disk: {latency: 0,5}":               "write decimals with a point",
		"pawn: {start: [0,5, 1, 2]}":         "[x, y, z], with decimal points",
		"disk: {latency: 5cm}":               "give seconds",
		"disk: {bandwidth: 100Mb/s}":         "may mean bits",
		"tick_rate: 59.94":                   "give a whole number",
		"partition: {cell_height: 0}":        "above 0, or auto",
		"partition: {cell_height: -1}":       "w.yaml:1: partition.cell_height is -1; set it between",
		"partition: {large_actors: splitt}":  `did you mean "split"?`,
		"biome: {equalize: maybe}":           "give true or false",
		`level: {file: "levels\tower.glb"}`:  "a backslash in double quotes",
		`level: {file: "levels\keep.glb"}`:   "a backslash in double quotes",
		"actors:\n- match: *door":            "w.yaml:2: …put it in quotes",
		"actors:\n- match: 'a['":             "w.yaml:2: actors.0.match…not a glob",
		"actors:\n- kind: light":             "w.yaml:2: actors.0 matches nothing",
		"level: !include a.yaml":             "a YAML tag",
		"terrain:\n  flat: 0\n  level: true": "w.yaml:1: terrain has both flat and level",

		"seed: 1\nstreaming:\n  unload:\n    below: 1":            "w.yaml:4: streaming.unload.below is 1…raise it to at least 3",
		"seed: 1\nstreaming:\n  hlod: {above: 20}":                "w.yaml:2: streaming.unload.above is 8…at least 20",
		"layers:\n- name: a\n- name: b\n  scale: [2, 1]":          "w.yaml:4: layers.b.scale is [2, 1]; put the lower number first",
		"layers:\n- name: a\n- name: a":                           `w.yaml:3: layers.a is the second named "a"`,
		"layers:\n- radius: 1":                                    "w.yaml:2: layers.0.name is missing",
		"meshes: {pine: p.glb}\nlayers: [{name: a, meshes: pin}]": `w.yaml:2: layers.a.meshes.0 names "pin"…did you mean "pine"?`,
		"meshes: {pine: {}}":                                      "meshes.pine has no shape",
		"bans: [{name: a}]":                                       "w.yaml:1: bans.a.radius is 0",
		"rooms: {generate: {count: 2}}":                           "rooms.generate.area holds no ground",
		"soak: {volume: {min: [0, 0, 0]}}":                        "soak.volume holds no space",
		"instances: [{name: a}]":                                  "instances.a.file is missing",
	} {
		_, err := worldfile.Parse([]byte(source), "w.yaml")
		wantError(t, err, want)
	}
}

func TestBadSets(t *testing.T) {
	for set, want := range map[string]string{
		"disk.latency":                "--set disk.latency: write KEY=VALUE",
		"disk.latency=":               "no value",
		"disk.latncy=1":               `--set disk.latncy: unknown key "latncy" in disk; did you mean "latency"?`,
		"disk.latency=-1":             "--set disk.latency: disk.latency is -1",
		"seed.x=1":                    "seed is a map of keys; give a number",
		"layers.tree.radius=1":        `layers has no item "tree"; did you mean "trees"?`,
		"layers.9.radius=1":           "where 3 adds an item",
		"layers.trees.radius=99999":   "--set layers.trees.radius: layers.trees.radius is 99999",
		"pawn.start=1,2,3":            "give [x, y, z]",
		"pawn.start=[1,2":             "--set pawn.start: this is not valid YAML",
		"streaming.hlod.below=20":     "--set streaming.hlod.below: streaming.unload.below is 8",
		"level.spiral.actors=9999999": "set it between",
	} {
		_, err := worldfile.Read("", set)
		wantError(t, err, want)
	}
}

func TestBadFiles(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"a.yaml": "extends: sub/b.yaml", "sub/b.yaml": "\nextends: ../a.yaml", "lost.yaml": "extends: gone.yaml",
		"child.yaml": "extends: bad.yaml\ndisk: {jitter: 0}", "bad.yaml": "disk:\n  latency: -1", "level.fbx": "", "huge.yaml": "",
	})
	must(0, os.Truncate(filepath.Join(dir, "huge.yaml"), 1<<30))
	for name, want := range map[string]string{
		"a.yaml":     "b.yaml:2: extends: …a cycle",
		"lost.yaml":  "lost.yaml:1: extends: cannot read …gone.yaml",
		"child.yaml": "bad.yaml:2: disk.latency is -1",
		"level.fbx":  "level.fbx is not a world file",
		"sub":        "a folder with no world.yaml",
		"gone.glb":   "cannot read",
		"huge.yaml":  "larger than the limit",
	} {
		_, err := worldfile.Read(filepath.Join(dir, name))
		wantError(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	var bomb, wide, indented strings.Builder
	bomb.WriteString("a0: &a0 [x, x]\n")
	for i := range 5000 {
		fmt.Fprintf(&wide, "k%d: 1\n", i)
		if i < 70 {
			fmt.Fprintf(&bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
			fmt.Fprintf(&indented, "%*sa:\n", i, "")
		}
	}
	for source, want := range map[string]string{
		"a:\n" + strings.Repeat("- b:\n", 2000):           "have no value",
		"a: {" + strings.Repeat("b, ", 2000) + "}":        "have no value",
		"a: [" + strings.Repeat("1,", 1<<20+1):            "more than 1048576 values",
		bomb.String():                                     "what aliases repeat",
		wide.String():                                     "more than 4096 keys",
		indented.String():                                 "nested more than",
		strings.Repeat("[", 1<<20):                        "nested more than",
		strings.Repeat("- ", 5000):                        "nested more than",
		"a: " + strings.Repeat("{a: ", 100):               "nested more than",
		strings.Repeat("[", 99) + strings.Repeat("]", 99): "nested more than",
		"a: &a [*a]":                                      "no anchor above",
	} {
		_, err := worldfile.Parse([]byte(source), "w.yaml")
		wantError(t, err, want)
	}
}

func TestLongListsAreNotWideMaps(t *testing.T) {
	c := parse(t, "actors:\n"+strings.Repeat("- match: a\n  regions:\n  - b\n- {match: c, regions: [],}\n", 2500))
	same(t, "rules", len(c.Actors), 5000)
}

func TestValidateChecksConfigsMadeInGo(t *testing.T) {
	c := worldfile.Demo()
	c.Terrain.Noise.Amplitude = math.NaN()
	wantError(t, c.Validate(), "terrain.noise.amplitude is NaN")
}

func TestANewlineInASetStaysOnOneLine(t *testing.T) {
	_, err := worldfile.Default().With("layers.a\nb.radius=1")
	wantError(t, err, `--set layers.a\nb.radius: `)
}
