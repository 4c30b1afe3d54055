package role

import (
	"strings"

	"github.com/staffa-sim/staffa/geom"
)

var unrealPrefixes = map[string]geom.ShapeKind{"ucx_": geom.ShapeHull, "ubx_": geom.ShapeBox, "usp_": geom.ShapeSphere, "ucp_": geom.ShapeCapsule}

// cutNumber splits off a separator and the digits that end a name.
func cutNumber(name, separator string) (before, number string) {
	bare := strings.TrimRight(name, "0123456789")
	if before, found := strings.CutSuffix(bare, separator); found && bare != name {
		return before, name[len(before):]
	}
	return name, ""
}

// collisionFor returns the shape that a name asks for, and what its mesh may be called, likeliest first.
func collisionFor(name string) (geom.ShapeKind, []string) {
	name, copyNumber := cutNumber(name, ".")
	if kind, found := unrealPrefixes[name[:min(len(name), 4)]]; found {
		bare, _ := cutNumber(name[4:], "_")
		return kind, []string{name[4:] + copyNumber, bare + copyNumber, name[4:], bare}
	}
	if owner, found := strings.CutSuffix(unnumbered(name), "_collider"); found {
		return geom.ShapeMesh, []string{owner + copyNumber, owner}
	}
	return "", nil
}

// readUnreal finds the meshes that are another's collision, such as UCX_Wall_01 and Wall_collider.
func (r *reader) readUnreal() {
	var colliders []int
	for i := range r.nodes {
		node := &r.nodes[i]
		if node.Mesh == nil || r.Roles[i].leftOut {
			continue
		}
		kind, _ := collisionFor(r.names[i])
		if kind == "" {
			continue
		}
		role := r.edit(i, UnrealCollision)
		role.Unseen = true
		if node.Marks == nil || node.Marks.Collider == nil && !node.Marks.Trigger {
			role.Collision, role.Colliders = Marked, r.shapes.around(kind, node.Look().Mesh)
		}
		if role.Collision == Marked {
			colliders = append(colliders, i)
		}
	}
	if len(colliders) == 0 {
		return
	}
	owners := r.listOwners()
	for _, i := range colliders {
		_, names := collisionFor(r.names[i])
		if owner, found := owners.find(i, true, names...); found {
			r.Roles[i].Owner = &r.nodes[owner]
			if r.Roles[owner].Collision == Unsaid {
				r.edit(owner, Replaced).withhold()
			}
		}
	}
}

// listOwners knows a node by its name, its mesh's name, and its name without _LOD0.
func (r *reader) listOwners() directory {
	d := r.newDirectory()
	for i := range r.nodes {
		if kind, _ := collisionFor(r.names[i]); r.nodes[i].Mesh == nil || kind != "" || r.Roles[i].leftOut {
			continue
		}
		d.add(i, r.names[i])
		if base, level := lodOf(r.names[i]); level == 0 {
			d.add(i, base)
		}
		if name := r.nodes[i].Mesh.Name; name != "" {
			d.add(i, strings.ToLower(name))
		}
	}
	return d
}
