package scatter_test

import (
	"bytes"
	"image/png"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func compare(t *testing.T, before, after *worldgen.World, area hexa.Rect, picture io.Writer, workers int) *scatter.Difference {
	t.Helper()
	var done int64
	c := must(scatter.Compare(before, after, area))(t)
	d := must(c.Run(t.Context(), picture, scatter.Options{Workers: workers, Progress: func(tiles int64) { done += tiles }}))(t)
	if done > c.Tiles()*11/10 || done < c.Tiles()*9/10 {
		t.Errorf("progress came to %d of about %d tiles", done, c.Tiles())
	}
	return d
}

// differenceOfCSV is what a reviewer would get from two exports.
func differenceOfCSV(t *testing.T, before, after *worldgen.World, area hexa.Rect) map[string]scatter.LayerDifference {
	standing := func(w *worldgen.World) map[[3]string]string {
		all := map[[3]string]string{}
		for _, row := range rows(t, export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 1).Data) {
			if row[12] == "0" {
				all[[3]string(row)] = strings.Join(append(row, "1")[3:14], ",") // No column is no stretch.
			}
		}
		return all
	}
	was, now, layers := standing(before), standing(after), map[string]scatter.LayerDifference{}
	for key := range was {
		now[key] += ""
	}
	for key, row := range now {
		l := layers[key[0]]
		l.Name = key[0]
		switch {
		case was[key] == "":
			l.Added++
		case row == "":
			l.Removed++
		case row == was[key]:
			l.Same++
		default:
			l.Changed++
		}
		layers[key[0]] = l
	}
	return layers
}

func TestADifferenceIsThatOfTheExports(t *testing.T) {
	before, area := world(t, woods), rect(-70, -60, 80, 75)
	for _, edit := range []string{
		"bans.camp.radius=25", "bans=[]", "seed=5", "layers.trees.rotate=false", "layers.trees.name=firs", "layers.rocks.altitude=[0, 20]",
		"meshes.oak.sink_percent=10", "layers.trees.meshes.0.range=[0, 0.4]", "layers.crates.stretch=[1.5, 2]",
	} {
		after := world(t, woods, edit)
		got := compare(t, before, after, area, nil, 2)
		want := differenceOfCSV(t, before, after, area)
		if !got.Any() || len(got.Layers) != len(want) || slices.ContainsFunc(got.Layers, func(l scatter.LayerDifference) bool { return l != want[l.Name] }) {
			t.Errorf("%s: got %v, want %v", edit, got.Layers, want)
		}
	}
}

func TestWhatMovesNothingIsNoDifference(t *testing.T) {
	before := world(t, woods)
	after := world(t, woods, "meshes.alder={box: [1, 1, 1]}", "layers.trees.ghosts=false", "layers.trees.radius=3")
	slices.Reverse(after.Field.Layers)
	if got := compare(t, before, after, rect(-50, -50, 50, 50), nil, 1); got.Any() || got.Layers[0].Same == 0 {
		t.Errorf("got %v", got.Layers)
	}
}

func TestAnotherGridSharesNoTile(t *testing.T) {
	const yaml = "meshes: {m: {box: [1, 1, 1]}}\nlayers: [{name: l, pattern: square, tile_size: 1, meshes: [m]}]"
	area := rect(0, 0, 100, 100)
	for edit, want := range map[string]scatter.LayerDifference{
		"layers.l.tile_size=2": {Name: "l", Added: 2500, Removed: 10_000},
		"layers=[]":            {Name: "l", Removed: 10_000},
	} {
		if got := compare(t, world(t, yaml), world(t, yaml, edit), area, nil, 1); !slices.Equal(got.Layers, []scatter.LayerDifference{want}) {
			t.Errorf("%s: got %v, want %v", edit, got.Layers, want)
		}
	}
}

func TestThePictureOfADifferenceShowsOneTreeInAValley(t *testing.T) {
	const yaml = "meshes: {m: {box: [1, 1, 1]}}\nlayers: [{name: l, pattern: square, tile_size: 4, meshes: [m]}]"
	before, after := world(t, yaml, "bans=[{name: b, center: [1000, 500], radius: 0.5}]"), world(t, yaml)
	area := rect(0, 0, 2400, 1200)
	var picture, again bytes.Buffer
	one := compare(t, before, after, area, &picture, 1)
	if many := compare(t, before, after, area, &again, 5); !reflect.DeepEqual(one, many) || !bytes.Equal(picture.Bytes(), again.Bytes()) {
		t.Error("the result depends on the workers")
	}
	// The map has two metres to a pixel, and its corner at (84, 40).
	image := must(png.Decode(&picture))(t)
	isBlue := func(x, y int) bool {
		r, _, b, _ := image.At(84+x/2, 40+(1200-y)/2).RGBA()
		return b > 2*r
	}
	if one.Layers[0].Added != 1 || !isBlue(1000, 500) || isBlue(1020, 500) {
		t.Errorf("%v, and the added tree is not where the picture is blue", one.Layers)
	}
}
