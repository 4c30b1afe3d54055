package floor

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func placed(corners ...geom.Vec3) []geom.Placement {
	var surface geom.Surface
	for i, corner := range corners {
		surface.Positions, surface.Indices = append(surface.Positions, corner.Narrow()), append(surface.Indices, uint32(i))
	}
	return []geom.Placement{{Mesh: &geom.Mesh{Surfaces: []geom.Surface{surface}}, Transform: geom.Translation(geom.Vec3{})}}
}

func point(p geom.Vec3) geom.Box { return geom.Box{Min: p, Max: p} }

func TestAMapHasEveryPointOfEveryFloorAndWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reach := rapid.SampledFrom([]float64{1, 20, 3000}).Draw(t, "reach")
		number, share := rapid.Float64Range(-reach, reach), rapid.Float64Range(0, 1)
		corner := func() geom.Vec3 {
			return geom.Vec3{X: number.Draw(t, "x"), Y: number.Draw(t, "y"), Z: number.Draw(t, "z")}
		}
		a, b, c := corner(), corner(), corner()
		if rapid.Bool().Draw(t, "upright") {
			c.X, c.Y = b.X, b.Y
		}
		collision := placed(a, b, c)
		m, triangle := MapOf([][]geom.Placement{collision}), collision[0].Mesh.Surfaces[0].Triangle(0)
		if len(m.Bricks) > maxBricks {
			t.Fatalf("it has %d bricks", len(m.Bricks))
		}
		for range 20 {
			on := triangle[0].Lerp(triangle[1], share.Draw(t, "u")).Lerp(triangle[2], share.Draw(t, "v"))
			if !m.Touches(point(on)) || m.Bounds.Distance(on) > 1e-9 {
				t.Fatalf("%v is not in the map of %v", on, triangle)
			}
		}
	})
}

func TestAMapLeavesOutTheAirRoundFloorsAndWalls(t *testing.T) {
	m := MapOf([][]geom.Placement{placed(
		geom.Vec3{X: -20, Y: -20}, geom.Vec3{X: 20, Y: -20, Z: 10}, geom.Vec3{X: -20, Y: 20}, // A ramp.
		geom.Vec3{X: 30}, geom.Vec3{X: 30, Y: 9}, geom.Vec3{X: 30, Z: 9})})
	for at, want := range map[geom.Vec3]bool{
		{X: -10, Z: 2.5}: true, {X: -10, Z: 3.1}: false, {X: -10, Z: 1.9}: false, {X: 1, Y: 1, Z: 5.25}: false,
		{X: 30, Y: 1, Z: 1}: true, {X: 30.6, Y: 1, Z: 1}: false, {X: 30, Y: 6, Z: 6}: false,
	} {
		if got := m.Touches(point(at)); got != want {
			t.Errorf("at %v: got %v", at, got)
		}
	}
}
