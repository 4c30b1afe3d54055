package boundary

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// PropCollider is a part of a solid prop's collision, round its pivot.
type PropCollider struct {
	Convex   bool      `json:"convex"`   // It is the hull of its vertices.
	Vertices []float32 `json:"vertices"` // X, Y and Z of each.
	Indices  []uint32  `json:"indices"`  // Three for each triangle.
}

// solidProps takes an area as X0,Y0,X1,Y1.
func (s *Session) solidProps(area string) ([]components.SolidProp, error) {
	var corners [4]float64
	words := strings.Split(area, ",")
	for i := range corners {
		var err error
		if len(words) == len(corners) {
			corners[i], err = strconv.ParseFloat(strings.TrimSpace(words[i]), 64)
		}
		if err != nil || len(words) != len(corners) {
			return nil, fmt.Errorf("%q is no area; give X0,Y0,X1,Y1 in metres", area)
		}
	}
	low, high := geom.Vec2{X: corners[0], Y: corners[1]}, geom.Vec2{X: corners[2], Y: corners[3]}
	return s.Kernel().SolidProps(hexa.Rect{Min: low, Max: high})
}

func (s *Session) propColliders(mesh string) ([]PropCollider, error) {
	colliders, err := s.Kernel().PropColliders(mesh)
	flat := make([]PropCollider, len(colliders))
	for i, collider := range colliders {
		to := &flat[i]
		to.Convex = collider.Shape.Kind != geom.ShapeMesh
		for _, surface := range collider.Mesh.Surfaces {
			for _, index := range surface.Indices {
				to.Indices = append(to.Indices, uint32(len(to.Vertices)/3)+index)
			}
			for _, position := range surface.Positions {
				to.Vertices = append(to.Vertices, position[:]...)
			}
		}
	}
	return flat, err
}
