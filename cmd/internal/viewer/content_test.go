package viewer

import (
	"math"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

func TestActorsThatShareAMeshAreOneGroup(t *testing.T) {
	far := geom.Vec3{X: 9e6}
	parts := []components.Part{{Actor: 0}} // A light.
	for i := range int32(1000) {
		parts = append(parts, components.Part{Actor: i + 1, Placement: geom.Placement{
			Mesh: spawnedMesh, Transform: geom.Translation(far.Add(geom.Vec3{X: float64(i) / 1024})),
		}})
	}
	parts[7].Transform.X.X = -1
	var b blob
	c := new(worldView).content(&b, parts)
	if len(c.Groups) != 2 || c.Groups[0].Mirrored || !c.Groups[1].Mirrored ||
		!slices.Equal(array[int32](t, b, c.Groups[1].Actors), []int32{7}) {
		t.Fatalf("got %+v, want one plain group and the mirrored actor", c.Groups)
	}
	transforms := array[[4][3]float32](t, b, c.Groups[0].Transforms)
	if got := c.Origin.X + float64(transforms[1][3][0]); len(transforms) != 999 || got != far.X+1.0/1024 {
		t.Errorf("got %d transforms, the second at %v", len(transforms), got)
	}
}

// slope rises to the east, and ends at y = 50.
type slope struct{}

func (slope) Heights(xs, ys, out []float64) {
	for i := range out {
		out[i] = xs[i] / 2
		if ys[i] > 50 {
			out[i] = math.NaN()
		}
	}
}

func TestTerrainLiesOnTheGroundAndLeavesOutVoids(t *testing.T) {
	middle := geom.Vec2{X: 32, Y: 16}
	surface := &(&terrain{ground: slope{}}).mesh(middle, 2).Surfaces[0]
	if len(surface.Indices) == 0 {
		t.Fatal("no triangles")
	}
	up := geom.Vec3{X: -1, Z: 2}.Unit()
	for _, i := range surface.Indices {
		p := geom.Widen(surface.Positions[i]).Add(middle.WithZ(terrainDrop))
		if p.Y > 50 || !(math.Abs(p.Z-p.X/2) < 1e-3) || geom.Widen(surface.Normals[i]).Dot(up) < 0.999 {
			t.Fatalf("a vertex is at %v, facing %v", p, surface.Normals[i])
		}
	}
}
