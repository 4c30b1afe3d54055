package floor

import "github.com/staffa-sim/staffa/geom"

// Sheer is how far from 0 the Z of a normal must be for it to face up or down.
const Sheer = 0.01

// Uprights finds out which placements have a triangle that faces up. It tries first the one that did in the mesh's last copy.
type Uprights map[*geom.Mesh]geom.Triangle

// FacesUp reports whether a placement has one.
func (u Uprights) FacesUp(p *geom.Placement) bool {
	up := func(t geom.Triangle) bool {
		placed := p.Transform.Triangle(t)
		return placed.Normal().Z > Sheer
	}
	if last, known := u[p.Mesh]; known && up(last) {
		return true
	}
	for i := range p.Mesh.Surfaces {
		surface := &p.Mesh.Surfaces[i]
		for n := range len(surface.Indices) / 3 {
			if t := surface.Triangle(n); up(t) {
				u[p.Mesh] = t
				return true
			}
		}
	}
	return false
}

// IsInside reports whether a point in a level is inside a solid: whether it sees the backs of triangles above it
// and on most sides. It may see another solid that is in there too. The backs of a turned actor are its fronts.
func (g *Ground) IsInside(eye geom.Vec3, level geom.Box, turned func(actor int32) bool) bool {
	far := level.Size().Length()
	seesBack := func(way geom.Vec3) bool {
		hit, owner := g.Cast(nil, eye, eye.Add(way.Scale(far)))
		return owner != nil && !turned(owner.Actor) && hit.Normal.Dot(way) > 0
	}
	if level.Empty() || !seesBack(geom.Vec3{Z: 1}) {
		return false
	}
	backs := 0
	for _, side := range [...]geom.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		if seesBack(side) {
			backs++
		}
	}
	return backs >= 3
}
