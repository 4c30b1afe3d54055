// Package role works out what a file says of each of its nodes: whether it is drawn, and what its collision is.
package role

import (
	"encoding/json"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// Options say whose names to take for plain names.
type Options struct{ NoGodot, NoUnreal bool }

// Sign is something that was recognised in a node. analyze counts them by these names.
type Sign string

// The signs.
const (
	GodotCollision  Sign = "godot-collision"
	GodotLeftOut    Sign = "godot-left-out"
	UnrealCollision Sign = "unreal-collision"
	Collider        Sign = "collider"
	Replaced        Sign = "replaced-by-collider"
	Trigger         Sign = "trigger"
	MovingBody      Sign = "moving-body"
	Hidden          Sign = "hidden"
	Transparent     Sign = "transparent"
	CoarserForm     Sign = "lod"
	Navigation      Sign = "navmesh"
	Audio           Sign = "audio"
	StillAnimation  Sign = "still-animation"
	Backdrop        Sign = "backdrop" // Only a whole level can show this one.
)

// Collision is what the file says of a node's collision.
type Collision uint8

// The three things that it can say.
const (
	Unsaid Collision = iota
	Marked           // It has Role.Colliders, or else its mesh.
	None
)

// Role is what the file says of one node. The zero Role is a plain mesh, or a plain empty.
type Role struct {
	Unseen    bool
	Collision Collision
	Colliders []geom.Collider // In the node's own space.
	Kind      components.Kind // Empty if the file does not say.
	Owner     *gltf.Node      // The node that this one is the collision of, by name.
	Coarser   []*gltf.Node    // Its other forms, finest first.
	Signs     []Sign

	leftOut bool // An engine would not import it, or anything under it.
}

var plain Role

// Roles are parallel to a scene's nodes.
type Roles []*Role

// own returns a Role that may be changed, as the plain nodes share one.
func (all Roles) own(i int) *Role {
	if all[i] == &plain {
		all[i] = &Role{}
	}
	return all[i]
}

// edit notes a sign in a node, and returns its own Role.
func (all Roles) edit(i int, sign Sign) *Role {
	role := all.own(i)
	role.Signs = append(role.Signs, sign)
	return role
}

// withhold takes a node's mesh out of collision, unless the file marks it.
func (r *Role) withhold() {
	if r.Collision == Unsaid {
		r.Collision = None
	}
}

type reader struct {
	Roles
	nodes  []gltf.Node
	names  []string // In lower case.
	shapes shapes
	clear  map[*geom.Material]bool
}

// Read returns the role of each node. Extensions overrule names.
func Read(nodes []gltf.Node, o Options) Roles {
	r := reader{Roles: make(Roles, len(nodes)), nodes: nodes, shapes: newShapes(), clear: map[*geom.Material]bool{}}
	r.names = make([]string, len(nodes))
	for i := range nodes {
		r.Roles[i], r.names[i] = &plain, r.lowerName(i)
		if !o.NoGodot && r.readGodot(i) {
			continue
		}
		r.readMarks(i)
		r.readLook(i)
	}
	if !o.NoUnreal {
		r.readUnreal()
	}
	r.readLODs()
	r.readBodies()
	return r.Roles
}

func (r *reader) readMarks(i int) {
	node := &r.nodes[i]
	if node.Animated && !node.Moves {
		r.edit(i, StillAnimation)
	}
	m := node.Marks
	if m == nil {
		return
	}
	switch {
	case m.Collider != nil:
		role := r.edit(i, Collider)
		role.Collision, role.Colliders = Marked, r.shapes.colliders(m.Collider)
		if len(role.Colliders) == 0 {
			role.Collision = None
		}
	case m.Trigger:
		role := r.edit(i, Trigger)
		role.Collision, role.Colliders = None, nil
	}
	switch {
	case m.Motion == gltf.Simulated:
		r.edit(i, MovingBody).Kind = components.Physics
	case m.Motion == gltf.Kinematic:
		r.edit(i, MovingBody).Kind = components.Dynamic
	case m.Audio:
		r.edit(i, Audio).Kind = components.Audio
	case m.Navigation:
		r.markNavigation(i)
	}
}

func (r *reader) markNavigation(i int) {
	role := r.edit(i, Navigation)
	role.Kind, role.Unseen, role.Collision = components.Nav, true, None
}

func (r *reader) readLook(i int) {
	switch node := &r.nodes[i]; {
	case node.Mesh == nil:
	case node.Hidden:
		role := r.edit(i, Hidden)
		role.Unseen = true
		role.withhold()
	case r.isClear(node.Mesh):
		r.edit(i, Transparent).Unseen = true
	}
}

func (r *reader) isClear(mesh *geom.Mesh) bool {
	for i := range mesh.Surfaces {
		material := mesh.Surfaces[i].Material
		if material == nil || material.BaseColor[3] == 1 {
			return false
		}
		if _, known := r.clear[material]; !known {
			r.clear[material] = showsNothing(material)
		}
		if !r.clear[material] {
			return false
		}
	}
	return len(mesh.Surfaces) > 0
}

// showsNothing goes by the factor alone, since textures and vertex colours can only lower it.
func showsNothing(material *geom.Material) bool {
	m := struct {
		AlphaMode   string
		AlphaCutoff float32
	}{AlphaCutoff: 0.5}
	if json.Unmarshal(material.Definition, &m) != nil {
		return false
	}
	alpha := material.BaseColor[3]
	return m.AlphaMode == "BLEND" && alpha == 0 || m.AlphaMode == "MASK" && alpha < m.AlphaCutoff
}

// readBodies takes the meshes in a body for looks alone, if the body has colliders or is only a trigger.
// A collider that is in no body is a static body of its own.
func (r *reader) readBodies() {
	const noBody = -1
	bodies, shaped := make([]int32, len(r.nodes)), map[int32]bool{}
	for i := range r.nodes {
		node := &r.nodes[i]
		bodies[i] = noBody
		if node.Parent >= 0 {
			bodies[i] = bodies[node.Parent]
		}
		m := node.Marks
		if m == nil {
			continue
		}
		onlyTrigger := m.Trigger && m.Collider == nil && node.Mesh == nil
		loneCollider := m.Collider != nil && bodies[i] == noBody
		if m.Motion != gltf.NoBody || onlyTrigger || loneCollider {
			bodies[i] = int32(i)
		}
		if m.Collider != nil || m.Trigger && int(bodies[i]) == i {
			shaped[bodies[i]] = true
		}
	}
	for i, body := range bodies {
		if shaped[body] && r.nodes[i].Mesh != nil && r.Roles[i].Collision == Unsaid {
			r.edit(i, Replaced).withhold()
		}
	}
}
