package prop

import "github.com/staffa-sim/staffa/geom"

// trunk is all that is solid of a tree. It runs on up inside the crown.
var trunk = []loft{{outline: square, rings: []ring{{0.1, 0.1, 0}, {0.1, 0.1, 0.7}}}}

// ShapeColliders returns what stops a pawn of a [Shape].
func ShapeColliders(name, shape string, size geom.Vec3) (colliders []geom.Collider) {
	lofts, known := shapes[shape]
	kind := geom.ShapeHull
	switch {
	case !known:
		return []geom.Collider{inPlace(Box(name, size), kind)}
	case shape == "conifer" || shape == "tree":
		lofts = trunk
	case shape == "rock":
		kind = geom.ShapeMesh // Its sides are not quite convex.
	}
	for _, l := range lofts {
		colliders = append(colliders, inPlace(&geom.Mesh{Name: name, Surfaces: []geom.Surface{l.surface(size)}}, kind))
	}
	return colliders
}

// LookColliders returns what stops a pawn of a prop whose file marks no collision.
func LookColliders(look *geom.Mesh) []geom.Collider {
	return []geom.Collider{inPlace(look, geom.ShapeMesh)}
}
