package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Collider is the shape that a physics extension gives a node, in that node's own space.
type Collider struct {
	Shape  geom.Shape
	Turn   geom.Affine      // From the axes of a box, sphere, capsule or cylinder to the node's.
	Meshes []geom.Placement // Of a mesh or a hull: one or more, each with triangles.

	trigger bool
	unread  string // If it is whole but of no use to us: which shape it is, and why.
}

// geometry is an element of nodes, of meshes, or of an extension's list of shapes.
type geometry struct {
	from  string
	index int
	hull  bool
}

var inPlace = geom.Translation(geom.Vec3{})

// readShapes keeps the lists of shapes among the file's extensions.
func (f *file) readShapes(s *scanner, name string) {
	s.object(func(key []byte) {
		if string(key) == "shapes" || string(key) == "colliders" {
			if f.shapes == nil {
				f.shapes = map[string][]json.RawMessage{}
			}
			f.shapes[name] = list(s, readRaw)
		}
	})
}

func (m *marker) collider(g geometry) (*Collider, error) {
	switch g.from {
	case "meshes":
		mesh, err := m.lateMesh(g.index, nil)
		if err != nil {
			return nil, err
		}
		return meshCollider(g, []geom.Placement{{Mesh: mesh, Transform: inPlace}})
	case "nodes":
		parts, err := m.meshesUnder(g.index)
		if err != nil {
			return nil, err
		}
		return meshCollider(g, parts)
	}
	name := g.from + ".shapes"
	if g.from == omiColliders {
		name = g.from + ".colliders"
	}
	text, err := at(m.shapes[g.from], name, g.index)
	if err != nil {
		return nil, err
	}
	c, err := m.shape(*text, g.from)
	if err != nil {
		return nil, inside(name, g.index, err)
	}
	if c.unread != "" {
		c.unread = fmt.Sprintf("%s[%d] %s", name, g.index, c.unread)
	}
	return c, nil
}

func meshCollider(g geometry, parts []geom.Placement) (*Collider, error) {
	c := &Collider{Shape: geom.Shape{Kind: geom.ShapeMesh}}
	if g.hull {
		c.Shape.Kind = geom.ShapeHull
	}
	for _, part := range parts {
		if part.Mesh.Triangles() > 0 {
			c.Meshes = append(c.Meshes, part)
		}
	}
	if len(c.Meshes) == 0 {
		return nil, broken("%s[%d] has no triangles to collide with", g.from, g.index)
	}
	return c, nil
}

// lateMesh decodes a mesh that the scene may not draw.
func (r *reader) lateMesh(index int, weights []float64) (*geom.Mesh, error) {
	if _, err := r.weighMesh(index); err != nil {
		return nil, err
	}
	if err := r.budget.check(); err != nil {
		return nil, err
	}
	return r.morphed(index, weights)
}

// meshesUnder returns those of a node and its descendants, in that node's space. It need not be in the scene.
func (m *marker) meshesUnder(root int) (parts []geom.Placement, err error) {
	if _, err := at(m.nodes, "nodes", root); err != nil {
		return nil, err
	}
	type placed struct {
		index     int
		transform geom.Affine
	}
	for queue := []placed{{root, inPlace}}; len(queue) > 0; queue = queue[1:] {
		n, transform := &m.nodes[queue[0].index], queue[0].transform
		m.pieces++
		if m.pieces > MaxNodes {
			return nil, overLimit("with it, the scene", MaxNodes, "meshes in colliders")
		}
		if !inRange(&transform) {
			return nil, broken("%s: %s", m.place(queue[0].index), outOfRange)
		}
		if n.mesh != none {
			mesh, err := m.lateMesh(n.mesh, n.weights)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", m.place(queue[0].index), err)
			}
			parts = append(parts, geom.Placement{Mesh: mesh, Transform: transform})
		}
		for _, child := range n.children {
			queue = append(queue, placed{child, transform.Mul(m.ours(&m.nodes[child].local))})
		}
	}
	return parts, nil
}

// sizes are the properties of a shape of any type.
type sizes struct {
	Size         []float64 `json:"size"`
	SizeX        *float64  `json:"sizeX"`
	SizeZ        *float64  `json:"sizeZ"`
	Radius       *float64  `json:"radius"`
	RadiusBottom *float64  `json:"radiusBottom"`
	RadiusTop    *float64  `json:"radiusTop"`
	Height       *float64  `json:"height"`
	Mesh         *int      `json:"mesh"`
	IsTrigger    bool      `json:"isTrigger"`

	withCaps bool // The height of a capsule takes in its caps.
}

var shapeTypes = []string{"box", "sphere", "capsule", "cylinder", "plane", "convex", "hull", "trimesh"}

// shape reads an element of the list of shapes that an extension has.
func (m *marker) shape(text json.RawMessage, extension string) (*Collider, error) {
	fields, err := unmarshal[map[string]json.RawMessage](text)
	if err != nil {
		return nil, err
	}
	kind, err := unmarshal[string](fields["type"])
	if err != nil {
		return nil, broken("it has no type, such as box or trimesh")
	}
	if !slices.Contains(shapeTypes, kind) {
		return unknownShape(kind, fields), nil
	}
	nested := fields[kind] != nil // OMI's first form has the sizes beside the type.
	if nested {
		text = fields[kind]
	}
	s, err := unmarshal[sizes](text)
	switch {
	case err != nil:
		return nil, err
	case s.IsTrigger:
		return &Collider{trigger: true}, nil
	case kind == "convex", kind == "hull", kind == "trimesh":
		return m.collider(geometry{"meshes", *cmp.Or(s.Mesh, new(none)), kind != "trimesh"})
	case kind == "plane" && (s.SizeX == nil || s.SizeZ == nil):
		return &Collider{unread: "is a plane without end; give it a sizeX and a sizeZ"}, nil
	}
	khronos := extension == khronosShapes
	// OMI measured a capsule from end to end until it gave it two radii. Godot still does.
	oneRadius := s.RadiusBottom == nil && s.RadiusTop == nil
	s.withCaps = !khronos && (s.Radius != nil || oneRadius && (extension == omiColliders || !nested))
	c := &Collider{Turn: inPlace}
	if m.options.ZUp {
		c.Turn.Y, c.Turn.Z = geom.Vec3{Z: -1}, geom.Vec3{Y: 1} // A shape stands along the file's Y.
	}
	c.Shape, err = s.primitive(kind, khronos)
	return c, err
}

// unknownShape is for a type that a later specification or an engine has added.
func unknownShape(kind string, fields map[string]json.RawMessage) *Collider {
	const fix = "; export it as a trimesh"
	switch {
	case string(fields["isTrigger"]) == "true":
		return &Collider{trigger: true}
	case kind == "":
		return &Collider{unread: "has an empty type, as Godot writes for a height map" + fix}
	}
	return &Collider{unread: fmt.Sprintf("is a %.40q, which Staffa does not know", kind) + fix}
}

// largestSize keeps a shape's corners within a float32.
const largestSize = 1e30

func fits(size float64) bool { return size >= 0 && size <= largestSize }

// primitive applies each specification's defaults. A size of 0 is let pass while the shape still has an area.
func (s *sizes) primitive(kind string, khronos bool) (geom.Shape, error) {
	shape := geom.Shape{Kind: geom.ShapeKind(kind)}
	switch kind {
	case "plane":
		shape.Kind, s.Size = geom.ShapeBox, []float64{*s.SizeX, 0, *s.SizeZ}
		fallthrough
	case "box":
		if s.Size == nil {
			s.Size = []float64{1, 1, 1}
		}
		if v := s.Size; len(v) != 3 || !fits(v[0]) || !fits(v[1]) || !fits(v[2]) || max(v[0]*v[1], v[1]*v[2], v[2]*v[0]) == 0 {
			return shape, broken("the size of a %s must be three numbers above 0, and is %.6g", kind, v[:min(len(v), 4)])
		}
		shape.Size = geom.Vec3{X: s.Size[0], Y: s.Size[2], Z: s.Size[1]}
	case "sphere":
		shape.Radius = *cmp.Or(s.Radius, new(0.5))
		if !fits(shape.Radius) || shape.Radius == 0 {
			return shape, broken("the radius of a sphere must be above 0, and is %g", shape.Radius)
		}
	default:
		return s.upright(shape.Kind, khronos)
	}
	return shape, nil
}

func (s *sizes) upright(kind geom.ShapeKind, khronos bool) (geom.Shape, error) {
	withCaps := kind == geom.ShapeCapsule && s.withCaps
	radius, height := 0.5, 2.0
	if khronos {
		radius, height = 0.25, 0.5
	} else if kind == geom.ShapeCapsule && !withCaps {
		height = 1
	}
	shape := geom.Shape{
		Kind: kind, Height: *cmp.Or(s.Height, &height), Radius: *cmp.Or(s.RadiusBottom, s.Radius, &radius), TopRadius: *cmp.Or(s.RadiusTop, s.Radius, &radius),
	}
	if !fits(shape.Height) || !fits(shape.Radius) || !fits(shape.TopRadius) || shape.Radius+shape.TopRadius == 0 {
		return shape, broken("a %s needs a height and a radius above 0, and has a height of %g and radii of %g and %g", kind, shape.Height, shape.Radius, shape.TopRadius)
	}
	if withCaps {
		shape.Height = max(0, shape.Height-shape.Radius-shape.TopRadius)
	}
	return shape, nil
}
