package floor

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// Prop stands for any solid prop where a placement is asked for. Like the terrain, props never stream.
const Prop = -2

// IsActors reports whether a placement is an actor's, and neither the terrain nor a prop.
func IsActors(placement int32) bool { return placement >= 0 }

// levelGround is what layers stand on in a world that has neither terrain nor a level.
type levelGround struct{}

func (levelGround) Heights(_, _, out []float64) { clear(out) }

// PropsVersion changes whenever the props do.
func (g *Ground) PropsVersion() int64 {
	if g.Props == nil {
		return 0
	}
	return g.Props.Version
}

// OnlyPropsIn leaves out the props that have no collision in a box.
func (g *Ground) OnlyPropsIn(box geom.Box) { g.propsIn = &box }

// AppendProps appends at least the faces of solid props that overlap a box.
// Any two groups come in the same order, whatever the box.
func (g *Ground) AppendProps(groups []*FaceGroup, box *geom.Box) []*FaceGroup {
	if !g.mayHaveProps(box) {
		return groups
	}
	var few [16]geom.Group
	for b := range g.Props.near(box) {
		for _, group := range b.scene.AppendGroups(few[:0], box, nil) {
			if !g.counts(b, int(group.Placement)) {
				continue
			}
			faces := g.Props.facesOf(b, group, g.Slope)
			if Touch(&faces.Bounds, box) {
				groups = append(groups, faces)
			}
		}
	}
	return groups
}

func (g *Ground) mayHaveProps(box *geom.Box) bool {
	return g.Props != nil && (g.propsIn == nil || box.Grow(g.Props.widest).Overlaps(*g.propsIn))
}

func (g *Ground) counts(b *block, placement int) bool {
	return g.propsIn == nil || Touch(b.scene.Box(placement), g.propsIn)
}

// castProps improves on a hit in the level, which wins a tie.
func (g *Ground) castProps(from, to geom.Vec3, best geom.Hit, found bool) (geom.Hit, bool) {
	box := geom.Box{Min: from, Max: from}.Extend(to)
	if !g.mayHaveProps(&box) {
		return best, found
	}
	for b := range g.Props.near(&box) {
		hit, ok := b.scene.Cast(from, to, func(placement int) bool { return g.counts(b, placement) })
		if ok && (!found || hit.Share < best.Share) {
			hit.Placement = Prop
			best, found = hit, true
		}
	}
	return best, found
}

// IsInProp reports whether a point is inside a closed collider of a prop.
func (g *Ground) IsInProp(p geom.Vec3) bool {
	point := geom.Box{Min: p, Max: p}
	if !g.mayHaveProps(&point) {
		return false
	}
	for b := range g.Props.near(&point) {
		for i, placement := range b.scene.Placements() {
			mayHold := Touch(b.scene.Box(i), &point) && g.counts(b, i) && g.Props.isClosed[placement.Mesh]()
			if mayHold && g.exitsAbove(b, i, p) > 0 {
				return true
			}
		}
	}
	return false
}

// exitsAbove counts how many more times a line leaves a placement than it enters, on its way up from a point.
func (g *Ground) exitsAbove(b *block, placement int, p geom.Vec3) (exits int) {
	// A pawn is often right under an edge, where two faces would both count.
	at := p.XY().Add(geom.Vec2{X: 1e-5 * math.E, Y: 1e-5 * math.Pi})
	line := geom.Box{Min: at.WithZ(p.Z), Max: at.WithZ(b.scene.Box(placement).Max.Z)}
	for _, group := range b.scene.AppendGroups(nil, &line, func(other int) bool { return other == placement }) {
		faces := g.Props.facesOf(b, group, g.Slope).Faces
		for i := range faces {
			f := &faces[i]
			if f.Normal.Z != 0 && f.Near(&line) && f.Over(at) && f.HeightAt(at) > p.Z {
				exits += int(math.Copysign(1, f.Normal.Z))
			}
		}
	}
	return exits
}
