package floor

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Facet is a solid triangle where it now is.
type Facet struct {
	Bounds    geom.Box
	Normal    geom.Vec3 // Of its front.
	Triangle  geom.Triangle
	Placement int32
}

// Near reports whether the facet's bounds overlap a box.
func (f *Facet) Near(box *geom.Box) bool {
	b := &f.Bounds
	return b.Min.X <= box.Max.X && box.Min.X <= b.Max.X && b.Min.Y <= box.Max.Y && box.Min.Y <= b.Max.Y && b.Min.Z <= box.Max.Z && box.Min.Z <= b.Max.Z
}

// Over reports whether a point is above or below the facet, which must not be upright.
func (f *Facet) Over(p geom.Vec2) bool {
	t := &f.Triangle
	a, b, c := t[0].XY().Sub(p), t[1].XY().Sub(p), t[2].XY().Sub(p)
	ab, bc, ca := cross(a, b), cross(b, c), cross(c, a)
	return ab >= 0 && bc >= 0 && ca >= 0 || ab <= 0 && bc <= 0 && ca <= 0
}

func cross(a, b geom.Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// HeightAt is that of the facet's plane, which must not be upright.
func (f *Facet) HeightAt(p geom.Vec2) float64 {
	return f.Triangle[0].Z - f.Normal.XY().Dot(p.Sub(f.Triangle[0].XY()))/f.Normal.Z
}

func appendFacet(facets []Facet, placement int, t *geom.Triangle) []Facet {
	normal := t.Normal()
	if normal == (geom.Vec3{}) {
		return facets
	}
	facets = append(facets, Facet{Normal: normal, Triangle: *t, Placement: int32(placement)})
	box := &facets[len(facets)-1].Bounds
	box.Min.X, box.Max.X = extremes(t[0].X, t[1].X, t[2].X)
	box.Min.Y, box.Max.Y = extremes(t[0].Y, t[1].Y, t[2].Y)
	box.Min.Z, box.Max.Z = extremes(t[0].Z, t[1].Z, t[2].Z)
	return facets
}

func extremes(a, b, c float64) (low, high float64) { return min(a, b, c), max(a, b, c) }

// Facets appends those whose bounds overlap a box. Any two come in the same order, whatever the box.
func (g *Ground) Facets(facets []Facet, box geom.Box) []Facet {
	if g.floors == nil {
		return facets
	}
	g.floors.Scene.Overlapping(box, g.accept, func(placement int, t geom.Triangle) { facets = appendFacet(facets, placement, &t) })
	if len(g.byActor) == 0 {
		return facets
	}
	var few [16]*shifted
	near := few[:0]
	g.eachShifted(box, func(s *shifted) { near = append(near, s) })
	slices.SortFunc(near, func(a, b *shifted) int { return cmp.Compare(a.actor, b.actor) })
	for _, s := range slices.Compact(near) {
		own := func(i int) bool { return g.floors.Owners[i].Actor == s.actor }
		g.floors.Scene.Overlapping(s.back.Box(box), own, func(placement int, t geom.Triangle) {
			facets = appendFacet(facets, placement, new(s.by.Triangle(t)))
		})
	}
	return facets
}

// Triangles visits every solid triangle, where it now is, for as long as visit returns true.
func (g *Ground) Triangles(visit func(placement int, t geom.Triangle) bool) {
	if g.floors == nil {
		return
	}
	for i, p := range g.floors.Scene.Placements() {
		actor := g.floors.Owners[i].Actor
		if g.present != nil && !g.present(actor) {
			continue
		}
		if s := g.byActor[actor]; s != nil {
			p.Transform = s.by.Mul(p.Transform)
		}
		for s := range p.Mesh.Surfaces {
			surface := &p.Mesh.Surfaces[s]
			for t := range len(surface.Indices) / 3 {
				if !visit(i, p.Transform.Triangle(surface.Triangle(t))) {
					return
				}
			}
		}
	}
}

// Terrain stands for the terrain where a placement is asked for.
const Terrain = -1

// TerrainOwner is the terrain's, which never streams.
var TerrainOwner = components.Owner{Actor: components.NoActor, Cell: components.Persistent}

// Owner says whose a placement is.
func (g *Ground) Owner(placement int32) *components.Owner {
	if placement == Terrain {
		return &TerrainOwner
	}
	return &g.floors.Owners[placement]
}
