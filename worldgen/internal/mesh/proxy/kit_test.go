package proxy

import (
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

func TestACoarserLevelMustBeWorthItsDraws(t *testing.T) {
	for _, c := range []struct{ meshes, copies, levels int }{{4, 1, 2}, {60, 1, 1}, {60, 8, 2}} {
		o := storey(0, 0.5, 0.1)
		o.PixelError, o.Kit = 200, Kit{}
		var parts []geom.Placement
		for i := range c.meshes {
			mesh := hill(6)
			o.Kit[mesh] = true
			for k := range c.copies {
				parts = append(parts, geom.Placement{Mesh: mesh, Transform: geom.Translation(vec(float64(10*i), float64(10*k), 2))})
			}
		}
		chain, err := NewBuilder().Build(parts, o)
		if err != nil || len(chain.Levels) != c.levels {
			t.Errorf("%d copies of %d meshes have %d levels (%v), want %d", c.copies, c.meshes, len(chain.Levels), err, c.levels)
		}
	}
}
