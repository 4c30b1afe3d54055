package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func measure(mesh *geom.Mesh) (area, volume float64) {
	for i := range mesh.Triangles() {
		t := mesh.Surfaces[0].Triangle(i)
		area, volume = area+t.Area(), volume+t[0].Dot(t[1].Cross(t[2]))/6
	}
	return area, volume
}

// Points of a small lattice are often equal, on a line or in a plane.
func TestAHullIsClosedAndHoldsEveryPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 2))
		points, steps := [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, rapid.SampledFrom([]int{3, 5, 1000}).Draw(t, "steps")
		for range random.IntN(200) {
			points = append(points, [3]float32{float32(random.IntN(steps)), float32(random.IntN(steps)), float32(random.IntN(steps))})
		}
		s, edges := Hull("", points).Surfaces[0], map[[2]uint32]int{}
		for i := range len(s.Indices) / 3 {
			triangle := s.Triangle(i)
			for _, p := range points {
				if above := triangle.Normal().Dot(geom.Widen(p).Sub(triangle[0])); above > 1e-5*float64(steps) {
					t.Fatalf("%v is %g above a face", p, above)
				}
			}
			for k := range 3 {
				edges[[2]uint32{s.Indices[3*i+k], s.Indices[3*i+(k+1)%3]}]++
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]uint32{edge[1], edge[0]}] != 1 {
				t.Fatalf("edge %v is open", edge)
			}
		}
	})
}

func TestHullsOfTooFewDimensions(t *testing.T) {
	for _, c := range []struct {
		points [][3]float32
		area   float64
	}{
		{nil, 0}, {[][3]float32{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, 0}, {[][3]float32{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {4, 4, 4}}, 0},
		{[][3]float32{{1, 1, 5}, {0, 0, 5}, {2, 0, 5}, {1, 0, 5}, {2, 3, 5}, {0, 3, 5}}, 6},
		{[][3]float32{{0, 0, 0}, {2, 0, 0}, {0, 4, 3}, {2, 4, 3}, {1, 2, 1.5}}, 10},
	} {
		hull := Hull("", c.points)
		if area, _ := measure(hull); math.Abs(area-c.area) > 1e-9 {
			t.Errorf("%v: got an area of %g, want %g", c.points, area, c.area)
		}
		for i := range hull.Triangles() {
			if triangle := hull.Surfaces[0].Triangle(i); triangle.Normal().Z <= 0 {
				t.Errorf("%v faces down", triangle)
			}
		}
	}
}

func TestShapesFillTheirVolumesAndAreKnownAgain(t *testing.T) {
	for shape, want := range map[geom.Shape]float64{
		{Kind: geom.ShapeBox, Size: geom.Vec3{X: 1, Y: 2, Z: 3}}:       6,
		{Kind: geom.ShapeSphere, Radius: 3}:                            36 * math.Pi,
		{Kind: geom.ShapeCapsule, Radius: 3, TopRadius: 3, Height: 2}:  54 * math.Pi,
		{Kind: geom.ShapeCylinder, Radius: 3, TopRadius: 0, Height: 2}: 6 * math.Pi,
	} {
		mesh := Mesh(shape)
		if _, volume := measure(mesh); volume > want*1.000001 || volume < want*0.96 {
			t.Errorf("%+v: got a volume of %g, want nearly %g", shape, volume, want)
		}
		lying := geom.Affine{X: geom.Vec3{Y: 1}, Y: geom.Vec3{Z: 1}, Z: geom.Vec3{X: 1}}
		if shape.Kind == geom.ShapeSphere || shape.Kind == geom.ShapeCapsule {
			if got, place, fits := Fit(shape.Kind, Corners(geom.Placement{Mesh: mesh, Transform: lying})); !fits || got != shape || shape.Height > 0 && place.Z != lying.Z {
				t.Errorf("%+v was taken for %+v along %v", shape, got, place.Z)
			}
		}
	}
}
