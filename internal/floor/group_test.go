package floor_test

import (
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
