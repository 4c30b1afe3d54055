package built

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Solid is the [hexa.Collision] of a prop that some layer makes solid.
type Solid struct {
	Mesh      int             `json:"mesh"` // Index into the runtime's meshes.
	Marked    bool            `json:"marked,omitzero"`
	Colliders []SolidCollider `json:"colliders"`
}

// SolidCollider is a mesh or a hull.
type SolidCollider struct {
	Kind      geom.ShapeKind `json:"kind"`
	Triangles []byte         `json:"triangles"` // A mesh, as in collision.bin.
}

// SolidsOf returns what a folder keeps of a field's collision.
func SolidsOf(field *hexa.Field) (solids []Solid) {
	used := make([]*hexa.Collision, len(field.Meshes))
	for i := range field.Layers {
		layer := &field.Layers[i]
		for j := range layer.Meshes {
			collision := field.SolidOf(layer, &layer.Meshes[j])
			if collision != nil {
				used[field.MeshIndex(layer.Meshes[j].Mesh)] = collision
			}
		}
	}
	for mesh, collision := range used {
		if collision == nil {
			continue
		}
		solid := Solid{Mesh: mesh, Marked: collision.Marked}
		for _, collider := range collision.Colliders {
			solid.Colliders = append(solid.Colliders, SolidCollider{collider.Shape.Kind, appendMesh(nil, collider.Mesh)})
		}
		solids = append(solids, solid)
	}
	return solids
}

// collision returns a field's, unless the solids are damaged.
func (r *Runtime) collision() (all []hexa.Collision, sound bool) {
	all = make([]hexa.Collision, len(r.Meshes))
	for _, solid := range r.Solids {
		if solid.Mesh < 0 || solid.Mesh >= len(all) {
			return nil, false
		}
		collision := hexa.Collision{Marked: solid.Marked}
		for _, stored := range solid.Colliders {
			c := &Cursor{data: stored.Triangles}
			placement := geom.Placement{Mesh: c.mesh(), Transform: geom.Translation(geom.Vec3{})}
			if c.flawed {
				return nil, false
			}
			collider := geom.Collider{Placement: placement, Shape: geom.Shape{Kind: stored.Kind}}
			collision.Colliders = append(collision.Colliders, collider)
		}
		all[solid.Mesh] = collision
	}
	return all, true
}
