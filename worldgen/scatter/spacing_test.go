package scatter_test

import (
	"io"
	"math"
	"math/cmplx"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

const spaced = `
meshes: {pine: {box: [1, 1, 6]}}
layers: [{name: trees, meshes: [pine], tile_size: 1, jitter: [0, 1], spacing: 4}]
`

// grove has every rule that looks beyond a tile.
const grove = `
level: {spiral: {height: 40, actors: 200}}
terrain: {noise: {seed: 2, frequency: 0.02, octaves: 2, amplitude: 20}}
meshes: {pine: {box: [1, 1, 6]}, rock: {box: [1, 2, 1], ground: four_point}}
layers:
  - {name: ferns, meshes: [rock], tile_size: 1.2, jitter: [0, 1], spacing: 2, near: {layer: trees, distance: [1, 3]}, clump: {size: 15}}
  - {name: trees, meshes: [pine], tile_size: 1, jitter: [0, 1], spacing: 4, slope: [0, 30], avoid: [{layer: rocks, distance: 3}], falloff: {slope: 5, ban: 4}, ghosts: true}
  - {name: rocks, meshes: [rock], pattern: square, tile_size: 5, jitter: [0, 1], density: 0.3}
  - {name: moss, meshes: [pine], surface: floors, headroom: 2, tile_size: 1, jitter: [0, 1], spacing: 2, avoid: [{layer: trees, distance: 1}]}
bans: [{name: camp, center: [60, 60], radius: 6}]
`

// pivots returns the ground positions of one layer's rows.
func pivots(t *testing.T, w *worldgen.World, layer string, area hexa.Rect) (all []geom.Vec2) {
	t.Helper()
	for _, row := range rows(t, export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 1).Data) {
		if at := numbers(t, row[4:6]); row[0] == layer && row[12] == "0" {
			all = append(all, geom.Vec2{X: at[0], Y: at[1]})
		}
	}
	return all
}

// power is the points' periodogram at one frequency. It is 1 on average for random points, and their number at a peak of a lattice.
func power(points []geom.Vec2, frequency geom.Vec2) float64 {
	var sum complex128
	for _, p := range points {
		sum += cmplx.Rect(1, 2*math.Pi*frequency.Dot(p))
	}
	return real(sum*cmplx.Conj(sum)) / float64(len(points))
}

// latticePower returns the most power at a grid's first reciprocal vectors.
func latticePower(points []geom.Vec2, grid hexa.Grid) (most float64) {
	q, r := grid.Center(hexa.Tile{Q: 1}), grid.Center(hexa.Tile{R: 1})
	a, b := geom.Vec2{X: 1 / q.X}, geom.Vec2{X: -q.Y / q.X / r.Y, Y: 1 / r.Y}
	for _, k := range [][2]float64{{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}, {2, 1}, {1, 2}, {2, 2}} {
		most = max(most, power(points, a.Scale(k[0]).Add(b.Scale(k[1]))))
	}
	return most
}

func TestSpacingIsKeptAndCoversTheGround(t *testing.T) {
	const side = 500
	for _, pattern := range []string{"hex", "square"} {
		w := world(t, spaced, "layers.trees.pattern="+pattern)
		points := pivots(t, w, "trees", rect(-side/2, -side/2, side/2, side/2))
		slices.SortFunc(points, func(a, b geom.Vec2) int { return int(math.Copysign(1, a.X-b.X)) })
		for i, p := range points {
			for j := i + 1; j < len(points) && points[j].X < p.X+4; j++ {
				if points[j].Sub(p).Length() < 4 {
					t.Fatalf("%s: %v and %v are too close", pattern, p, points[j])
				}
			}
		}
		cover, peak := float64(len(points))*math.Pi*2*2/side/side, latticePower(points, w.Field.Layers[0].Grid())
		t.Logf("%s: %d points cover %.3f, and the lattice's power is %.1f", pattern, len(points), cover, peak)
		// Of nine powers of random points, one passes 12 once in 18,000 times.
		if cover < 0.44 || peak > 12 {
			t.Errorf("%s: discs cover %.3f, and the lattice's power is %.1f", pattern, cover, peak)
		}
	}
}

func TestTheSpectrumShowsALatticeWhereThereIsOne(t *testing.T) {
	w := world(t, spaced, "layers.trees.jitter=[0, 0.3]")
	if peak := latticePower(pivots(t, w, "trees", rect(0, 0, 200, 200)), w.Field.Layers[0].Grid()); peak < 100 {
		t.Errorf("the power is %.1f", peak)
	}
}

func TestRulesThatLookAroundGiveTheSameTilesHoweverTheWorkIsCut(t *testing.T) {
	w, spec := world(t, grove), scatter.Spec{Area: rect(-90, -80, 100, 90), Format: scatter.CSV}
	whole := export(t, w, spec, 1)
	for _, layer := range whole.Report.Layers {
		if layer.Placed < 50 {
			t.Errorf("%+v places too little to tell", layer)
		}
	}
	if !reflect.DeepEqual(export(t, w, spec, 5), whole) {
		t.Error("five workers differ from one")
	}
	var pieces [][]byte
	for i := range 3 {
		pieces = append(pieces, cutUp(t, must(scatter.New(w, spec))(t), 3, 1)[i])
	}
	joined := capture(t, func(out scatter.Output) (*scatter.Report, error) {
		return join(t, must(scatter.New(w, spec))(t), pieces, out)
	})
	if !reflect.DeepEqual(joined, whole) {
		t.Error("the pieces differ from the whole")
	}
	var quarters [][]string
	for _, spec.Area = range []hexa.Rect{rect(-90, -80, 3, 7), rect(3, -80, 100, 7), rect(-90, 7, 3, 90), rect(3, 7, 100, 90)} {
		quarters = append(quarters, rows(t, export(t, w, spec, 1).Data)...)
	}
	if !reflect.DeepEqual(slices.SortedFunc(slices.Values(quarters), slices.Compare), slices.SortedFunc(slices.Values(rows(t, whole.Data)), slices.Compare)) {
		t.Error("the quarters differ from the whole")
	}
}

// changed returns the pivots that only one of two lists has.
func changed(before, after []geom.Vec2) (either []geom.Vec2) {
	count := map[geom.Vec2]int{}
	for _, p := range slices.Concat(before, after) {
		count[p]++
	}
	for p, n := range count {
		if n == 1 {
			either = append(either, p)
		}
	}
	return either
}

func TestABanReachesNoFartherThanTheDocsSay(t *testing.T) {
	const falloff, rocksToTrees, treesToFerns = 4, 3 + 7*4, 3 + 7*2
	area := rect(0, 0, 130, 130)
	for layers, reaches := range map[string]map[string]float64{
		"[trees]":               {"trees": falloff, "ferns": falloff + treesToFerns},
		"[rocks, trees, ferns]": {"rocks": 0, "trees": rocksToTrees, "ferns": rocksToTrees + treesToFerns},
	} {
		set := "bans.camp.layers=" + layers
		before, after := world(t, grove, set), world(t, grove, set, "bans.camp.radius=9")
		for layer, reach := range reaches {
			moved := changed(pivots(t, before, layer, area), pivots(t, after, layer, area))
			if len(moved) == 0 {
				t.Errorf("a ban of %s changed nothing of %s", layers, layer)
			}
			for _, p := range moved {
				if distance := p.Sub(geom.Vec2{X: 60, Y: 60}).Length() - 9; distance > reach {
					t.Errorf("%s changed %.1f m from a ban of %s", layer, distance, layers)
				}
			}
		}
	}
}

func TestExplainNamesTheNeighbour(t *testing.T) {
	w, told := world(t, grove), ""
	for x := 0.0; x < 40; x++ {
		told += must(scatter.Explain(w, geom.Vec2{X: x, Y: 20}))(t).String()
	}
	for _, want := range []string{
		"rejected by spacing: tile (", "m away, within the spacing of 4 m", ") of rocks, at x = ", "m away, under 3 m",
		"rejected by near: no tile of trees is within 3 m", "rejected by density: density, clump and falloff keep 30% of", ") on floor ", "there is no floor under it",
	} {
		if !strings.Contains(told, want) {
			t.Errorf("nothing says %q", want)
		}
	}
}

func TestRulesThatCannotWorkAreRefusedAtOnce(t *testing.T) {
	for set, want := range map[string]string{
		"layers.rocks.near={layer: ferns, distance: [0, 1]}": "layers.rocks.near.layer closes a cycle of layers, ferns → trees → rocks → ferns; remove one",
		"layers.rocks.avoid=[{layer: rocks, distance: 1}]":   "rocks → rocks; use spacing",
		"layers.trees.spacing=33":                            "layers.trees.spacing is 33, over 32 times the tile_size of 1, so each tile would have thousands of rivals; raise tile_size to about 8.25",
		"layers.ferns.near.distance=[0, 5000]":               "layers.ferns.near makes one chunk depend on ground that is 10128 tiles of 1 m across",
		"layers.ferns.near.layer=tree":                       `layers.ferns.near.layer names "tree", which is not under layers; did you mean`,
		"layers.ferns.near={ban: cmap, distance: [0, 1]}":    `layers.ferns.near.ban names "cmap", which is not under bans`,
		"layers.rocks.near={layer: moss}":                    "layers.rocks.near.distance is [0, 0]",
		"layers.rocks.avoid=[{layer: moss}]":                 "layers.rocks.avoid.0.distance is 0",
		"layers.rocks.actors=[Floor]":                        "layers.rocks.actors is only for a layer on floors",
		"layers.rocks.density=2":                             "layers.rocks.density is 2",
	} {
		if _, err := worldfile.Parse([]byte(grove), "world.yaml", set); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", set, err, want)
		}
	}
}

// BenchmarkSpacing makes about a million instances 4 m apart, on one worker.
func BenchmarkSpacing(b *testing.B) {
	for _, c := range []struct {
		name string
		side float64
		sets []string
	}{
		{"close", 5300, nil},
		{"square", 5300, []string{"layers.trees.pattern=square"}},
		{"loose", 8700, []string{"layers.trees.tile_size=4.6"}},
		{"hills", 5300, []string{"terrain.noise={}", "layers.trees.slope=[0, 35]", "layers.trees.clump={strength: 0.1}"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := world(b, spaced, c.sets...)
			for b.Loop() {
				e := must(scatter.New(w, scatter.Spec{Area: rect(0, 0, c.side, c.side)}))(b)
				placed := float64(must(e.Write(b.Context(), scatter.Output{Data: io.Discard}, scatter.Options{Workers: 1}))(b).Layers[0].Placed)
				b.ReportMetric(placed, "instances")
				b.ReportMetric(100*placed*math.Pi*2*2/c.side/c.side, "%cover")
			}
		})
	}
}
