package spiral_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/generate/spiral"
)

func init() { testenv.SeedProperties() }

func tower(t *testing.T, height float64, actors int) *worldgen.World {
	t.Helper()
	return lt.Open(t, "", worldgen.Options{SkipProxies: true}, fmt.Sprintf("level.spiral={height: %v, actors: %d, course: false}", height, actors), "partition.cell_height=10")
}

func TestAnyTowerHasItsActorsAndHeight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		height, actors := rapid.Float64Range(spiral.MinHeight, 600).Draw(t, "height"), rapid.IntRange(spiral.MinActors, 1500).Draw(t, "actors")
		nodes, err := spiral.Generate(height, actors)
		if err != nil || len(nodes) != actors {
			t.Fatalf("got %d nodes and error %v", len(nodes), err)
		}
		bounds, meshes, classes := geom.EmptyBox(), map[*geom.Mesh]bool{}, map[string]bool{}
		for _, n := range nodes {
			class, _, _ := strings.Cut(n.Name, "_")
			bounds, meshes[n.Mesh], classes[class] = bounds.Union(n.Mesh.Bounds(n.Transform)), true, true
		}
		if math.Abs(bounds.Min.Z) > 1e-9 || math.Abs(bounds.Max.Z-height) > 1e-4 || len(meshes) > 14 || len(classes) != 9 {
			t.Fatalf("got bounds %v, %d meshes and the classes %v", bounds, len(meshes), classes)
		}
		if !slices.IsSortedFunc(nodes, func(a, b gltf.Node) int { return strings.Compare(a.Name, b.Name) }) {
			t.Fatal("the nodes are not in the order of their names")
		}
	})
}

// canStand reports whether a point with some normal is on a floor, with room above it.
func canStand(w *worldgen.World, point, normal geom.Vec3) bool {
	_, covered := w.Floors.Scene.Cast(point.Add(lt.V(0, 0, 0.002)), point.Add(lt.V(0, 0, w.Body.Height)), nil)
	return floor.SlopeOf(&w.Body).Holds(normal.Z) && !covered
}

// ledgeFloors lists the triangles of the ledges on which a pawn can stand.
func ledgeFloors(w *worldgen.World) (floors []geom.Triangle) {
	for i, p := range w.Floors.Scene.Placements() {
		if !strings.HasPrefix(w.Level.Actors[w.Floors.Owners[i].Actor].Name, "Ledge_") {
			continue
		}
		for _, surface := range p.Mesh.Surfaces {
			for n := range len(surface.Indices) / 3 {
				if t := p.Transform.Triangle(surface.Triangle(n)); canStand(w, t.Center(), t.Normal()) {
					floors = append(floors, t)
				}
			}
		}
	}
	return floors
}

func TestTheRampIsWalkableFromBottomToTop(t *testing.T) {
	for _, actors := range []int{spiral.MinActors, 300, 3000} {
		w := tower(t, 240, actors)
		lt.Equal(t, "cells", len(w.Level.Cells), 24)
		for z := 2.01; z < 239.9; z += 0.05 {
			sin, cos := geom.SinCos(z / 15 * 2 * math.Pi)
			at := lt.V(14.5*cos, 14.5*sin, z)
			if hit, found := w.Floors.Scene.Cast(at.Add(lt.V(0, 0, 0.2)), at.Sub(lt.V(0, 0, 0.2)), nil); !found || !canStand(w, hit.Point, hit.Normal) {
				t.Fatalf("with %d actors there is no footing at %v", actors, at)
			}
		}
	}
}

func TestLedgesOfferShortAndLongFalls(t *testing.T) {
	w := tower(t, 240, 3000)
	var short, long int
	for _, top := range ledgeFloors(w) {
		edge := top[2].Add(top[2].Sub(top.Center()).Scale(0.1))
		if hit, found := w.Floors.Scene.Cast(edge, edge.XY().WithZ(-1), nil); found && edge.Z-hit.Point.Z > 100 {
			long++
		} else if found && edge.Z-hit.Point.Z > 10 {
			short++
		}
	}
	if short < 50 || long < 5 {
		t.Errorf("got %d short falls and %d long ones", short, long)
	}
}

func TestTags(t *testing.T) {
	w := tower(t, 240, 3000)
	lt.Equal(t, "warnings", lt.Warnings(w), nil)
	lt.Equal(t, "persistent actors", w.Level.Persistent.Actors, nil)
	var seen []string
	for _, a := range w.Level.Actors {
		if traits := a.Traits; traits.Policy != "" || len(traits.DataLayers) > 0 {
			seen = append(seen, fmt.Sprint(traits.Class, " ", traits.Policy, traits.Regions, traits.DataLayers))
		}
	}
	lt.Equal(t, "tags", slices.Compact(seen), []string{
		"Checkpoint checkpoint[lower] []", "Checkpoint checkpoint[middle] []", "Checkpoint checkpoint[upper] []",
		"Coin restore[lower] []", "Coin restore[middle] []", "Coin restore[upper] []",
		"Crate restore[lower] []", "Crate restore[middle] []", "Crate restore[upper] []", "Decor [] [moss]",
	})
}

func TestImpossibleTowers(t *testing.T) {
	_, err := spiral.Generate(math.NaN(), 100)
	lt.Refused(t, err, "level.spiral.height")
	_, err = spiral.Generate(100, spiral.MinActors-1)
	lt.Refused(t, err, "level.spiral.actors", "20")
}
