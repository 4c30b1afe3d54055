package scatter_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/worldgen/internal/land/biome"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

const rollingHills = `
terrain: {noise: {seed: 2, frequency: 0.004, octaves: 4, amplitude: 80}}
biome: {frequency: 0.005, octaves: 3}
meshes: {pine: {box: [1, 1, 6]}}
layers: [{name: trees, biome: [0.4, 0.55], meshes: [pine], jitter: [0, 0.5], slope: [10, 30]}]
`

func TestEstimatesChangeNoForest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(key string, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, key) }
		w := world(t, rollingHills,
			fmt.Sprint("seed=", rapid.IntRange(0, 99).Draw(t, "seed")),
			fmt.Sprint("biome.frequency=", between("biome", 0.001, 0.02)),
			fmt.Sprint("biome.equalize=", rapid.IntRange(0, 9).Draw(t, "equalize") == 5),
			fmt.Sprint("terrain.noise.frequency=", between("terrain", 0.002, 0.012)),
		)
		layer := &w.Field.Layers[0]
		layer.Pattern = rapid.SampledFrom([]hexa.Pattern{hexa.Hex, hexa.Square}).Draw(t, "pattern")
		layer.Biome = hexa.Range{between("low", 0, 0.5), between("high", 0.5, 1)}
		layer.Slope = &hexa.Range{between("flattest", 0, 20), between("steepest", 20, 50)}
		w.Field.Meshes[0].Bounds.Max.X += between("off centre", 0, 3)
		x, y := between("x", -9e6, 9e6), between("y", -9e6, 9e6)
		spec := scatter.Spec{Area: rect(x, y, x+140, y+140), Format: scatter.GLB}
		estimated := export(t, w, spec, 1)

		// These have only the methods that give exact values.
		w.Field.Biome, w.Field.Ground = struct{ hexa.Biome }{w.Field.Biome}, struct{ hexa.Ground }{w.Field.Ground}
		if exact := export(t, w, spec, 1); !reflect.DeepEqual(estimated, exact) {
			t.Fatalf("estimates gave\n%vand exact values\n%v", estimated.Report, exact.Report)
		}
	})
}

type countedBiome struct {
	*biome.Biome
	samples int64
}

func (b *countedBiome) Values(xs, ys, out []float64) {
	b.samples += int64(len(out))
	b.Biome.Values(xs, ys, out)
}

func (b *countedBiome) Raw(xs, ys, out []float64) {
	b.samples += int64(len(out))
	b.Biome.Raw(xs, ys, out)
}

// countedGround counts the heights that are taken without gradients.
type countedGround struct {
	*terrain.Noise
	samples int64
}

func (g *countedGround) Heights(xs, ys, out []float64) {
	g.samples += int64(len(out))
	g.Noise.Heights(xs, ys, out)
}

func TestEstimatesSettleMostTiles(t *testing.T) {
	w := world(t, rollingHills)
	zones := &countedBiome{Biome: w.Field.Biome.(*biome.Biome)}
	ground := &countedGround{Noise: w.Field.Ground.(*terrain.Noise)}
	w.Field.Biome, w.Field.Ground = zones, ground
	layer := export(t, w, scatter.Spec{Area: rect(0, 0, 1000, 1000)}, 1).Report.Layers[0]
	if zones.samples > layer.Tiles/3 || ground.samples > layer.Placed/4 {
		t.Errorf("%d samples of the biome and %d of the slope, for %+v", zones.samples, ground.samples, layer)
	}
}

// strip is enough chunks to be sampled, and few tiles.
var strip = scatter.Spec{Area: rect(0, 0, 400_000, 45), Format: scatter.GLB}

const meadow = `{meshes: {tuft: {box: [1, 1, 1]}}, layers: [{name: grass, meshes: [tuft], pattern: square, tile_size: 4}]}`

func TestALargeGLBNeedsNoCopyAndIsTheSameInAFileAndAPipe(t *testing.T) {
	w := world(t, meadow)
	path := filepath.Join(t.TempDir(), "grass.glb")
	err := atomicfile.Write(path, func(draft io.Writer) error {
		_, err := must(scatter.New(w, strip))(t).Write(t.Context(), scatter.Output{Data: draft}, scatter.Options{Workers: 3})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	file := must(os.ReadFile(path))(t)
	if !bytes.Equal(file, export(t, w, strip, 1).Data) {
		t.Error("the bytes differ")
	}
	end := bytes.Index(file, []byte("BIN\x00")) - 4
	if padding := end - len(bytes.TrimRight(file[:end], " ")); padding < 4 || padding > len(file)/20 {
		t.Errorf("%d of %d bytes are room that the JSON did not fill", padding, len(file))
	}
}

func TestAnInterruptIsHeardWhileTheFileIsCopiedOut(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	writes := 0
	out := scatter.Output{Data: writerFunc(func(data []byte) (int, error) {
		writes++
		interrupt()
		return len(data), nil
	})}
	e := must(scatter.New(world(t, meadow), scatter.Spec{Area: rect(0, 0, 50, 50), Format: scatter.GLB}))(t)
	if _, err := e.Write(ctx, out, scatter.Options{}); !errors.Is(err, context.Canceled) || writes != 1 {
		t.Errorf("got %v after %d writes", err, writes)
	}
}
