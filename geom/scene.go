package geom

import "sync"

// Placement is a mesh at a place.
type Placement struct {
	Mesh      *Mesh
	Transform Affine
}

// Hit is where a segment met a triangle.
type Hit struct {
	Placement int     // Index into what the scene was made from.
	Share     float64 // How far along the segment, in [0, 1].
	Point     Vec3
	Normal    Vec3 // Unit normal of the triangle's front, whichever face was hit.
}

// Scene casts segments against placed meshes. A mesh placed a million times is
// indexed once, when a segment first comes near it. It is safe for concurrent use.
type Scene struct {
	placements []Placement
	indexes    []*meshIndex
	tree       bvh
}

type meshIndex struct {
	bounds    Box
	once      sync.Once
	triangles []Triangle
	tree      bvh
}

// NewScene indexes placements, and keeps the slice.
func NewScene(placements []Placement) *Scene {
	s := &Scene{placements: placements, indexes: make([]*meshIndex, len(placements))}
	shared := map[*Mesh]*meshIndex{}
	boxes := make([]Box, len(placements))
	for i := range placements {
		p := &placements[i]
		index := shared[p.Mesh]
		if index == nil {
			index = &meshIndex{bounds: p.Mesh.Bounds(Translation(Vec3{}))}
			shared[p.Mesh] = index
		}
		s.indexes[i], boxes[i] = index, p.Transform.Box(index.bounds)
	}
	s.tree = newBVH(boxes)
	return s
}

// Placements returns what the scene was made from.
func (s *Scene) Placements() []Placement { return s.placements }

// Cast returns the first triangle on the way from one point to another, among
// the placements that accept takes; nil takes all. Of two equally near, the
// earlier placement wins.
func (s *Scene) Cast(from, to Vec3, accept func(placement int) bool) (Hit, bool) {
	direction := to.Sub(from)
	best := Hit{Placement: len(s.placements), Share: 1}
	var triangle *Triangle
	s.tree.along(from, direction, 1, func(item int32) float64 {
		i := int(item)
		if accept == nil || accept(i) {
			share, found := s.castOne(i, from, direction, best.Share)
			if found != nil && (share < best.Share || i < best.Placement) {
				best.Placement, best.Share, triangle = i, share, found
			}
		}
		return best.Share
	})
	if triangle == nil {
		return Hit{}, false
	}
	placed := s.placements[best.Placement].Transform.Triangle(*triangle)
	best.Point, best.Normal = from.Add(direction.Scale(best.Share)), placed.Normal()
	return best, true
}

// castOne returns the nearest triangle of one placement within reach, or nil.
func (s *Scene) castOne(i int, from, direction Vec3, reach float64) (float64, *Triangle) {
	placement, index := &s.placements[i], s.indexes[i]
	index.once.Do(func() { index.build(placement.Mesh) })
	var nearest *Triangle
	inverse, ok := placement.Transform.Inverse()
	if !ok {
		// A mesh scaled flat has no space of its own to cast in, but may still be a floor.
		for t := range index.triangles {
			placed := placement.Transform.Triangle(index.triangles[t])
			if share, hit := placed.intersect(from, direction); hit && share >= 0 && share <= reach {
				reach, nearest = share, &index.triangles[t]
			}
		}
		return reach, nearest
	}
	from, direction = inverse.Direction(from.Sub(placement.Transform.Origin)), inverse.Direction(direction)
	index.tree.along(from, direction, reach, func(t int32) float64 {
		if share, hit := index.triangles[t].intersect(from, direction); hit && share >= 0 && share <= reach {
			reach, nearest = share, &index.triangles[t]
		}
		return reach
	})
	return reach, nearest
}

func (m *meshIndex) build(mesh *Mesh) {
	m.triangles = make([]Triangle, 0, mesh.Triangles())
	boxes := make([]Box, 0, cap(m.triangles))
	for i := range mesh.Surfaces {
		surface := &mesh.Surfaces[i]
		for t := range len(surface.Indices) / 3 {
			triangle := surface.Triangle(t)
			m.triangles, boxes = append(m.triangles, triangle), append(boxes, triangle.Bounds())
		}
	}
	m.tree = newBVH(boxes)
}
