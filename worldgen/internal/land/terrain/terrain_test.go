package terrain

import (
	"math"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/heightmap"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

type probe struct{ x, y, want float64 }

var none = math.NaN()

// check asks for one point at a time, as a falling pawn does, and so also counts allocations.
func check(t *testing.T, ground hexa.Ground, probes ...probe) {
	t.Helper()
	for _, p := range probes {
		xs, ys, out := []float64{p.x}, []float64{p.y}, []float64{0}
		if n := testing.AllocsPerRun(2, func() { ground.Heights(xs, ys, out) }); n != 0 {
			t.Errorf("%T allocates %g times", ground, n)
		}
		if math.IsNaN(out[0]) != math.IsNaN(p.want) || math.Abs(out[0]-p.want) > 1e-9 {
			t.Errorf("%T at (%g, %g): got %g, want %g", ground, p.x, p.y, out[0], p.want)
		}
	}
}

func TestFlatAndNoise(t *testing.T) {
	check(t, Flat(3), probe{5, -5, 3})
	source := noise.New(2)
	want := 80 * (source.At(1, 2) + source.At(2, 4)/2) / 1.5
	check(t, &Noise{source, noise.Octaves{Frequency: 0.25, Count: 2}, 80}, probe{4, 8, want})
}

func TestHeightmapHasNorthUpAndIsBilinear(t *testing.T) {
	m := &heightmap.Map{Width: 3, Height: 2, Top: 255, Samples: []uint16{
		0, 100, 255,
		20, 40, 60,
	}}
	check(t, &Heightmap{m, geom.Vec2{X: 10, Y: -4}, 2, hexa.Range{-5, 250}, 0},
		probe{10, -4, 15}, probe{10, -2, -5}, probe{14, -2, 250}, probe{14, -4, 55},
		probe{11, -4, 25}, probe{11, -3, 35}, probe{14, -3.5, 103.75},
		probe{9.999, -3, none}, probe{14.001, -3, none}, probe{11, -1.999, none}, probe{11, -4.001, none},
		probe{math.NaN(), -3, none}, probe{11, math.Inf(1), none})
}

func TestAVoidTakesOnlyTheCellsRoundIt(t *testing.T) {
	const sea = heightmap.SeaLevel
	m := &heightmap.Map{Width: 3, Height: 2, Top: math.MaxUint16, SRTM: true, Samples: []uint16{
		sea - 18, sea + 10, 0,
		sea + 2, sea + 30, sea,
	}}
	check(t, &Heightmap{m, geom.Vec2{}, 1, hexa.Range{math.MinInt16, math.MaxInt16}, 0},
		probe{0, 1, -18}, probe{1, 0.5, 20}, probe{1.5, 0, 15}, probe{1.01, 0.01, none}, probe{2, 1, none})
}

func TestLevelIsTheTopmostSurface(t *testing.T) {
	slab := geom.BoxMesh("slab", geom.Box{Max: geom.Vec3{X: 4, Y: 4, Z: 1}}, nil)
	scene := geom.NewScene([]geom.Placement{
		{Mesh: slab, Transform: geom.Translation(geom.Vec3{})},
		{Mesh: slab, Transform: geom.Translation(geom.Vec3{X: 2, Y: 2, Z: 9})},
	})
	check(t, &Level{scene, geom.Box{Max: geom.Vec3{X: 6, Y: 6, Z: 10}}},
		probe{1, 1, 1}, probe{3, 3, 10}, probe{5, 1, none}, probe{7, 7, none})
	check(t, &Level{}, probe{0, 0, none})
}
