package geom

import (
	"encoding/json"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

func randomPoint(s *draw.Stream, reach float64) Vec3 {
	return Vec3{s.Between(-reach, reach), s.Between(-reach, reach), s.Between(-reach, reach)}
}

func randomTransform(s *draw.Stream) Affine {
	sin, cos := SinCos(s.Between(0, 3))
	return Compose(randomPoint(s, 10), Yaw(s.Between(0, 7)).Mul(Quat{X: sin, W: cos}), randomPoint(s, 4))
}

var unitCube = BoxMesh("cube", Box{Vec3{-1, -1, -1}, Vec3{1, 1, 1}}, nil)

func TestSinCosAgreesWithMath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(-1e6, 1e6).Draw(t, "angle")
		sin, cos := SinCos(angle)
		if math.Abs(sin-math.Sin(angle)) > 2e-15 || math.Abs(cos-math.Cos(angle)) > 2e-15 {
			t.Fatalf("got %v, %v; want %v, %v", sin, cos, math.Sin(angle), math.Cos(angle))
		}
	})
}

func TestFloorToIntSaturates(t *testing.T) {
	for x, want := range map[float64]int32{-0.001: -1, 2.9: 2, 1e300: 1 << 30, math.Inf(-1): -1 << 30, math.NaN(): 0} {
		if got := FloorToInt(x); got != want {
			t.Errorf("%v: got %d, want %d", x, got, want)
		}
	}
}

func TestInverseUndoes(t *testing.T) {
	s := draw.Stream(1)
	for range 200 {
		transform, p := randomTransform(&s), randomPoint(&s, 10)
		inverse, ok := transform.Inverse()
		if back := inverse.Point(transform.Point(p)); !ok || back.Sub(p).Length() > 1e-9 {
			t.Fatalf("%v came back as %v", p, back)
		}
	}
}

func TestBoxMeshFacesOutwardEvenInAMirror(t *testing.T) {
	for _, scale := range []Vec3{{1, 1, 1}, {-1, 1, 1}} {
		transform := Compose(Vec3{}, Quat{W: 1}, scale)
		for i := range unitCube.Triangles() {
			if face := transform.Triangle(unitCube.Surfaces[0].Triangle(i)); face.Normal().Dot(face.Center()) <= 0 {
				t.Errorf("scale %v: triangle %d faces inward", scale, i)
			}
		}
	}
}

func TestCastFindsWhatTryingEveryTriangleFinds(t *testing.T) {
	s := draw.Stream(2)
	placements := make([]Placement, 60)
	for i := range placements {
		placements[i] = Placement{unitCube, randomTransform(&s)}
	}
	placements[0].Transform = Compose(Vec3{}, Quat{W: 1}, Vec3{9, 9, 0})
	scene, hits := NewScene(placements), 0
	for range 500 {
		from, to := randomPoint(&s, 15), randomPoint(&s, 15)
		want := math.Inf(1)
		for _, p := range placements {
			for i := range p.Mesh.Triangles() {
				face := p.Transform.Triangle(p.Mesh.Surfaces[0].Triangle(i))
				if share, ok := face.intersect(from, to.Sub(from)); ok && share >= 0 && share <= 1 {
					want = min(want, share)
				}
			}
		}
		hit, ok := scene.Cast(from, to, nil)
		if ok != (want <= 1) || ok && math.Abs(hit.Share-want) > 1e-9 {
			t.Fatalf("%v to %v: got %v, %v; want share %v", from, to, hit, ok, want)
		}
		if ok {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays hit anything", hits)
	}
}

func TestAVicinityChangesNoAnswer(t *testing.T) {
	s := draw.Stream(3)
	placements := make([]Placement, 400)
	for i := range placements {
		placements[i] = Placement{unitCube, Translation(randomPoint(&s, 15))}
	}
	placements[1] = placements[0] // A tie.
	var vicinity Vicinity
	hits := 0
	for _, scene := range []*Scene{NewScene(placements), NewScene(nil), NewScene(placements[:9])} {
		at := placements[0].Transform.Origin
		for range 2000 {
			at = at.Scale(0.99).Add(randomPoint(&s, 1))
			to := at.Add(randomPoint(&s, 2))
			got, _ := vicinity.Cast(scene, at, to, nil)
			want, ok := scene.Cast(at, to, nil)
			if got != want {
				t.Fatalf("%v to %v: got %v, want %v", at, to, got, want)
			}
			if ok {
				hits++
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays hit anything", hits)
	}
}

func TestNoRaySlipsThroughAnEdge(t *testing.T) {
	scene := NewScene([]Placement{{unitCube, Translation(Vec3{})}})
	for _, p := range []Vec2{{0, 0}, {0.3, 0.3}, {1, 1}, {-1, 0}} {
		if hit, ok := scene.Cast(p.WithZ(5), p.WithZ(-5), nil); !ok || hit.Point.Z != 1 {
			t.Errorf("at %v: got %v, %v", p, hit, ok)
		}
	}
}

func TestVectorsAreJSONLists(t *testing.T) {
	data, _ := json.Marshal(Box{Max: Vec3{1, 2, 3}})
	if want := `{"min":[0,0,0],"max":[1,2,3]}`; string(data) != want {
		t.Errorf("got %s, want %s", data, want)
	}
	if err := json.Unmarshal([]byte("[1,2]"), new(Vec3)); err == nil {
		t.Error("two numbers were taken for a Vec3")
	}
}
