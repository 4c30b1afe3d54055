package floor_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/testkit/blocks"
)

// The order matters, as the first of two faces that are equally near a body is the one that it meets.
func TestGroupsHaveTheClustersFacesInOrderAndMissNoneNearABox(t *testing.T) {
	random := draw.Stream(1)
	within := func(reach float64) geom.Vec3 {
		return geom.Vec3{X: random.Between(-reach, reach), Y: random.Between(-reach, reach), Z: random.Between(-reach, reach)}
	}
	var shards geom.Surface
	for range 500 {
		at := within(5)
		for range 3 {
			shards.Indices = append(shards.Indices, uint32(len(shards.Positions)))
			shards.Positions = append(shards.Positions, at.Add(within(0.7)).Narrow())
		}
	}
	mirrored := geom.Compose(within(100), geom.Yaw(1), geom.Vec3{X: -1, Y: 2, Z: 1})
	world := blocks.World(geom.Placement{Mesh: &geom.Mesh{Surfaces: []geom.Surface{shards}}, Transform: mirrored})
	var ground floor.Ground
	ground.Reset(world, nil)
	everywhere := geom.Box{}.Grow(1000)

	var want, got []geom.Triangle
	ground.Clusters(everywhere, func(c geom.Cluster) {
		world.Floors.Scene.Triangles(c, func(t geom.Triangle) { want = append(want, t) })
	})
	library := floor.NewLibrary(&ground)
	marked, tried := 0, 0
	for _, group := range ground.AppendGroups(nil, &everywhere) {
		faces := library.Get(&ground, group)
		for i := range faces.Faces {
			got = append(got, faces.Faces[i].Triangle)
			corner := faces.Faces[i].Bounds.Max
			box := geom.Box{Min: corner, Max: corner}.Extend(corner.Add(within(1)))
			near := faces.Near(&box)
			for n := range faces.Faces {
				if near>>n&1 == 0 && faces.Faces[n].Near(&box) {
					t.Fatalf("face %d of %v is near %v", n, group, box)
				}
				marked += int(near >> n & 1)
				tried++
			}
		}
	}
	if len(got) != 500 || !slices.Equal(got, want) || marked > tried/4 {
		t.Errorf("got %d faces, in order: %v; %d of %d seemed near", len(got), slices.Equal(got, want), marked, tried)
	}
}

// Faces are of every size and shape, down to slivers, and far from the origin. Each segment only just reaches one.
func TestNoFaceWithinReachOfAnAxisIsRuledOut(t *testing.T) {
	random := draw.Stream(2)
	within := func(reach float64) geom.Vec3 {
		return geom.Vec3{X: random.Between(-reach, reach), Y: random.Between(-reach, reach), Z: random.Between(-reach, reach)}
	}
	marked, tried := 0, 0
	for _, size := range []float64{0.01, 1, 5, 300} {
		var shards geom.Surface
		for i := range 61 {
			a, way := within(3*size), within(size)
			third := [...]geom.Vec3{within(size), way.Scale(0.3), way.Add(within(size / 1000)), {Z: size}}[i%4]
			for _, corner := range [...]geom.Vec3{a, a.Add(way), a.Add(third)} {
				shards.Indices = append(shards.Indices, uint32(len(shards.Positions)))
				shards.Positions = append(shards.Positions, corner.Narrow())
			}
		}
		far := geom.Compose(within(100_000), geom.Yaw(1), geom.Vec3{X: 1, Y: 1, Z: 1})
		var ground floor.Ground
		ground.Reset(blocks.World(geom.Placement{Mesh: &geom.Mesh{Surfaces: []geom.Surface{shards}}, Transform: far}), nil)
		var faces floor.FaceGroup
		ground.Fill(&faces, geom.Group{})
		for i := range 5000 {
			n := i % len(faces.Faces)
			f := &faces.Faces[n]
			onEdge := f.Triangle[i%3].Lerp(f.Triangle[(i+1)%3], max(random.Between(-0.3, 1), 0))
			point := onEdge.Lerp(f.Triangle.Center(), max(random.Between(-1, 1), 0))
			reach := float64(0.35 * size)
			end := point.Add([...]geom.Vec3{f.Normal, f.Normal.Scale(-1), within(1).Unit(), {Z: 1}}[i%4].Scale(reach))
			below, above := max(random.Between(-size, size), 0), max(random.Between(-size, size), 0)
			near := faces.NearAxis(end.XY(), end.Z-below, end.Z+above, reach)
			if near>>n&1 == 0 || near>>len(faces.Faces) != 0 {
				t.Fatalf("at size %v, face %d is within reach of %v; got %b", size, n, end, near)
			}
			marked += bits.OnesCount64(near)
			tried += len(faces.Faces)
		}
	}
	if marked > tried/8 {
		t.Errorf("%d of %d seemed near", marked, tried)
	}
}
