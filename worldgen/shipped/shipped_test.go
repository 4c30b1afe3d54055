package shipped_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/setting"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/shipped"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// picture spells every field of a world, and samples those that are functions, so that a new field is compared too.
func picture(w *components.World) map[string]string {
	xs, ys := []float64{0.5, 1.25, 8, -40}, []float64{0.25, 1.5, 3, 7}
	sample := func(fill func(xs, ys, out []float64)) (out [4]float64) {
		fill(xs, ys, out[:])
		return out
	}
	spelled := map[string]string{
		"Masks": fmt.Sprint(sample(w.Field.Masks["m"].Values), sample(w.Field.Masks["n"].Values)), "Source": "", "Terrain": fmt.Sprint(w.Terrain != nil), "Field": "", "FloorMap": fmt.Sprint(w.FloorMap(0)), "Classify": fmt.Sprint(w.Classify("Coin1", "Gold")),
		"Floors": fmt.Sprint(w.Floors.Owners), "Ground": fmt.Sprint(sample(w.Field.Ground.Heights)), "Biome": fmt.Sprint(sample(w.Field.Biome.Values)),
	}
	spelled["Layers"] = strings.NewReplacer(filepath.Dir(w.Field.Layers[1].Mask.File)+"/", "", "null", "[]").Replace(string(must(json.Marshal(w.Field.Layers))))
	spelled["Collision"] = fmt.Sprint(built.SolidsOf(w.Field)) // A folder keeps only what is solid.
	for _, p := range w.Floors.Scene.Placements() {
		spelled["Floors"] += fmt.Sprint(p.Mesh.Bounds(p.Transform), p.Mesh.Triangles())
	}
	for _, part := range []reflect.Value{reflect.ValueOf(*w), reflect.ValueOf(*w.Field)} {
		for field, value := range part.Fields() {
			if _, done := spelled[field.Name]; !done {
				spelled[field.Name] = strings.ReplaceAll(string(must(json.Marshal(value.Interface()))), "null", "[]")
			}
		}
	}
	return spelled
}

func TestAFolderAloneGivesTheWorldThatItsSourcesDo(t *testing.T) {
	for _, terrain := range []string{"{noise: {amplitude: 3}}", "{flat: 2}", "{level: true}", "{heightmap: {file: h.r16}}", "{heightmap: {file: h.r32}}"} {
		t.Run(terrain, func(t *testing.T) {
			sources, out := t.TempDir(), t.TempDir()
			for name, content := range map[string][]byte{
				"h.r16":     must(binary.Append(nil, binary.LittleEndian, []uint16{1, 900, 40000, 7, 8, 9, 500, 11, 12})),
				"h.r32":     must(binary.Append(nil, binary.LittleEndian, []float32{1, 9, 4.5, 7, 8, 9, 5, 11, 12})),
				"mask.exr":  must(os.ReadFile("../internal/codec/heightmap/testdata/float-zip.exr")),
				"mask.tif":  must(os.ReadFile("../internal/codec/heightmap/testdata/unsigned.tif")),
				"prop.gltf": must(os.ReadFile("../../testdata/frozen/v2/level/keep.gltf")),
				"world.yaml": []byte("level: {spiral: {height: 30, actors: 100}}\nbiome: {equalize: true}\nrooms: {generate: {count: 2, area: [0, 0, 90, 90]}}\n" +
					"actors: [{match: 'Coin*', preset: pickup, regions: [b, a]}]\nmeshes: {a: {file: prop.gltf}}\nlayers: [{name: l, meshes: [{mesh: a}], solid: true},\n" +
					" {name: m, surface: floors, mask: mask.exr}, {name: n, mask: {file: mask.tif, invert: true}}]\nterrain: " + terrain),
			} {
				must(0, os.WriteFile(filepath.Join(sources, name), content, 0o666))
			}
			must(bake.Build(t.Context(), must(worldfile.Read(filepath.Join(sources, "world.yaml"))), out, bake.Options{}))
			want := picture(must(worldgen.Open(t.Context(), out, worldgen.Options{})).World)
			must(0, os.RemoveAll(sources))
			for name, got := range picture(must(must(shipped.Open(os.DirFS(out))).World(shipped.Options{Floors: true}))) {
				if got != want[name] {
					t.Errorf("%s is %.300s, want %.300s", name, got, want[name])
				}
			}
		})
	}
}

func TestSetsMeanWhatTheyDoInAWorldFile(t *testing.T) {
	const dir = "../../testdata/frozen/v2/built"
	folder, base := must(shipped.Open(os.DirFS(dir))), must(worldfile.Read(dir))
	for _, key := range slices.DeleteFunc(setting.Keys(), func(key string) bool { return key == "partition.mode" }) {
		for _, value := range []string{"2", "0.5", "33.3cm", "20ms", "10%", "2GiB", "5MB/s", "4m/s", "30deg", "ON", "[1, 2m, 3]", "1,5"} {
			set := key + "=" + value
			c, wantErr := base.With(set)
			w, err := folder.World(shipped.Options{Sets: []string{set}})
			if (err != nil) != (wantErr != nil) {
				t.Errorf("%s gives %v, want %v", set, err, wantErr)
			} else if err == nil && (w.Streaming != c.Streaming || w.Disk != c.Disk || w.Body != c.Pawn.Body || w.TickRate != c.TickRate || c.Pawn.Start != nil && w.Start != *c.Pawn.Start) {
				t.Errorf("%s gives %+v", set, w)
			}
		}
	}
}

func TestSettingTheDisksSpeedEndsAFoldersProfile(t *testing.T) {
	profile, out := filepath.Join(t.TempDir(), "loads.csv"), t.TempDir()
	must(0, os.WriteFile(profile, []byte("ms\n30\n"), 0o666))
	must(bake.Build(t.Context(), must(worldfile.Default().With("disk.profile="+profile)), out, bake.Options{}))
	folder := must(shipped.Open(os.DirFS(out)))
	for set, measured := range map[string]bool{"disk.failure_rate=0.1": true, "disk.latency=5": false} {
		alone := must(folder.World(shipped.Options{Sets: []string{set}}))
		whole := must(worldgen.Open(t.Context(), out, worldgen.Options{}, set))
		if (alone.LoadTimes != nil) != measured || (whole.LoadTimes != nil) != measured {
			t.Errorf("%s leaves the load times %v and %v", set, alone.LoadTimes, whole.LoadTimes)
		}
	}
}

func TestAFolderOfVersion1ListsItsFilesAndHasNoWorld(t *testing.T) {
	folder := must(shipped.Open(os.DirFS("../../testdata/frozen/v1/built")))
	if _, err := folder.World(shipped.Options{}); len(folder.Cells) == 0 || !errors.Is(err, shipped.ErrOlder) {
		t.Errorf("got %d cells and %v", len(folder.Cells), err)
	}
}
