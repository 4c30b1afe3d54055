package scatter_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func TestAnyWorkersGiveTheSameBytes(t *testing.T) {
	w := world(t, woods)
	for _, format := range formats {
		spec := scatter.Spec{Area: rect(-200, -150, 180, 160), Format: format}
		want := export(t, w, spec, 1)
		for _, workers := range []int{4, 16} {
			if !reflect.DeepEqual(export(t, w, spec, workers), want) {
				t.Errorf("%s differs with %d workers", format, workers)
			}
		}
	}
}

func TestAnAreaIsTheUnionOfItsQuarters(t *testing.T) {
	w := world(t, woods)
	lines := func(t *rapid.T, area hexa.Rect) (lines []string, tiles int64) {
		got := export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 2)
		for _, layer := range got.Report.Layers {
			tiles += layer.Tiles
		}
		return slices.Collect(strings.Lines(string(got.Data)))[1:], tiles
	}
	// Cuts on multiples of a quarter pass through the centres of tiles.
	cut := rapid.OneOf(rapid.Float64Range(-90, 90), rapid.Map(rapid.IntRange(-360, 360), func(n int) float64 { return float64(n) / 4 }))
	cuts := rapid.SliceOfNDistinct(cut, 3, 3, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		xs, ys := cuts.Draw(t, "xs"), cuts.Draw(t, "ys")
		slices.Sort(xs)
		slices.Sort(ys)
		whole, missing := lines(t, rect(xs[0], ys[0], xs[2], ys[2]))
		var union []string
		for i := range 4 {
			quarter, tiles := lines(t, rect(xs[i%2], ys[i/2], xs[i%2+1], ys[i/2+1]))
			union, missing = append(union, quarter...), missing-tiles
		}
		slices.Sort(whole)
		slices.Sort(union)
		if missing != 0 || !slices.Equal(whole, union) {
			t.Fatalf("the whole has %d rows and its quarters %d; %d tiles are missing", len(whole), len(union), missing)
		}
	})
}

func TestRowsAndCountsAgreeWithExplain(t *testing.T) {
	w, area := world(t, woods), rect(-30, -20, 45, 36)
	got := export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 2)
	written := map[string][]string{}
	for _, row := range rows(t, got.Data) {
		written[strings.Join(row[:3], " ")] = row
	}
	for i, layer := range w.Field.Layers {
		want := scatter.LayerReport{Name: layer.Name, Rejected: map[string]int64{}}
		for n := range int32(80 * 80) {
			center := layer.Grid().Center(hexa.Tile{Q: n/80 - 40, R: n%80 - 40})
			if area.Contains(center) {
				tile := must(scatter.Explain(w, center))(t).Layers[i]
				tally(&want, &tile)
				checkRow(t, &tile, written)
			}
		}
		if !reflect.DeepEqual(got.Report.Layers[i], want) || want.Placed == 0 {
			t.Errorf("got %+v, want %+v", got.Report.Layers[i], want)
		}
	}
	if len(written) > 0 {
		t.Errorf("%d rows are of no tile", len(written))
	}
}

func tally(r *scatter.LayerReport, tile *scatter.LayerExplanation) {
	r.Tiles++
	switch {
	case tile.Ghost:
		r.Ghosts++
	case tile.Placed:
		r.Placed++
	default:
		r.Rejected[tile.CountedAs.String()]++
	}
}

// checkRow takes a tile's row out of those written.
func checkRow(t *testing.T, tile *scatter.LayerExplanation, written map[string][]string) {
	t.Helper()
	key := fmt.Sprint(tile.Name, " ", tile.Q, tile.R)
	row, found := written[key]
	delete(written, key)
	if found != tile.Placed {
		t.Fatalf("%s has the row %q, but %s", key, row, tile.Why)
	}
	if found {
		p, q := tile.Position, tile.Rotation
		near := func(a, b float64) bool { return math.Abs(a-b) < 6e-5 }
		if row[3] != tile.Mesh || (row[12] == "1") != tile.Ghost || !slices.EqualFunc(numbers(t, row[4:12]), []float64{p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, tile.Scale}, near) {
			t.Fatalf("the row %q is not %s", row, tile.Why)
		}
	}
}

func TestLimits(t *testing.T) {
	w := world(t, woods)
	continent := rect(0, 0, 100_000, 100_000)
	for want, spec := range map[string]scatter.Spec{
		"is empty":                        {Area: rect(5, 0, 5, 9)},
		"within 10,000,000 m":             {Area: rect(0, 0, 1e300, 1)},
		"NaN,0,1,1 is past":               {Area: rect(math.NaN(), 0, 1, 1)},
		"limit of 100,000,000,000":        {Area: rect(-1e7, -1e7, 1e7, 1e7), Format: scatter.CSV, Preview: true},
		"250,000,000; glb files are load": {Area: continent, Format: scatter.GLB},
		"not a format":                    {Area: continent, Format: "fbx"},
	} {
		if _, err := scatter.New(w, spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if tiles := must(scatter.New(w, scatter.Spec{Area: continent, Format: scatter.CSV}))(t).Tiles(); tiles < 5.9e9 || tiles > 6e9 {
		t.Errorf("a continent has %d tiles", tiles)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAnExportStopsAtItsFirstTrouble(t *testing.T) {
	e := must(scatter.New(world(t, woods), scatter.Spec{Area: rect(0, 0, 1e5, 1e5), Format: scatter.CSV}))(t)
	errFull := errors.New("the disk is full")
	for want, trouble := range map[error]func(cancel func()) error{
		errFull:          func(func()) error { return errFull },
		context.Canceled: func(cancel func()) error { cancel(); return nil },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var writes int
		out := writerFunc(func(p []byte) (int, error) {
			writes++
			if writes == 5 {
				return 0, trouble(cancel)
			}
			return len(p), nil
		})
		if _, err := e.Write(ctx, scatter.Output{Data: out}, scatter.Options{Workers: 4}); !errors.Is(err, want) || writes > 40 {
			t.Errorf("got %v after %d writes, want %v", err, writes, want)
		}
		cancel()
	}
}

func TestMemoryDoesNotGrowWithTheArea(t *testing.T) {
	w := world(t, woods)
	for _, format := range formats {
		var first, last uint64
		var done int64
		e := must(scatter.New(w, scatter.Spec{Area: rect(0, 0, 1500, 1500), Format: format}))(t)
		must(e.Write(t.Context(), scatter.Output{Data: io.Discard}, scatter.Options{Workers: 1, Progress: func(tiles int64) {
			done += tiles
			if first == 0 && done > e.Tiles()/5 {
				first = liveBytes()
			} else if last == 0 && done > e.Tiles()*19/20 {
				last = liveBytes()
			}
		}}))(t)
		if first == 0 || last == 0 || last > first+512<<10 {
			t.Errorf("%s: the heap went from %d to %d bytes", format, first, last)
		}
	}
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestExplainNamesTheRule(t *testing.T) {
	const base = "terrain: {flat: 7}\nmeshes: {m: {box: [1, 1, 1]}}\nbans: [{name: camp, center: [90, 0], radius: 9}]\nrooms: [{type: room, tags: [hall], rect: [-9, -9, 9, 9]}]\n"
	for _, c := range []struct {
		rules string
		x     float64
		want  string
	}{
		{"rotate: true", 0, "placed: m at x = 0.00, y = 0.00, z = 7.00"},
		{"ghosts: true", 90, "placed: a ghost of m, inside camp,"},
		{"ghosts: false", 90, "rejected by banned: it is inside camp"},
		{"enabled: false", 0, "rejected by disabled"},
		{"biome: [0.99, 1]", 0, "rejected by biome: 0.5 is outside 0.99 to 1"},
		{"altitude: [0, 5]", 0, "rejected by altitude: 7 m is outside 0 to 5"},
		{"slope: [10, 20]", 0, "rejected by slope: 0° is outside 10 to 20"},
		{"room: {tags: [crypt]}", 0, "it is in a room with tags [hall], and the layer wants tags [crypt]"},
		{"altitude: [0, 5], slope: [10, 20]", 90, "rejected by banned: it is inside camp\n"},
		{"altitude: [0, 5], slope: [10, 20]", 90, "and by altitude: 7 m is outside 0 to 5\n"},
		{"altitude: [0, 5], slope: [10, 20]", 90, "and by slope: 0° is outside 10 to 20\n"},
		{"biome: [0.99, 1], density: 0", 0, "and by density: "},
		{"room: {}", 40, "rejected by room: it is outside every room"},
	} {
		w := world(t, base+"layers: [{name: l, meshes: [{mesh: m}], "+c.rules+"}]")
		if got := must(scatter.Explain(w, geom.Vec2{X: c.x}))(t).String(); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %q", c.rules, got, c.want)
		}
	}
}
