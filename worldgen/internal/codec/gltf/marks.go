package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Marks are what a node's extensions say of it, besides its light, its instances and its visibility.
type Marks struct {
	Collider                   *Collider // Nodes with the same shape share one.
	Motion                     Motion
	Trigger, Audio, Navigation bool
}

// Motion says what moves the physics body that a node is.
type Motion uint8

// The motions.
const (
	NoBody Motion = iota
	Still
	Kinematic // The game moves it.
	Simulated
)

const (
	visibilityExtension = "KHR_node_visibility"
	khronosBody         = "KHR_physics_rigid_bodies"
	khronosShapes       = "KHR_implicit_shapes"
	omiBody             = "OMI_physics_body"
	omiShapes           = "OMI_physics_shape"
	omiColliders        = "OMI_collider" // What OMI_physics_shape was first called.
	hubsComponents      = "MOZ_hubs_components"
)

var audioExtensions = []string{"KHR_audio", "KHR_audio_emitter", "OMI_audio_emitter", "MSFT_audio_emitter"}

// extension is one that is parsed only if the scene uses it.
type extension struct {
	name string
	text json.RawMessage
}

func isMark(name string) bool {
	return slices.Contains([]string{khronosBody, omiBody, omiShapes, omiColliders, hubsComponents}, name) || slices.Contains(audioExtensions, name)
}

// unmarshal words what is wrong in the file's own terms.
func unmarshal[T any](text json.RawMessage) (value T, err error) {
	err = json.Unmarshal(text, &value)
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		err = broken("%s cannot be this %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return value, err
}

// mark gives the nodes their marks.
func (r *reader) mark() error {
	m := marker{reader: r, colliders: map[geometry]*Collider{}}
	for i := range r.out.Nodes {
		out := &r.out.Nodes[i]
		for _, e := range r.nodes[out.Index].marks {
			if out.Marks == nil {
				out.Marks = &Marks{}
			}
			if err := m.apply(out, e); err != nil {
				return fmt.Errorf("%s: %s: %w", r.place(out.Index), e.name, err)
			}
		}
		// In OMI's first form, the shapes of a trigger are its children.
		if out.Marks != nil && out.Parent >= 0 && m.areas[&r.out.Nodes[out.Parent]] || m.areas[out] {
			out.Marks.Collider, out.Marks.Trigger = nil, true
		}
	}
	r.dropUnreadColliders()
	return nil
}

// dropUnreadColliders takes them from their nodes, with one warning for each shape.
func (r *reader) dropUnreadColliders() {
	var shapes []*Collider
	users := map[*Collider][]int{}
	for i := range r.out.Nodes {
		marks := r.out.Nodes[i].Marks
		if marks == nil || marks.Collider == nil || marks.Collider.unread == "" {
			continue
		}
		shape := marks.Collider
		if users[shape] == nil {
			shapes = append(shapes, shape)
		}
		users[shape] = append(users[shape], r.out.Nodes[i].Index)
		marks.Collider = nil
	}
	for _, shape := range shapes {
		nodes := r.place(users[shape][0])
		if more := len(users[shape]) - 1; more > 0 {
			nodes += fmt.Sprintf(" and %d more", more)
		}
		const message = "the world lacks the collider of %s, so it is no floor or wall and no soak tests it: %s"
		r.warn(UnreadShape, message, nodes, shape.unread)
	}
}

// marker makes each distinct collider once, and counts their copies against the limits.
type marker struct {
	*reader
	colliders         map[geometry]*Collider
	areas             map[*Node]bool
	pieces, triangles int64
}

func (m *marker) apply(out *Node, e extension) error {
	switch e.name {
	case khronosBody:
		return m.applyKhronos(out, e.text)
	case omiBody:
		return m.applyOMI(out, e.text)
	case omiShapes, omiColliders:
		named, err := unmarshal[struct {
			Shape    *int `json:"shape"`
			Collider *int `json:"collider"`
		}](e.text)
		if named.Shape == nil {
			named.Shape = named.Collider
		}
		if err != nil || named.Shape == nil {
			return err
		}
		return m.collide(out, geometry{from: e.name, index: *named.Shape})
	case hubsComponents:
		components := parseTree(e.text)
		out.Marks.Navigation, out.Marks.Audio = components["nav-mesh"] != nil, out.Marks.Audio || components["audio"] != nil
	default:
		out.Marks.Audio = true
	}
	return nil
}

func (m *marker) applyKhronos(out *Node, text json.RawMessage) error {
	body, err := unmarshal[struct {
		Motion *struct {
			IsKinematic bool `json:"isKinematic"`
		} `json:"motion"`
		Collider *struct {
			Shape    *int `json:"shape"` // Early drafts had no geometry.
			Geometry struct {
				Shape      *int `json:"shape"`
				Node       *int `json:"node"`
				Mesh       *int `json:"mesh"`
				ConvexHull bool `json:"convexHull"`
			} `json:"geometry"`
		} `json:"collider"`
		Trigger *struct{} `json:"trigger"`
	}](text)
	out.Marks.Trigger = body.Trigger != nil
	if body.Motion != nil {
		out.Marks.Motion = Simulated
		if body.Motion.IsKinematic {
			out.Marks.Motion = Kinematic
		}
	}
	if err != nil || body.Collider == nil {
		return err
	}
	switch g := body.Collider.Geometry; {
	case g.Shape != nil:
		return m.collide(out, geometry{from: khronosShapes, index: *g.Shape})
	case g.Mesh != nil:
		return m.collide(out, geometry{"meshes", *g.Mesh, g.ConvexHull})
	case g.Node != nil:
		return m.collide(out, geometry{"nodes", *g.Node, g.ConvexHull})
	case body.Collider.Shape != nil:
		return m.collide(out, geometry{from: khronosShapes, index: *body.Collider.Shape})
	}
	return broken("its collider has no geometry with a shape, a mesh or a node")
}

var omiMotions = map[string]Motion{
	"static": Still, "kinematic": Kinematic, "character": Kinematic, "dynamic": Simulated, "rigid": Simulated, "vehicle": Simulated,
}

func (m *marker) applyOMI(out *Node, text json.RawMessage) error {
	body, err := unmarshal[struct {
		Type   string `json:"type"` // The first form had no motion.
		Motion *struct {
			Type string `json:"type"`
		} `json:"motion"`
		Collider *struct {
			Shape *int `json:"shape"`
		} `json:"collider"`
		Trigger *struct{} `json:"trigger"`
	}](text)
	if err != nil {
		return err
	}
	if body.Motion != nil {
		body.Type = body.Motion.Type
	}
	out.Marks.Motion, out.Marks.Trigger = omiMotions[body.Type], out.Marks.Trigger || body.Trigger != nil
	switch {
	case body.Type == "trigger":
		if m.areas == nil {
			m.areas = map[*Node]bool{}
		}
		m.areas[out] = true
	case out.Marks.Motion == NoBody && body.Type != "":
		return broken("its motion is %.40q, and must be static, kinematic or dynamic", body.Type)
	}
	if body.Collider == nil {
		return nil
	}
	if shape := body.Collider.Shape; shape != nil && *shape != none {
		return m.collide(out, geometry{from: omiShapes, index: *shape})
	}
	out.Marks.Motion = max(out.Marks.Motion, Still) // With no shape, it gathers the colliders under it.
	return nil
}

func (m *marker) collide(out *Node, g geometry) error {
	c, known := m.colliders[g]
	if !known {
		var err error
		c, err = m.collider(g)
		if err != nil {
			return err
		}
		m.colliders[g] = c
	}
	if c.trigger {
		out.Marks.Trigger = true
		return nil
	}
	out.Marks.Collider = c
	copies := int64(max(1, len(out.Instances)))
	m.pieces += copies * int64(len(c.Meshes))
	if m.pieces > MaxNodes {
		return overLimit("with it, the scene", MaxNodes, "meshes in colliders")
	}
	for _, part := range c.Meshes {
		m.triangles += copies * int64(part.Mesh.Triangles())
		if m.triangles > MaxTriangles {
			return overLimit("with it, the scene", MaxTriangles, "triangles in colliders")
		}
	}
	return nil
}
