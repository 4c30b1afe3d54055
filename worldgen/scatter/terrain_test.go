package scatter_test

import (
	"encoding/binary"
	"math"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// A ramp that no mirror or turn leaves the same: 9 columns and 5 rows, 2 m apart, at (30, -70) in the engine.
func TestTreesStandOnTheEnginesOwnTerrain(t *testing.T) {
	sample := func(column, row float64) float64 { return 20_000 + 300*column + 1100*row }
	var raw []byte
	for i := range 9 * 5 {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(sample(float64(i%9), float64(i/9))))
	}
	folder := filepath.Dir(save(t, "ramp.raw", raw))
	for _, c := range []struct {
		format scatter.Format
		keys   string
		// find returns the column and row under a point of the engine, and the sample that its height stands for.
		find func(p geom.Vec3) (column, row, value float64)
	}{
		{scatter.Unity, "engine: unity", func(p geom.Vec3) (_, _, _ float64) { return (p.X - 30) / 2, (p.Z + 70) / 2, p.Y / 600 * 65536 }},
		{scatter.Unity, "engine: unity, flip: true", func(p geom.Vec3) (_, _, _ float64) { return (p.X - 30) / 2, 4 - (p.Z+70)/2, p.Y / 600 * 65536 }},
		{scatter.Unreal, "engine: unreal", func(p geom.Vec3) (_, _, _ float64) {
			return (p.X - 3000) / 200, (p.Y + 7000) / 200, p.Z/100*128 + 32768
		}},
		// The manual's recipe: the shape is scaled by 2 on all three axes, and is given half of the range.
		{scatter.Godot, "engine: godot, range: [20, 100]", func(p geom.Vec3) (_, _, _ float64) {
			const heightMin, heightMax = 10, 50
			local := p.Sub(geom.Vec3{X: 30, Z: -70}).Scale(0.5)
			return local.X + 4, local.Z + 2, (local.Y - heightMin) / (heightMax - heightMin) * 65535
		}},
	} {
		w := worldIn(t, folder, "terrain: {heightmap: {file: ramp.raw, size: [9, 5], spacing: 2, origin: [30, -70], "+c.keys+"}}\n"+
			"meshes: {m: {box: [1, 1, 1]}}\nlayers: [{name: l, pattern: square, tile_size: 1, meshes: [{mesh: m}]}]")
		trees := read(t, c.format, export(t, w, scatter.Spec{Area: rect(-99, -99, 99, 99), Format: c.format}, 1).Data)
		if len(trees) != 17*9 {
			t.Errorf("%s: %d trees on 16 × 8 m", c.keys, len(trees))
		}
		for _, tree := range trees {
			column, row, value := c.find(tree.transform.Origin)
			if column < 0 || column > 8 || row < 0 || row > 4 || math.Abs(value-sample(column, row)) > 0.1 {
				t.Fatalf("%s: a tree at %v is off the terrain", c.keys, tree.transform.Origin)
			}
		}
	}
}
