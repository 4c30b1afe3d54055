package props_test

import (
	"fmt"
	"math"

	"pgregory.net/rapid"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/noise"
)

var tileNoise = noise.New(7)

// hills has steep parts, and voids in stripes.
type hills struct{ base float64 }

func (h hills) Heights(xs, ys, out []float64) {
	for i := range out {
		out[i] = h.base + 12*tileNoise.At(xs[i]/15, ys[i]/15)
		if math.Mod(math.Abs(xs[i]+ys[i]/3), 23) > 21 {
			out[i] = math.NaN()
		}
	}
}

// zones reaches 0 and 1 exactly.
type zones struct{}

func (zones) Values(xs, ys, out []float64) {
	for i := range out {
		out[i] = min(max(0.5+tileNoise.At(xs[i]/9+50, ys[i]/9), 0), 1)
	}
}

var fieldMeshes = []hexa.Mesh{
	{Name: "crate", Bounds: geom.Box{Min: geom.Vec3{X: -1, Y: -1}, Max: geom.Vec3{X: 1, Y: 1, Z: 2}}, Ground: hexa.FourPoint, SinkPercent: 10},
	{Name: "log", Bounds: geom.Box{Min: geom.Vec3{X: 0.5, Y: -0.25, Z: -0.5}, Max: geom.Vec3{X: 3, Y: 0.75, Z: 0.5}}, Ground: hexa.EightPoint, MaxDrop: 0.37},
	{Name: "pine", Bounds: geom.Box{Min: geom.Vec3{X: -1, Y: -1}, Max: geom.Vec3{X: 1, Y: 1, Z: 6}}, Ground: hexa.SinglePoint},
	{Name: "rock", Bounds: geom.Box{Min: geom.Vec3{Z: -1}, Max: geom.Vec3{X: 1, Y: 2, Z: 1}}, Ground: hexa.SinglePoint, SinkPercent: 30},
}

// spot is a point near the origin that lies on no tile's centre or edge, where rounding would decide.
func spot(t *rapid.T, reach int) geom.Vec2 {
	coordinate := rapid.IntRange(-reach, reach)
	return geom.Vec2{X: float64(coordinate.Draw(t, "x"))*1.0137 + 0.0071, Y: float64(coordinate.Draw(t, "y"))*0.9871 + 0.0113}
}

func drawBan(t *rapid.T, name string) hexa.Ban {
	points := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) geom.Vec2 { return spot(t, 30) }), 3, 6).Draw(t, "points")
	return oneOf(t,
		hexa.Ban{Name: name, Center: points[0], Radius: oneOf(t, 2.1, 9.3, 40.7)},
		hexa.Ban{Name: name, Polygon: points},
		hexa.Ban{Name: name, Path: points, Width: oneOf(t, 1.1, 6.3)})
}

func drawRooms(t *rapid.T) (rooms []hexa.Room) {
	// Corners on a coarse lattice make rooms touch as well as overlap.
	corner, side := rapid.IntRange(-3, 2), rapid.IntRange(1, 3)
	for range rapid.IntRange(1, 5).Draw(t, "rooms") {
		x, y := corner.Draw(t, "x"), corner.Draw(t, "y")
		rooms = append(rooms, hexa.Room{
			Type: oneOf(t, hexa.TypeRoom, hexa.TypeCorridor, hexa.TypeRoom, hexa.TypeWall), Tags: oneOf(t, nil, []string{"hall"}, []string{"cellar", "hall"}),
			Rect:          [4]float64{float64(5 * x), float64(5 * y), float64(5 * (x + side.Draw(t, "width"))), float64(5 * (y + side.Draw(t, "depth")))},
			WallThickness: oneOf(t, 0, 1.5),
		})
	}
	return rooms
}

func drawLayer(t *rapid.T, name string) hexa.Layer {
	type r = hexa.Range
	l := hexa.NewLayer(name)
	l.Meshes = oneOf(t,
		[]hexa.MeshChoice{{Mesh: "pine", Range: r{0, 1}}},
		[]hexa.MeshChoice{{Mesh: "rock", Range: r{0.1, 0.5}}, {Mesh: "crate", Range: r{0.3, 0.7}}, {Mesh: "log", Range: r{0.8, 1}}},
		[]hexa.MeshChoice{{Mesh: "pine", Range: r{0, 0.3}}, {Mesh: "crate", Range: r{0.3, 0.6}}, {Mesh: "pine", Range: r{0.6, 0.9}}})
	l.Enabled = rapid.IntRange(0, 9).Draw(t, "enabled") != 5
	l.Pattern, l.TileSize, l.Radius = oneOf(t, hexa.Hex, hexa.Square), oneOf(t, 1.5, 1.5, 0.5, 300), oneOf(t, 9, 9, 18, 3, 0)
	l.Biome, l.Scale, l.Jitter = oneOf(t, r{}, r{0, 0.5}, r{0.5, 1}, r{1, 1}), oneOf(t, r{1, 1}, r{0.5, 2}), oneOf(t, r{0, 0.5}, r{}, r{2, 4})
	l.Rotate, l.AlignToSlope, l.Ghosts = oneOf(t, true, false), oneOf(t, false, true), oneOf(t, true, false)
	l.Altitude, l.Slope, l.Cull = oneOf(t, nil, nil, &r{-4, 5}), oneOf(t, nil, &r{0, 35}, &r{20, 90}), oneOf(t, nil, &r{0, 30})
	l.Regions = oneOf(t, []string{"wood"}, []string{"wood", "field"}, nil)
	if rapid.IntRange(0, 3).Draw(t, "indoors") == 2 {
		l.Room = &hexa.RoomFilter{
			Types: oneOf(t, nil, []hexa.RoomType{hexa.TypeWall}, []hexa.RoomType{hexa.TypeRoom}, []hexa.RoomType{hexa.TypeCorridor, hexa.TypeWall}),
			Tags:  oneOf(t, nil, []string{"cellar"}), WallDistance: oneOf(t, &r{0, 1.3}, &r{1.7, 100}, nil),
		}
	}
	return l
}

func drawField(t *rapid.T) *hexa.Field {
	f := &hexa.Field{Seed: rapid.Int64().Draw(t, "seed"), Meshes: fieldMeshes, Biome: zones{}, Rooms: drawRooms(t)}
	f.Ground = oneOf[hexa.Ground](t, hills{}, hills{}, hills{50_000}, nil)
	for i := range rapid.IntRange(1, 3).Draw(t, "layers") {
		f.Layers = append(f.Layers, drawLayer(t, fmt.Sprint("layer", i)))
	}
	for i := range rapid.IntRange(0, 2).Draw(t, "bans") {
		f.Bans = append(f.Bans, drawBan(t, fmt.Sprint("ban", i)))
	}
	return f
}

// sameTile allows for float32.
func sameTile(a, b c.TileStatus) bool {
	axis := geom.Vec3{X: 1, Y: 2, Z: 3}
	return a.Tile == b.Tile && a.Mesh == b.Mesh && a.Ghost == b.Ghost && math.Abs(a.Scale-b.Scale) < 1e-6 &&
		a.Position.Sub(b.Position).Length() < 1e-3 && a.Rotation.Rotate(axis).Sub(b.Rotation.Rotate(axis)).Length() < 1e-5
}

func wantSameTiles(t *rapid.T, got, want []c.TileStatus) {
	for i := range min(len(got), len(want)) {
		if !sameTile(got[i], want[i]) {
			t.Fatalf("got %+v, and the reference has %+v", got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d tiles, and the reference has %d", len(got), len(want))
	}
}
