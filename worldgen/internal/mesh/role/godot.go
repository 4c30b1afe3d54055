package role

import (
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// lowerName returns a node's name in lower case. Optimisers move a mesh to an unnamed child, which then goes by its parent's.
func (r *reader) lowerName(i int) string {
	return strings.ToLower(strings.TrimSpace(r.nodes[r.named(i)].Name))
}

func (r *reader) named(i int) int {
	if node := &r.nodes[i]; node.Name == "" && node.Parent >= 0 && r.nodes[node.Parent].Mesh == nil {
		return node.Parent
	}
	return i
}

// unnumbered drops what tools add to the name of a copy, as in .001.
func unnumbered(name string) string {
	for name != "" && isNumbering(name[len(name)-1]) {
		name = name[:len(name)-1]
	}
	return name
}

func isNumbering(c byte) bool { return c <= ' ' || c == '_' || c == '.' || '0' <= c && c <= '9' }

// hints are where a name in lower case may have them. As in Godot's scene
// importer, a hint ends the name after - or _, or stands anywhere in it after $.
type hints struct{ last, fromDollar string }

// godotName replaces the characters that a node's name cannot have, as Godot does before it looks for hints.
var godotName = strings.NewReplacer(".", "_", ":", "_", "@", "_", "/", "_", `"`, "_", "%", "_")

func hintsOf(name string) (h hints) {
	if strings.Contains(name, "$") {
		name = unnumbered(godotName.Replace(name))
		h.fromDollar = name[strings.IndexByte(name, '$'):]
	}
	// Most names have no $, and a level may have a million, so this copies none.
	end := len(name)
	for end > 0 && (isNumbering(name[end-1]) || isUnderscore(name[end-1])) {
		end--
	}
	for i := end - 1; i >= 0; i-- {
		if name[i] == '-' || isUnderscore(name[i]) {
			h.last = name[i+1 : end]
			break
		}
	}
	return h
}

// isUnderscore holds for what is one once [godotName] has done.
func isUnderscore(c byte) bool {
	return c == '_' || c == '.' || c == ':' || c == '@' || c == '/' || c == '"' || c == '%'
}

func (h hints) has(hint string) bool {
	return h.last == hint || h.fromDollar != "" && strings.Contains(h.fromDollar, "$"+hint)
}

// readGodot tries the hints in the importer's order, and reports whether the node is left out.
func (r *reader) readGodot(i int) bool {
	node := &r.nodes[i]
	name := hintsOf(r.names[i])
	if name.has("noimp") || node.Mesh != nil && name.has("occonly") || node.Parent >= 0 && r.Roles[node.Parent].leftOut {
		role := r.edit(i, GodotLeftOut)
		role.leftOut, role.Unseen, role.Collision = true, true, None
		return true
	}
	if node.Mesh == nil {
		if name.has("vehicle") && r.named(i) == i {
			r.edit(i, MovingBody).Kind = components.Physics
		}
		return false
	}
	mark := func(kind geom.ShapeKind) *Role {
		role := r.edit(i, GodotCollision)
		role.Collision, role.Colliders = Marked, r.shapes.around(kind, node.Look().Mesh)
		return role
	}
	switch mesh := hintsOf(strings.ToLower(node.Mesh.Name)); {
	case name.has("navmesh"):
		r.markNavigation(i)
	case name.has("colonly"):
		mark(geom.ShapeMesh).Unseen = true
	case name.has("convcolonly"):
		mark(geom.ShapeHull).Unseen = true
	case name.has("rigid"):
		mark(geom.ShapeHull)
		r.edit(i, MovingBody).Kind = components.Physics
	case name.has("col"):
		mark(geom.ShapeMesh)
	case name.has("convcol"):
		mark(geom.ShapeHull)
	case name.has("vehicle"):
		// A mesh that goes by its parent's name hangs from that body, and is not another.
		if r.named(i) == i {
			r.edit(i, MovingBody).Kind = components.Physics
		}
	case name.has("wheel"): // It moves only with its vehicle, and its mesh's name is not read.
	case mesh.has("col"):
		mark(geom.ShapeMesh)
	case mesh.has("convcol"):
		mark(geom.ShapeHull)
	}
	return false
}
