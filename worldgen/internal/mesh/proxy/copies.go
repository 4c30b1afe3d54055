package proxy

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

const (
	// A mesh stays instanced from this many copies, if they have this many triangles between them.
	crowdCopies, crowdTriangles = 4, 1 << 14
	// largeMesh is the triangles from which a mesh is simplified once for the level, and not with each cell.
	largeMesh = 1 << 12
	// nearness is how close a part must come to a plane to count as cut by it.
	nearness = 0x1p-10
)

// group is the parts that place one mesh, with the mirrored ones last.
type group []geom.Placement

// groupsOf is in order of first use.
func groupsOf(parts []geom.Placement) (groups []group) {
	counts := map[*geom.Mesh]int{}
	for i := range parts {
		counts[parts[i].Mesh]++
	}
	places := map[*geom.Mesh]int{}
	for _, flipped := range []bool{false, true} {
		for i := range parts {
			if mirrored(&parts[i]) != flipped {
				continue
			}
			mesh := parts[i].Mesh
			place, known := places[mesh]
			if !known {
				place = len(groups)
				places[mesh] = place
				groups = append(groups, make(group, 0, counts[mesh]))
			}
			groups[place] = append(groups[place], parts[i])
		}
	}
	return groups
}

func (g group) isCrowd() bool {
	return len(g) >= crowdCopies && len(g)*g[0].Mesh.Triangles() >= crowdTriangles
}

// stretch is at least the most by which a copy lengthens anything. It is rounded up, so that cells can share a model.
func (g group) stretch() float64 {
	most := 0x1p-60
	for i := range g {
		t := &g[i].Transform
		xy, yz, zx := math.Abs(t.X.Dot(t.Y)), math.Abs(t.Y.Dot(t.Z)), math.Abs(t.Z.Dot(t.X))
		most = max(most, t.X.Dot(t.X)+xy+zx, t.Y.Dot(t.Y)+xy+yz, t.Z.Dot(t.Z)+yz+zx)
	}
	mantissa, exponent := math.Frexp(math.Sqrt(most))
	return math.Ldexp(math.Ceil(float64(mantissa*8)-1e-5), exponent-3)
}

func (b *Builder) endsOnPlane(g group, cell geom.Box) bool {
	bounds := b.summaryOf(g[0].Mesh).bounds
	return slices.ContainsFunc(g, func(p geom.Placement) bool {
		box := p.Transform.Box(bounds)
		for _, gap := range [2]geom.Vec3{box.Min.Sub(cell.Min), box.Max.Sub(cell.Max)} {
			if min(math.Abs(gap.X), math.Abs(gap.Y), math.Abs(gap.Z)) <= nearness {
				return true
			}
		}
		return false
	})
}

type modelKey struct {
	mesh *geom.Mesh
	aims string
}

// within restates some aims in the space of a mesh that is stretched by so much.
func within(aims []aim, stretch float64) []aim {
	aims = slices.Clone(aims)
	for i := range aims {
		aims[i].bound /= stretch
	}
	return aims
}

// model simplifies a mesh in its own space, finely enough for all of a group.
func (b *Builder) model(g group, aims []aim, textured bool) []sketch {
	stretch := g.stretch()
	aims = within(aims, stretch)
	sketches := slices.Clone(b.models.Get(modelKey{g[0].Mesh, fmt.Sprint(aims, textured)}, func(modelKey) []sketch {
		return b.sketch(alone(g[0].Mesh), geom.Vec3{}, everywhere, aims, textured)
	}))
	for i := range sketches {
		sketches[i].error *= stretch
	}
	return sketches
}

// visible returns a mesh without the surfaces that cannot be seen.
func (b *Builder) visible(mesh *geom.Mesh) *geom.Mesh {
	isUnseen := func(s geom.Surface) bool { return len(s.Indices) == 0 || b.paintOf(s.Material).invisible() }
	return &geom.Mesh{Name: meshName, Surfaces: slices.DeleteFunc(slices.Clone(mesh.Surfaces), isUnseen)}
}

// verbatim is the cell as it is, less what is invisible, in as few draws as its bytes allow.
func (b *Builder) verbatim(groups []group, budget int64) Chain {
	var visible []group
	for _, g := range groups {
		mesh := b.visible(g[0].Mesh)
		g = slices.Clone(g)
		if len(mesh.Surfaces) > 0 {
			for i := range g {
				g[i].Mesh = mesh
			}
			visible = append(visible, g)
		}
	}
	var parts []geom.Placement
	for _, fewest := range append(instancing[:], 1) {
		var merged []geom.Placement
		parts = nil
		for _, g := range visible {
			if len(g) >= fewest || g.isCrowd() {
				parts = append(parts, g...)
			} else {
				merged = append(merged, g...)
			}
		}
		if len(merged) > 0 {
			parts = slices.Insert(parts, 0, flattened(merged))
		}
		if _, images := weigh(parts); geometryBytes(parts)+images <= budget {
			break
		}
	}
	return Chain{Levels: []Level{{Parts: parts}}, Bytes: geometryBytes(parts), SharesImages: true}
}
