package console

import (
	"math"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func TestReachGoesRoundSolidProps(t *testing.T) {
	config := must(worldfile.Parse([]byte(`
terrain: {flat: 0}
pawn: {start: [-6, 0, 0]}
meshes: {hut: {box: [6, 6, 5]}}
layers: [{name: huts, meshes: [hut], pattern: square, tile_size: 20, radius: 1, solid: true}]`), "world.yaml"))
	s := start(t, must(worldgen.Generate(t.Context(), config, worldgen.Options{})), Options{})
	way := must(s.reach(t.Context(), geom.Vec3{X: 6}))
	for i := 1; i < len(way.Path); i++ {
		for share := 0.0; share <= 1; share += 0.05 {
			if at := way.Path[i-1].Lerp(way.Path[i], share); max(math.Abs(at.X), math.Abs(at.Y)) < 3.2 {
				t.Fatalf("the path %v goes through the hut", way.Path)
			}
		}
	}
	run(t, s, `pawn.Reach 6 0 0
		expect reachable == yes
		pawn.Reach 0 0 0
		expect reachable == no
		pawn.Reach 100 0 0
		expect reachable == no
		pawn.Reach 110 0 0
		expect reachable == yes
		hex.RemoveTile huts 0 0
		pawn.Reach 0 0 0
		expect reachable == yes`)
}
