package scatter_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"path/filepath"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	goleak.VerifyTestMain(m)
}

var formats = []scatter.Format{scatter.CSV, scatter.GLB, scatter.GLBNodes, scatter.Godot, scatter.Unreal, scatter.Unity}

// woods has two grids, several meshes, ghosts, tilts and rooms.
const woods = `
terrain: {noise: {seed: 2, frequency: 0.02, octaves: 2, amplitude: 20}}
biome: {frequency: 0.03, equalize: true}
rooms: [{type: room, rect: [20, 20, 50, 40]}]
meshes: {pine: {box: [1, 1, 6]}, oak: {box: [2, 2, 4], ground: four_point}, rock: {box: [1, 2, 1]}}
layers:
  - {name: trees, biome: [0, 0.6], meshes: [{mesh: pine, range: [0, 0.3]}, {mesh: oak, range: [0.3, 0.5]}],
     rotate: true, scale: [0.8, 1.2], jitter: [0, 0.9], slope: [0, 25], ghosts: true, cull: [80, 100]}
  - {name: crates, pattern: square, tile_size: 2, meshes: [{mesh: rock}], room: {types: [room]}, cast_shadow: false}
  - {name: rocks, biome: [0.6, 1], meshes: [{mesh: rock, range: [0, 0.4]}], rotate: true, align_to_slope: true, altitude: [-8, 8]}
bans: [{name: camp, center: [0, 0], radius: 15}]
`

// fataler is what testing and rapid have in common.
type fataler interface {
	Helper()
	Fatal(...any)
}

func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// worldIn makes a world whose files are in a folder.
func worldIn(t fataler, folder, yaml string, sets ...string) *worldgen.World {
	t.Helper()
	config := must(worldfile.Parse([]byte(yaml), filepath.Join(folder, "world.yaml"), sets...))(t)
	return must(worldgen.Generate(context.Background(), config, worldgen.Options{SkipProxies: true, SkipFloors: true}))(t)
}

func world(t fataler, yaml string, sets ...string) *worldgen.World {
	t.Helper()
	return worldIn(t, ".", yaml, sets...)
}

func rect(x0, y0, x1, y1 float64) hexa.Rect {
	return hexa.Rect{Min: geom.Vec2{X: x0, Y: y0}, Max: geom.Vec2{X: x1, Y: y1}}
}

type result struct {
	Data, Preview []byte
	Report        *scatter.Report
}

func capture(t fataler, run func(scatter.Output) (*scatter.Report, error)) result {
	t.Helper()
	var data, preview bytes.Buffer
	report := must(run(scatter.Output{Data: &data, Preview: &preview}))(t)
	return result{data.Bytes(), preview.Bytes(), report}
}

func export(t fataler, w *worldgen.World, spec scatter.Spec, workers int) result {
	t.Helper()
	return capture(t, func(out scatter.Output) (*scatter.Report, error) {
		return must(scatter.New(w, spec))(t).Write(context.Background(), out, scatter.Options{Workers: workers})
	})
}

// rows returns a CSV file without its header.
func rows(t fataler, data []byte) [][]string {
	t.Helper()
	return must(csv.NewReader(bytes.NewReader(data)).ReadAll())(t)[1:]
}

func numbers(t fataler, words []string) (values []float64) {
	t.Helper()
	for _, word := range words {
		values = append(values, must(strconv.ParseFloat(word, 64))(t))
	}
	return values
}
