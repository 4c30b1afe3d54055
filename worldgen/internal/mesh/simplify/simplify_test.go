package simplify

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func init() { testenv.SeedProperties() }

type point = [3]float32

var red, blue = NewColor([4]float32{1, 0, 0, 1}), NewColor([4]float32{0, 0, 1, 1})

var unbounded = math.Inf(1)

func newMesh() *Mesh {
	far := geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	return &Mesh{Cell: geom.Box{Min: far.Scale(-1), Max: far}}
}

// add appends a convex polygon as unwelded triangles.
func (m *Mesh) add(color Color, polygon ...point) {
	for i := 2; i < len(polygon); i++ {
		first := uint32(len(m.Positions))
		m.Positions = append(m.Positions, polygon[0], polygon[i-1], polygon[i])
		look := Look{Color: color}
		m.Indices, m.Looks = append(m.Indices, first, first+1, first+2), append(m.Looks, look, look, look)
	}
}

func (m *Mesh) addGrid(side int, color Color, at func(x, y float32) point) *Mesh {
	for i := range side * side {
		x, y := float32(i%side), float32(i/side)
		m.add(color, at(x, y), at(x+1, y), at(x+1, y+1), at(x, y+1))
	}
	return m
}

func (m *Mesh) addBox(corner, size geom.Vec3) {
	s := &geom.BoxMesh("", geom.Box{Min: corner, Max: corner.Add(size)}, nil).Surfaces[0]
	for i := range 12 {
		t := s.Triangle(i)
		m.add(red, t[0].Narrow(), t[1].Narrow(), t[2].Narrow())
	}
}

func flat(x, y float32) point { return point{x, y, 0} }

func hills(x, y float32) point {
	sin, _ := geom.SinCos(float64(x) / 7)
	_, cos := geom.SinCos(float64(y) / 5)
	return point{x, y, float32(3 * sin * cos)}
}

func reduced(m *Mesh, target int) geom.Surface { return within(m, target, unbounded) }

func within(m *Mesh, target int, bound float64) geom.Surface {
	var s Simplifier
	s.Load(*m)
	s.Reduce(target, bound)
	return remains(&s)
}

func remains(s *Simplifier) geom.Surface {
	from := s.Surface()
	surface := geom.Surface{Positions: from.Positions, Indices: from.Indices}
	for _, look := range from.Looks {
		surface.Colors = append(surface.Colors, look.Color.Linear())
	}
	return surface
}

func area(s geom.Surface, accept func(triangle int) bool) (sum float64) {
	for i := range len(s.Indices) / 3 {
		if t := s.Triangle(i); accept == nil || accept(i) {
			sum += t.Area()
		}
	}
	return sum
}

// openEdges counts how many more times each edge runs one way than the other.
func openEdges(positions []point, indices []uint32) map[[2]point]int {
	edges := map[[2]point]int{}
	for i := range indices {
		from, to := positions[indices[i]], positions[indices[i-i%3+(i+1)%3]]
		edges[[2]point{from, to}]++
		edges[[2]point{to, from}]--
	}
	maps.DeleteFunc(edges, func(_ [2]point, count int) bool { return count <= 0 })
	return edges
}

func TestFlatGridKeepsItsOutline(t *testing.T) {
	m := newMesh().addGrid(20, red, flat)
	if s := reduced(m, 2); len(s.Indices) != 6 || area(s, nil) != 400 {
		t.Errorf("got %d triangles of area %v, want 2 of 400", len(s.Indices)/3, area(s, nil))
	}
}

func TestFloorInAPlaneIsLockedOnlyAtItsEdges(t *testing.T) {
	m := newMesh().addGrid(20, red, flat)
	m.Cell.Min.Z = 0
	s := reduced(m, 0)
	if len(s.Positions) > 84 || !maps.Equal(openEdges(s.Positions, s.Indices), openEdges(m.Positions, m.Indices)) {
		t.Errorf("got %d vertices, want the 80 of the outline and few more", len(s.Positions))
	}
}

func TestHillsStayClose(t *testing.T) {
	s := reduced(newMesh().addGrid(60, red, hills), 1800)
	for i := range len(s.Indices) / 3 {
		triangle := s.Triangle(i)
		center := triangle.Center().Narrow()
		if off := center[2] - hills(center[0], center[1])[2]; max(off, -off) > 0.15 || triangle.Normal().Z < 0 {
			t.Fatalf("triangle %v is %v off the ground, facing %v", triangle, off, triangle.Normal())
		}
	}
}

func TestColorsKeepToTheirSides(t *testing.T) {
	m := newMesh().addGrid(10, red, flat).addGrid(10, blue, func(x, y float32) point { return flat(x+10, y) })
	s := reduced(m, 4)
	for _, color := range []Color{red, blue} {
		got := area(s, func(i int) bool {
			return s.Colors[s.Indices[3*i]] == color.Linear() && s.Colors[s.Indices[3*i+1]] == color.Linear() && s.Colors[s.Indices[3*i+2]] == color.Linear()
		})
		if got != 100 {
			t.Errorf("%v covers %v, want 100", color, got)
		}
	}
}

func TestGradientFollowsTheVertices(t *testing.T) {
	m := newMesh().addGrid(10, red, flat)
	for i, p := range m.Positions {
		m.Looks[i].Color = NewColor([4]float32{p[0] / 10, p[1] / 10})
	}
	s := reduced(m, 8)
	for i, p := range s.Positions {
		if want := NewColor([4]float32{p[0] / 10, p[1] / 10}).Linear(); s.Colors[i] != want {
			t.Errorf("%v is %v, want %v", p, s.Colors[i], want)
		}
	}
}

func TestTJunctionsAreClosed(t *testing.T) {
	// Courses of bricks, each with its own length of brick, make a 12 by 4 wall.
	m := newMesh()
	for y, length := range []float32{3, 4, 12, 1} {
		for x := float32(0); x < 12; x += length {
			m.add(red, flat(x, float32(y)), flat(x+length, float32(y)), flat(x+length, float32(y+1)), flat(x, float32(y+1)))
		}
	}
	if s := reduced(m, 2); area(s, nil) != 48 || len(s.Indices) != 6 {
		t.Errorf("got %d triangles of area %v, want 2 of 48", len(s.Indices)/3, area(s, nil))
	}
}

func TestSmallBoxesGoBeforeALargeOne(t *testing.T) {
	m := newMesh()
	m.addBox(geom.Vec3{Z: 5}, geom.Vec3{X: 30, Y: 30, Z: 30})
	for i := range 2000 {
		m.addBox(geom.Vec3{X: float64(i % 50), Y: float64(i / 50)}, geom.Vec3{X: 0.3, Y: 0.3, Z: 0.3})
	}
	if s := reduced(m, 12); len(s.Indices) != 36 || area(s, nil) != 5400 {
		t.Errorf("got %d triangles of area %v, want the large box", len(s.Indices)/3, area(s, nil))
	}
}

func TestSlabKeepsItsFaces(t *testing.T) {
	m := newMesh()
	m.addBox(geom.Vec3{}, geom.Vec3{X: 10, Y: 10, Z: 0.01})
	if got := area(reduced(m, 4), nil); math.Abs(got-200) > 0.01 {
		t.Errorf("area is %v, want both faces, 200", got)
	}
}

func TestThinPoleOutlastsTheBumpsInTheGround(t *testing.T) {
	m := newMesh().addGrid(40, red, hills)
	m.addBox(geom.Vec3{X: 20, Y: 20, Z: 5}, geom.Vec3{X: 0.02, Y: 0.02, Z: 15})
	if s := reduced(m, 400); !slices.ContainsFunc(s.Positions, func(p point) bool { return p[2] == 20 }) {
		t.Error("the pole is gone")
	}
}

func TestPruneSparesLargeAndLockedComponents(t *testing.T) {
	m := newMesh()
	m.Cell.Min.X = 0
	for i, size := range []float32{1, 4, 2, 3} {
		x := 10 * float32(i)
		m.add(red, flat(x, 0), flat(x+size, 0), flat(x+size, 2))
	}
	var s Simplifier
	s.Load(*m)
	s.bound = infinity
	for _, step := range []struct{ target, area int }{{3, 1 + 4 + 3}, {0, 1 + 4}} {
		s.prune(step.target)
		if area(remains(&s), nil) != float64(step.area) {
			t.Errorf("pruned to %d: area is %v, want %d", step.target, area(remains(&s), nil), step.area)
		}
	}
}

func TestCellBordersStayClosed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side, seed := rapid.IntRange(2, 12).Draw(t, "side"), rapid.Uint64().Draw(t, "seed")
		m := newMesh().addGrid(side, red, func(x, y float32) point {
			return point{x, y, float32(draw.Unit(draw.Key(seed, uint64(x), uint64(y))))}
		})
		m.Cell.Min.X, m.Cell.Max.X = 0, float64(side)
		s := reduced(m, rapid.IntRange(0, 2*side*side).Draw(t, "target"))
		got := openEdges(s.Positions, s.Indices)
		for edge := range openEdges(m.Positions, m.Indices) {
			if edge[0][0] == edge[1][0] && got[edge] != 1 {
				t.Fatalf("border edge %v is gone", edge)
			}
		}
	})
}

// Triangles drawn between a few lattice points are duplicate, degenerate, non-manifold and full of T-junctions.
func TestAnySoupReachesItsTargetTheSameWayTwice(t *testing.T) {
	var reused Simplifier
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]float32{1, 1e-20, 1e30}).Draw(t, "scale")
		m := newMesh()
		for _, corners := range rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 47), 3, 3), 0, 200).Draw(t, "triangles") {
			at := func(i int) point { return point{scale * float32(i%4), scale * float32(i/4%4), scale * float32(i/16)} }
			m.add([]Color{red, blue}[corners[0]%2], at(corners[0]), at(corners[1]), at(corners[2]))
		}
		reused.Load(*m)
		before, target := reused.Triangles(), rapid.IntRange(20, 100).Draw(t, "target")
		reused.Reduce(target, unbounded)
		s := remains(&reused)
		if got := len(s.Indices) / 3; got != reused.Triangles() || got > target || (got == 0) != (before == 0) {
			t.Fatalf("went from %d triangles to %d, aiming for %d", before, got, target)
		}
		if !reflect.DeepEqual(s, reduced(m, target)) {
			t.Fatal("a used Simplifier and a new one disagree")
		}
	})
}

func TestNoVertexStraysPastTheBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, bound := rapid.Uint64().Draw(t, "seed"), rapid.Float64Range(0, 1).Draw(t, "bound")
		m := newMesh().addGrid(8, red, func(x, y float32) point { return point{x, y, float32(draw.Unit(draw.Key(seed, uint64(x), uint64(y))))} })
		var s Simplifier
		s.Load(*m)
		s.Reduce(0, bound)
		left := remains(&s)
		for _, p := range m.Positions {
			least := math.Inf(1)
			for i := range len(left.Indices) / 3 {
				least = min(least, distance(geom.Widen(p), left.Triangle(i)))
			}
			if least > s.Error()+1e-4 || s.Error() > bound+1e-6 {
				t.Fatalf("%v is %v away, and the error is said to be %v", p, least, s.Error())
			}
		}
	})
}

func distance(p geom.Vec3, t geom.Triangle) float64 {
	least, inside := math.Inf(1), true
	for i, from := range t {
		edge, way := t[(i+1)%3].Sub(from), p.Sub(from)
		least = min(least, way.Sub(edge.Scale(min(max(way.Dot(edge)/edge.Dot(edge), 0), 1))).Length())
		inside = inside && edge.Cross(way).Dot(t.Normal()) > 0
	}
	if inside {
		return math.Abs(p.Sub(t[0]).Dot(t.Normal()))
	}
	return least
}

func TestWhatIsHiddenOrTinyGoesAndARodStays(t *testing.T) {
	m := newMesh()
	m.addBox(geom.Vec3{}, geom.Vec3{X: 4, Y: 4, Z: 4})
	m.addBox(geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Vec3{X: 1, Y: 1, Z: 1})
	m.addBox(geom.Vec3{X: 6}, geom.Vec3{X: 0.03125, Y: 0.03125, Z: 0.03125})
	m.addBox(geom.Vec3{X: 8}, geom.Vec3{X: 0.0625, Y: 0.0625, Z: 8})
	for opaque, want := range map[bool]float64{true: 96 + 2.0078125, false: 96 + 6 + 2.0078125} {
		m.Opaque = opaque
		if area(within(m, 0, 0.1), nil) != want {
			t.Errorf("opaque %v: area is %v, want %v", opaque, area(within(m, 0, 0.1), nil), want)
		}
	}
}

func fan(blades int) *Mesh {
	m := newMesh()
	rim := func(i int) point {
		sin, cos := geom.SinCos(2 * math.Pi * float64(i%blades) / float64(blades))
		return point{float32(cos), float32(sin), 0}
	}
	for i := range blades {
		m.add(red, point{0, 0, 1}, rim(i), rim(i+1))
	}
	return m
}

func TestCrowdedVertex(t *testing.T) {
	if got, want := area(reduced(fan(50000), 100), nil), math.Pi*math.Sqrt2; math.Abs(got-want) > 0.01*want {
		t.Errorf("the cone's area is %v, want %v", got, want)
	}
}

func BenchmarkQuarter(b *testing.B) {
	for name, m := range map[string]*Mesh{"hills": newMesh().addGrid(300, red, hills), "fan": fan(50000)} {
		b.Run(name, func(b *testing.B) {
			var s Simplifier
			for b.Loop() {
				s.Load(*m)
				s.Reduce(len(m.Indices)/12, 0.05)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(len(m.Indices)/3), "ns/triangle")
		})
	}
}
