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
	boxes      []Box
	tree       bvh
}

type meshIndex struct {
	bounds Box
	once   sync.Once
	// triangles are in the order of the tree's leaves, so that neighbours share the processor's cache lines.
	triangles []meshTriangle
	tree      bvh
	groups    groupTree
}

// meshTriangle is a triangle as narrow as its mesh has it.
type meshTriangle [3][3]float32

func (t *meshTriangle) widen(into *Triangle) {
	into[0], into[1], into[2] = Widen(t[0]), Widen(t[1]), Widen(t[2])
}

// NewScene indexes placements, and keeps the slice.
func NewScene(placements []Placement) *Scene { return newScene(placements, map[*Mesh]*meshIndex{}) }

// Rearranged is NewScene that shares the index of each mesh that s has too.
func (s *Scene) Rearranged(placements []Placement) *Scene {
	shared := map[*Mesh]*meshIndex{}
	for i, index := range s.indexes {
		shared[s.placements[i].Mesh] = index
	}
	return newScene(placements, shared)
}

func newScene(placements []Placement, shared map[*Mesh]*meshIndex) *Scene {
	s := &Scene{placements: placements, indexes: make([]*meshIndex, len(placements))}
	s.boxes = make([]Box, len(placements))
	for i := range placements {
		p := &placements[i]
		index := shared[p.Mesh]
		if index == nil {
			index = &meshIndex{bounds: p.Mesh.Bounds(Translation(Vec3{}))}
			shared[p.Mesh] = index
		}
		s.indexes[i], s.boxes[i] = index, p.Transform.Box(index.bounds)
	}
	s.tree = newBVH(s.boxes)
	for i, box := range s.boxes {
		if !box.Empty() {
			s.boxes[i] = padded(box)
		}
	}
	return s
}

// Placements returns what the scene was made from.
func (s *Scene) Placements() []Placement { return s.placements }

// Box returns a box round a placement. Do not change it.
func (s *Scene) Box(placement int) *Box { return &s.boxes[placement] }

// Cast returns the first triangle on the way from one point to another, among
// the placements that accept takes; nil takes all. Of two equally near, the
// earlier placement wins.
func (s *Scene) Cast(from, to Vec3, accept func(placement int) bool) (Hit, bool) {
	return s.cast([]int32{0}, from, to, accept)
}

// cast looks only under some nodes of the tree.
func (s *Scene) cast(tops []int32, from, to Vec3, accept func(placement int) bool) (Hit, bool) {
	var way segment
	way.set(from, to.Sub(from), 1)
	best := len(s.placements)
	var nearest *meshTriangle
	visit := func(item int32) {
		if i := int(item); way.meets(&s.boxes[i]) && (accept == nil || accept(i)) {
			if share, found := s.castOne(i, &way); found != nil && (share < way.reach || i < best) {
				best, nearest = i, found
				way.shorten(share)
			}
		}
	}
	for _, top := range tops {
		s.tree.along(top, &way, visit)
	}
	if nearest == nil {
		return Hit{}, false
	}
	var triangle Triangle
	nearest.widen(&triangle)
	placed := s.placements[best].Transform.Triangle(triangle)
	return Hit{best, way.reach, from.Add(way.direction.Scale(way.reach)), placed.Normal()}, true
}

// castOne returns the nearest triangle of one placement on a segment, or nil.
func (s *Scene) castOne(i int, way *segment) (share float64, nearest *meshTriangle) {
	placement, index := &s.placements[i], s.indexOf(int32(i))
	inverse, ok := placement.Transform.Inverse()
	if !ok {
		return castFlat(placement, *way)
	}
	var local segment
	var triangle Triangle
	local.set(inverse.Direction(way.origin.Sub(placement.Transform.Origin)), inverse.Direction(way.direction), way.reach)
	index.tree.along(0, &local, func(t int32) {
		index.triangles[t].widen(&triangle)
		if local.hit(&triangle) {
			nearest = &index.triangles[t]
		}
	})
	return local.reach, nearest
}

// castFlat is castOne for a mesh that is scaled flat. That has no space of its own to cast in, but may still be a floor.
func castFlat(placement *Placement, way segment) (share float64, nearest *meshTriangle) {
	for i := range placement.Mesh.Surfaces {
		surface := &placement.Mesh.Surfaces[i]
		for t := range len(surface.Indices) / 3 {
			triangle := surface.Triangle(t)
			placed := placement.Transform.Triangle(triangle)
			if way.hit(&placed) {
				nearest = new(narrowed(&triangle))
			}
		}
	}
	return way.reach, nearest
}

func narrowed(t *Triangle) meshTriangle {
	return meshTriangle{t[0].Narrow(), t[1].Narrow(), t[2].Narrow()}
}

// indexOf returns the index of a placement's mesh, which it builds when first asked.
func (s *Scene) indexOf(i int32) *meshIndex {
	index := s.indexes[i]
	index.once.Do(func() { index.build(s.placements[i].Mesh) })
	return index
}

func (m *meshIndex) build(mesh *Mesh) {
	triangles := make([]meshTriangle, 0, mesh.Triangles())
	boxes := make([]Box, 0, cap(triangles))
	for i := range mesh.Surfaces {
		surface := &mesh.Surfaces[i]
		for t := range len(surface.Indices) / 3 {
			triangle := surface.Triangle(t)
			triangles = append(triangles, narrowed(&triangle))
			boxes = append(boxes, triangle.Bounds())
		}
	}
	m.tree = newBVH(boxes)
	m.triangles = make([]meshTriangle, len(m.tree.items))
	for n, item := range m.tree.items {
		m.triangles[n] = triangles[item]
		m.tree.items[n] = int32(n)
	}
	m.groups = newGroupTree(&m.tree)
}
