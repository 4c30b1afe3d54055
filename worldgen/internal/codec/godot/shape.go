package godot

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// ShapeID names one of the embedded colliders of a prop.
func ShapeID(prop, collider int) string { return fmt.Sprintf("Shape_%d_%d", prop, collider) }

func (w *writer) shape(id string, collider *geom.Collider) {
	surface := &collider.Mesh.Surfaces[0]
	var numbers []float64
	add := func(index uint32) {
		p := yUp(surface.Positions[index])
		numbers = append(numbers, p.X, p.Y, p.Z)
	}
	if collider.Shape.Kind == geom.ShapeHull {
		for _, index := range slices.Compact(slices.Sorted(slices.Values(surface.Indices))) {
			add(index)
		}
		w.open("ConvexPolygonShape3D", id)
		w.printf("points = PackedVector3Array(%s)\n", Numbers(numbers...))
		return
	}
	// Only a face's front collides, and Godot winds that clockwise.
	for corners := range slices.Chunk(surface.Indices, 3) {
		add(corners[0])
		add(corners[2])
		add(corners[1])
	}
	w.open("ConcavePolygonShape3D", id)
	w.printf("data = PackedVector3Array(%s)\n", Numbers(numbers...))
}
