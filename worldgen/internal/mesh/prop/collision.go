package prop

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
)

// Colliders returns the collision that a scene marks, round the scene's origin.
// Each is a mesh or a hull with one surface, and its transform is already applied.
func Colliders(name string, scene *gltf.Scene, o role.Options) ([]geom.Collider, error) {
	var colliders []geom.Collider
	triangles := 0
	for i, r := range role.Read(scene.Nodes, o) {
		if r.Collision != role.Marked {
			continue
		}
		for _, placed := range collidersOf(&scene.Nodes[i], r) {
			triangles += placed.Mesh.Triangles()
			if triangles > MaxElements {
				return nil, fmt.Errorf("its colliders have more than %d triangles; use lighter ones", MaxElements)
			}
			if placed.Mesh.Triangles() == 0 {
				continue
			}
			collider := bake(name+"_collider", &placed)
			if err := flatten.Check(collider.Mesh); err != nil {
				return nil, err
			}
			colliders = append(colliders, collider)
		}
	}
	return colliders, nil
}

// collidersOf returns those of a node that is marked, for each of its GPU instances.
func collidersOf(node *gltf.Node, r *role.Role) (all []geom.Collider) {
	own, places := r.Colliders, []geom.Affine{node.Transform}
	if own == nil {
		look := node.Look()
		own = []geom.Collider{inPlace(look.Mesh, geom.ShapeMesh)}
		places[0] = look.Transform
	}
	if len(node.Instances) > 0 {
		places = node.Instances
	}
	for _, place := range places {
		for _, collider := range own {
			collider.Transform = place.Mul(collider.Transform)
			all = append(all, collider)
		}
	}
	return all
}

// bake makes a hull of a box or a round shape, as those cannot follow every transform.
func bake(name string, collider *geom.Collider) geom.Collider {
	var surface geom.Surface
	for _, from := range collider.Mesh.Surfaces {
		extend(&surface, &geom.Surface{Positions: from.Positions, Indices: from.Indices}, &collider.Transform)
	}
	mesh := &geom.Mesh{Name: name, Surfaces: []geom.Surface{surface}}
	if collider.Shape.Kind == geom.ShapeMesh {
		return inPlace(mesh, geom.ShapeMesh)
	}
	return inPlace(mesh, geom.ShapeHull)
}

func inPlace(mesh *geom.Mesh, kind geom.ShapeKind) geom.Collider {
	placement := geom.Placement{Mesh: mesh, Transform: geom.Translation(geom.Vec3{})}
	return geom.Collider{Placement: placement, Shape: geom.Shape{Kind: kind}}
}
