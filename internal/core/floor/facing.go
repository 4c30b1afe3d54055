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
