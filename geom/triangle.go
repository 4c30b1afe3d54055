package geom

// Triangle is three corners, anticlockwise from the front.
type Triangle [3]Vec3

// Normal returns the unit normal of the front, or zero if there is no area.
func (t *Triangle) Normal() Vec3 { return t.cross().Unit() }

// Area returns the area.
func (t *Triangle) Area() float64 { return float64(t.cross().Length() * 0.5) }

// Center returns the centroid.
func (t *Triangle) Center() Vec3 { return t[0].Add(t[1].Sub(t[0]).Add(t[2].Sub(t[0])).Scale(1.0 / 3)) }

// Bounds returns the tight box.
func (t *Triangle) Bounds() Box { return Box{t[0], t[0]}.Extend(t[1]).Extend(t[2]) }

func (t *Triangle) cross() Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// Triangle transforms t. Under a mirror it keeps the front in front, as glTF does.
func (a *Affine) Triangle(t Triangle) Triangle {
	if a.Determinant() < 0 {
		t[1], t[2] = t[2], t[1]
	}
	return Triangle{a.Point(t[0]), a.Point(t[1]), a.Point(t[2])}
}

// intersect returns the multiple of direction at which a line from origin meets
// either face (Möller and Trumbore, 1997). Edges are a little wide, so that no
// ray slips between two neighbours.
func (t *Triangle) intersect(origin, direction Vec3) (float64, bool) {
	const slack = 1e-7
	ab, ac := t[1].Sub(t[0]), t[2].Sub(t[0])
	p := direction.Cross(ac)
	determinant := ab.Dot(p)
	// A ray in the plane gives a determinant that is only rounding error.
	if float64(determinant*determinant) <= 1e-24*ab.Dot(ab)*p.Dot(p) {
		return 0, false
	}
	offset := origin.Sub(t[0])
	u := offset.Dot(p) / determinant
	if u < -slack || u > 1+slack {
		return 0, false
	}
	q := offset.Cross(ab)
	if v := direction.Dot(q) / determinant; v < -slack || u+v > 1+slack {
		return 0, false
	}
	return ac.Dot(q) / determinant, true
}
