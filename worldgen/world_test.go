package worldgen_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestWorkersChangeNothing(t *testing.T) {
	sets := []string{"level.spiral={height: 90, actors: 120}", "partition.cell_height=4", "partition.cell_width=15"}
	one, many := lt.Open(t, "", worldgen.Options{Workers: 1}, sets...), lt.Open(t, "", worldgen.Options{Workers: 7}, sets...)
	if !reflect.DeepEqual(one.Level, many.Level) || !reflect.DeepEqual(one.Geometry.ProxyParts, many.Geometry.ProxyParts) ||
		!slices.Equal(one.Warnings, many.Warnings) || one.Start != many.Start || one.Fingerprint() != many.Fingerprint() {
		t.Error("1 and 7 workers made different worlds")
	}
}

func TestRegenerateEqualsGenerate(t *testing.T) {
	path := lt.Level("", floor("a", 1), floor("b", 15), floor("c", 25)).With("other.gltf", lt.GLTF(floor("z", 3))).Write(t)
	w := lt.Open(t, path, worldgen.Options{})
	type change struct {
		set        string
		keepsCells bool
		want       *worldgen.World
	}
	changes := []change{
		{set: "disk.latency=1", keepsCells: true}, {set: "partition.mode=visibility", keepsCells: true}, {set: "soak.ignore=[a]", keepsCells: true},
		{set: "terrain.flat=9", keepsCells: true}, {set: "seed=5", keepsCells: true},
		{set: "partition.cell_height=20"}, {set: "partition.proxy.method=merged"}, {set: "actors=[{match: a, solid: false}]"},
		{set: "actors=[{match: b, depends_on: [a]}]"}, {set: "level.file=" + filepath.Join(filepath.Dir(path), "other.gltf")},
	}
	for i := range changes {
		changes[i].want = lt.Open(t, path, worldgen.Options{}, changes[i].set)
	}
	if err := os.Remove(w.Config.Level.File); err != nil { // Nothing may read it again.
		t.Fatal(err)
	}
	for _, c := range changes {
		got, err := w.Regenerate(t.Context(), c.want.Config, worldgen.Options{})
		if err != nil {
			t.Fatalf("%s: %v", c.set, err)
		}
		lt.Equal(t, c.set+": level", got.Level, c.want.Level)
		lt.Equal(t, c.set+": start", got.Start, c.want.Start)
		lt.Equal(t, c.set+": fingerprint", got.Fingerprint(), c.want.Fingerprint())
		lt.Equal(t, c.set+": keeps the cells", got.Level == w.Level && got.Floors == w.Floors, c.keepsCells)
		if got.Fingerprint() == w.Fingerprint() {
			t.Errorf("%s left the fingerprint as it was", c.set)
		}
	}
}

func TestOptions(t *testing.T) {
	path := lt.Level("", lt.Node{Name: "Group", Children: []lt.Node{floor("a", 3).Tagged(`"id":"b","preset":"prop"`), floor("c", 9)}}).Write(t)
	whole := lt.Open(t, path, worldgen.Options{})
	bare := lt.Open(t, path, worldgen.Options{NoGeometry: true})
	if _, found := bare.StartIn(bare.Level.Bounds); found || bare.Geometry != nil || bare.Floors != nil {
		t.Error("NoGeometry kept geometry")
	}
	lt.Equal(t, "level without geometry", bare.Level, whole.Level)
	lt.Equal(t, "start without geometry", bare.Start, whole.Start)
	if m, err := bare.Manifest(); err != nil || m.Entries[0].SourcePath != "level.gltf#Group/a" {
		t.Errorf("without geometry the manifest is %+v, %v", m, err)
	}
	quick := lt.Open(t, path, worldgen.Options{SkipProxies: true, SkipFloors: true})
	if quick.Floors != nil || quick.Level.Cells[0].ProxyBytes != 0 {
		t.Error("floors or proxies were not skipped")
	}
	for _, partial := range []*worldgen.World{bare, quick} {
		full, err := partial.Regenerate(t.Context(), partial.Config, worldgen.Options{})
		if err != nil || full.Floors == nil || full.Fingerprint() != whole.Fingerprint() {
			t.Errorf("regenerating in full gave another world, or error %v", err)
		}
	}
}

func TestFingerprintLeavesTheConfigAlone(t *testing.T) {
	w := lt.Level("meshes: {rock: {file: level.gltf}}", floor("a", 1)).Open(t)
	w.Fingerprint()
	lt.Equal(t, "mesh file", filepath.Base(w.Config.Meshes["rock"].File), "level.gltf")
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := worldgen.Open(ctx, "", worldgen.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestHintsOnRealLevels(t *testing.T) {
	for _, c := range []struct {
		file, set string
		want      []string
	}{
		{"decoded/dungeon-warkarma.glb", "level.scale=1", []string{"looks-like-centimetres"}},
		{"decoded/dungeon-warkarma.glb", "level={scale: 0.01}", nil},
		{"decoded/racing-track.glb", "level.scale=1", nil}, // As large, but in metres.
		{"levels/navcat-proto-level.glb", "level.scale=1", []string{"too-flat"}},
		{"levels/trolltower.glb", "level.scale=1", nil},
	} {
		w := lt.Open(t, testenv.Corpus(t, c.file), worldgen.Options{SkipProxies: true, SkipFloors: true}, c.set)
		hints := slices.DeleteFunc(lt.Warnings(w), func(kind string) bool { return kind != "looks-like-centimetres" && kind != "too-flat" })
		lt.Equal(t, c.file+" with "+c.set, hints, c.want)
	}
}
