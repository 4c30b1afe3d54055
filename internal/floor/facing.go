package floor

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Sheer is how far from 0 the Z of a normal must be for it to face up or down.
const Sheer = 0.01

// Flipped says, for each actor, whether it has nothing that faces up. Such an actor is taken to be wound the wrong
// way, so that the backs of its triangles are floors. It goes by actor, as a piece of a split one may be all underside.
func (g *Ground) Flipped() []bool {
	if g.floors == nil {
		return nil
	}
	var actors int32
	for _, owner := range g.floors.Owners {
		actors = max(actors, owner.Actor+1)
	}
	flipped := slices.Repeat([]bool{true}, int(actors))
	found := upwardTriangles{}
	for i, placement := range g.Placements {
		actor := g.floors.Owners[i].Actor
		if flipped[actor] && found.facesUp(&placement) {
			flipped[actor] = false
		}
	}
	return flipped
}

// upwardTriangles has the triangle that faced up in each mesh's last copy, which is tried first in the next.
type upwardTriangles map[*geom.Mesh]geom.Triangle

func (u upwardTriangles) facesUp(p *geom.Placement) bool {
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
// and on most sides. It may see another solid that is in there too. The backs of a flipped actor are its fronts.
// A point in a solid prop is inside too.
func (g *Ground) IsInside(eye geom.Vec3, level geom.Box, flipped func(actor int32) bool) bool {
	far := level.Size().Length()
	seesBack := func(way geom.Vec3) bool {
		hit, found := g.castLevel(nil, eye, eye.Add(way.Scale(far)))
		return found && !flipped(g.floors.Owners[hit.Placement].Actor) && hit.Normal.Dot(way) > 0
	}
	if g.IsInProp(eye) {
		return true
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
