package scatter_test

import (
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

const grass = "meshes: {grass: {box: [0.2, 0.2, 0.4]}}\n"

// block is 10 m wide, from 1 m under the ground to 6 m over it.
var block = lt.Node{Name: "Block", Mesh: lt.Cube, At: lt.V(9.9, 9.9, 2.5), Size: lt.V(10, 10, 7)}

// standing returns where a world's instances stand, in centimetres.
func standing(t *testing.T, w *worldgen.World) map[geom.Vec3]bool {
	t.Helper()
	spec := scatter.Spec{Area: rect(0, 0, 20, 20), Format: scatter.Godot}
	all := map[geom.Vec3]bool{}
	for _, instance := range read(t, spec.Format, export(t, w, spec, 1).Data) {
		p := instance.transform.Origin.Scale(100)
		all[lt.V(math.Round(p.X), math.Round(-p.Z), math.Round(p.Y))] = true
	}
	return all
}

func TestNothingGrowsInsideASolidHoweverItIsCut(t *testing.T) {
	ground := lt.Node{Name: "Ground", Mesh: lt.Cube, At: lt.V(10, 10, -0.5), Size: lt.V(20, 20, 1)}
	const layer = "layers: [{name: g, meshes: [grass], pattern: square, tile_size: 0.75, %s}]\n"
	for name, c := range map[string]struct {
		files lt.Files
		want  int
	}{
		// 27 by 27 tiles, of which the block covers 13 by 13.
		"floors":  {lt.Level(grass+fmt.Sprintf(layer, "surface: floors"), block, ground), 27 * 27},
		"terrain": {lt.Level(grass+fmt.Sprintf(layer, "headroom: 2")+"terrain: {flat: 0}", block), 27*27 - 13*13},
	} {
		whole := standing(t, c.files.Open(t, "partition.large_actors=exclude"))
		lt.Equal(t, name, len(whole), c.want)
		for p := range whole {
			if min(p.X, p.Y) > 490 && max(p.X, p.Y) < 1490 && p.Z != 600 {
				t.Fatalf("%s: there is grass at %v cm", name, p)
			}
		}
		for _, partition := range []string{
			"{}", "{cell_height: 1}", "{cell_height: 4, cell_width: 3}", "{cell_height: 2, large_actors: dominant}",
			"{cell_height: 2, large_actors: proxy_only}", "{cell_height: 3, cell_width: 7, assign_by: origin}",
		} {
			if cut := standing(t, c.files.Open(t, "partition="+partition)); !maps.Equal(cut, whole) {
				t.Errorf("%s with %s: %d tiles, and %d when nothing is cut", name, partition, len(cut), len(whole))
			}
		}
	}
}

func TestMaxDropOfZeroIsNoBound(t *testing.T) {
	// A rock of 1 m on the edge of the block would drop 6 m.
	ground := lt.Node{Name: "Ground", Mesh: lt.Floor, At: lt.V(10, 10, 0), Size: lt.V(30, 30, 1)}
	files := lt.Level(`terrain: {level: true}
meshes: {rock: {box: [1, 1, 1], ground: four_point}}
layers: [{name: r, meshes: [rock], pattern: square, tile_size: 0.75}]`, block, ground)
	buried := lt.V(525, 900, 0)
	lt.Equal(t, "by default", standing(t, files.Open(t))[buried], false)
	lt.Equal(t, "with no bound", standing(t, files.Open(t, "meshes.rock.max_drop=0"))[buried], true)
}
