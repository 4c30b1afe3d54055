package level

import (
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
)

// shape is what the copies of a mesh need worked out only once.
type shape struct {
	mesh              *geom.Mesh
	triangles, copies int
	hash              func() uint64
	corners           func() []geom.Vec3
}

type shapes map[*geom.Mesh]*shape

// use counts more copies of a mesh. One with no triangles has no shape.
func (all shapes) use(mesh *geom.Mesh, copies int) *shape {
	s := all[mesh]
	if s == nil {
		s = &shape{
			mesh: mesh, triangles: mesh.Triangles(),
			hash:    sync.OnceValue(func() uint64 { return digest.Shape(mesh) }),
			corners: sync.OnceValue(func() []geom.Vec3 { return distinctCorners(mesh) }),
		}
		all[mesh] = s
	}
	if s.triangles == 0 {
		return nil
	}
	s.copies += copies
	return s
}

func distinctCorners(mesh *geom.Mesh) []geom.Vec3 {
	var corners []geom.Vec3
	seen := map[[3]float32]bool{}
	for i := range mesh.Surfaces {
		surface := &mesh.Surfaces[i]
		for _, index := range surface.Indices {
			if p := surface.Positions[index]; !seen[p] {
				seen[p] = true
				corners = append(corners, geom.Widen(p))
			}
		}
	}
	return corners
}

// bounds returns the tight box round a copy.
func (s *shape) bounds(transform *geom.Affine) geom.Box {
	const worthWelding = 8
	if s.copies < worthWelding {
		return s.mesh.Bounds(*transform)
	}
	box := geom.EmptyBox()
	for _, corner := range s.corners() {
		p := transform.Point(corner)
		stretch(&box.Min.X, &box.Max.X, p.X)
		stretch(&box.Min.Y, &box.Max.Y, p.Y)
		stretch(&box.Min.Z, &box.Max.Z, p.Z)
	}
	return box
}

func stretch(low, high *float64, x float64) {
	if x < *low {
		*low = x
	}
	if x > *high {
		*high = x
	}
}
