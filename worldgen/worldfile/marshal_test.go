package worldfile_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func roundTrip(t testing.TB, c *worldfile.Config) {
	t.Helper()
	for _, marshal := range []func(string) ([]byte, error){c.Marshal, c.MarshalCommented} {
		written := must(marshal("out/deep"))
		again, err := worldfile.Parse(written, "out/deep/world.yaml")
		if err != nil {
			t.Fatalf("%v\n%s", err, written)
		}
		same(t, string(written), again, c)
	}
}

func samples() []*worldfile.Config {
	return []*worldfile.Config{
		worldfile.Default(), worldfile.Demo(), must(worldfile.Read(everyKey)),
		must(worldfile.Read("", "terrain.level=true", "rooms={generate: {area: [0, 0, 50, 50]}}", "disk.latency=1e-9",
			`soak.ignore=['a: b', '#', "it's", '"', '\[', 'null', '1', '~', '- x']`)),
	}
}

func TestMarshalReadsBackEqual(t *testing.T) {
	for _, c := range samples() {
		roundTrip(t, c)
	}
}

func TestCommentedExamplesWork(t *testing.T) {
	written := must(worldfile.Default().MarshalCommented("."))
	c := parse(t, string(regexp.MustCompile(`(?m)^# (\w+:\n|  )`).ReplaceAll(written, []byte("$1"))))
	if len(c.Layers) != 1 || len(c.Actors) != 2 || c.Terrain.Noise == nil {
		t.Errorf("the examples gave %+v", c)
	}
}

func readSchema() *jsonschema.Schema {
	var schema jsonschema.Schema
	must(0, json.Unmarshal(must(worldfile.Schema()), &schema))
	return &schema
}

func TestSchemaJudgesFiles(t *testing.T) {
	schema := must(readSchema().Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true}))
	validate := func(source []byte) error {
		var value any
		must(0, json.Unmarshal(must(yaml.YAMLToJSON(source)), &value))
		return schema.Validate(value)
	}
	good := [][]byte{must(os.ReadFile(everyKey)), must(os.ReadFile("demo.yaml"))}
	good = append(good, []byte("{actors: [{match: a, regions: lower}], layers: [{name: a, regions: lower, meshes: pine}], partition: {proxy: {ratios: 0.5}}}"))
	for _, c := range samples()[:3] {
		good = append(good, must(c.MarshalCommented(".")))
	}
	for _, source := range good {
		if err := validate(source); err != nil {
			t.Errorf("%v\n%s", err, source)
		}
	}
	for _, bad := range []string{"sed: 1", "tick_rate: 0", "disk: {latency: 5cm}", "level: {up: x}", "pawn: {start: [1]}", "layers: [{radios: 1}]", "layers: a", "layers: [{regions: 'a, b'}]", "partition: {proxy: {ratios: 7}}"} {
		if validate([]byte(bad)) == nil {
			t.Errorf("the schema takes %s", bad)
		}
	}
}

func schemaKeys(schema *jsonschema.Schema, keys map[string]bool) map[string]bool {
	if schema == nil {
		return keys
	}
	for key, property := range schema.Properties {
		keys[key] = true
		schemaKeys(property, keys)
	}
	return schemaKeys(schema.Items, schemaKeys(schema.AdditionalProperties, keys))
}

func fieldKeys(of reflect.Type, keys map[string]bool) map[string]bool {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		fieldKeys(of.Elem(), keys)
	case reflect.Struct:
		for field := range of.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys[key] = true
			fieldKeys(field.Type, keys)
		}
	}
	return keys
}

func TestEveryFieldHasAKey(t *testing.T) {
	keys := schemaKeys(readSchema(), map[string]bool{"": true, "-": true, "list": true})
	keys["no_auto_hold"] = true // hold_for_floor sets it.
	fields := fieldKeys(reflect.TypeFor[worldfile.Config](), map[string]bool{"extends": true, "$schema": true})
	keys["no_far"], fields["far"] = true, true // The one is the other's opposite.
	same(t, "keys", slices.Sorted(maps.Keys(keys)), slices.Sorted(maps.Keys(fields)))
}

func TestEveryKeyIsDocumented(t *testing.T) {
	page := must(os.ReadFile(filepath.Join("..", "..", "docs", "world-file.md")))
	for key := range schemaKeys(readSchema(), map[string]bool{}) {
		if !regexp.MustCompile("[`.]" + regexp.QuoteMeta(key) + "[`.]").Match(page) {
			t.Errorf("docs/world-file.md does not describe %s", key)
		}
	}
}

// FuzzParse wants a placed error, or settings that survive being written.
func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile(everyKey)), "layers.trees.radius=1")
	f.Add([]byte(`{"level": {"spiral": {}}, "soak": {"ignore": ["a"]}}`), "pawn.start=[1, 2cm, 3]")
	f.Add([]byte("streaming:\n  full: &f {below: 1}\n  ? hlod\n  : <<: [*f]\nmeshes:\n  a: >-\n    b\n"), "meshes.a=null")
	f.Fuzz(func(t *testing.T, data []byte, set string) {
		c, err := worldfile.Parse(data, "w.yaml")
		if err != nil {
			if !strings.Contains(err.Error(), "w.yaml") && !strings.Contains(strings.ToLower(string(data)), "ext") {
				t.Fatalf("no file is named: %v", err)
			}
			return
		}
		if changed, err := c.With(set); err == nil {
			c = changed
		}
		roundTrip(t, c)
	})
}
