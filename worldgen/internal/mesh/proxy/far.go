package proxy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// These keep the cost of a part of the far view within bounds, however much of the level it stands for.
const (
	// farCopies is the copies from which a mesh stays instanced. Only the farKinds most numerous meshes do.
	farCopies, farKinds = 4, 16
	// mostFarCopies is how many copies are kept: the largest.
	mostFarCopies = 1024
	// All else keeps the fewest triangles, so that something shows even where all is smaller than the bound.
	// To come down to the most, it may stray by twice the bound, and so on up to farDoublings times.
	fewestFarTriangles, mostFarTriangles, farDoublings = 256, 6144, 3
)

// farModel is a mesh that was simplified once for all its copies.
type farModel struct {
	sketch *sketch
	mesh   *geom.Mesh
	size   float64 // Of the mesh that it stands for.
}

type farCopy struct {
	*farModel
	transform geom.Affine
}

func (c farCopy) worldSize() float64 {
	t := &c.transform
	return c.size * max(t.X.Length(), t.Y.Length(), t.Z.Length())
}

// Far returns one part of the far view: flat-shaded meshes with vertex colours, which stand for some
// parts within a bound, as far as the limits above allow. Those parts have been checked by [Builder.Build], or are what Far has returned.
func (b *Builder) Far(parts []geom.Placement, bound float64, kit Kit) (far []geom.Placement) {
	var copies []farCopy
	var rest []geom.Placement
	bounds := geom.EmptyBox()
	for _, g := range groupsOf(parts) {
		var model *farModel
		if kit[g[0].Mesh] || len(g) >= farCopies {
			model = b.farModel(g[0].Mesh, bound/g.roundStretch())
		}
		for _, part := range g {
			bounds = bounds.Union(part.Transform.Box(b.summaryOf(part.Mesh).bounds))
			if model == nil {
				rest = append(rest, geom.Placement{Mesh: withoutNormals(part.Mesh), Transform: part.Transform})
			} else if len(model.mesh.Surfaces) > 0 {
				copies = append(copies, farCopy{model, part.Transform})
			}
		}
	}
	if bounds.Empty() {
		return nil
	}

	origin := originOf(bounds)
	sketches := b.sketch(rest, origin, everywhere, farAims(Triangles(rest), bound), false)
	merged := []placedSketch{{&sketches[len(sketches)-1], identity}}
	for i, kind := range byModel(largest(copies)) {
		for _, c := range kind {
			if i < farKinds && len(kind) >= farCopies {
				far = append(far, geom.Placement{Mesh: c.mesh, Transform: c.transform})
			} else {
				merged = append(merged, placedSketch{c.sketch, relative(c.transform, origin)})
			}
		}
	}
	if mesh := colored(merged, bound); len(mesh.Surfaces) > 0 {
		far = append(far, geom.Placement{Mesh: mesh, Transform: geom.Translation(origin)})
	}
	return far
}

func farAims(triangles int, bound float64) []aim {
	aims := []aim{{fewestFarTriangles / float64(max(triangles, fewestFarTriangles)), bound}}
	for i := 1; i <= farDoublings && triangles > mostFarTriangles; i++ {
		aims = append(aims, aim{mostFarTriangles / float64(triangles), bound * float64(int(1)<<i)})
	}
	return aims
}

func (b *Builder) farModel(mesh *geom.Mesh, bound float64) *farModel {
	return b.farModels.Get(modelKey{mesh, fmt.Sprint(bound)}, func(modelKey) *farModel {
		s := &b.sketch(alone(withoutNormals(mesh)), geom.Vec3{}, everywhere, []aim{{0, bound}}, false)[0]
		return &farModel{s, colored([]placedSketch{{s, identity}}, bound), b.summaryOf(mesh).bounds.Size().Length()}
	})
}

// colored makes the mesh of some sketches that have no textures. It rounds their colours, and their
// vertices by a small share of the bound, which shrinks their download.
func colored(sketches []placedSketch, bound float64) *geom.Mesh {
	const stepsInBound, colorSteps = 8, 48
	mesh, surfaces := new(atlas).mesh(sketches)
	for i := range surfaces {
		surfaces[i].setMaterial(nil, 1)
		roundColors(surfaces[i].Colors, colorSteps)
		for k := range surfaces[i].Positions {
			flatten.Round(surfaces[i].Positions[k][:], bound/stepsInBound)
		}
	}
	return mesh
}

// withoutNormals lets faces merge across the edges of smooth shading, which cannot be seen from afar.
func withoutNormals(mesh *geom.Mesh) *geom.Mesh {
	flat := &geom.Mesh{Surfaces: slices.Clone(mesh.Surfaces)}
	for i := range flat.Surfaces {
		flat.Surfaces[i].Normals = nil
	}
	return flat
}

// largest keeps the order of the copies that stay.
func largest(copies []farCopy) []farCopy {
	if len(copies) <= mostFarCopies {
		return copies
	}
	sizes := make([]float64, len(copies))
	order := make([]int, len(copies))
	for i := range copies {
		sizes[i] = copies[i].worldSize()
		order[i] = i
	}
	// Of equal copies the kept ones are spread over the whole part, and are not just the first.
	shuffled := func(i int) uint32 { return uint32(i) * 0x9e3779b9 }
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(shuffled(a), shuffled(b)))
	})
	order = order[:mostFarCopies]
	slices.Sort(order)
	kept := make([]farCopy, len(order))
	for i, index := range order {
		kept[i] = copies[index]
	}
	return kept
}

// byModel splits copies in which those of one model stand together, and puts the most numerous first.
func byModel(copies []farCopy) (kinds [][]farCopy) {
	for i, c := range copies {
		if i == 0 || c.farModel != copies[i-1].farModel {
			kinds = append(kinds, nil)
		}
		kinds[len(kinds)-1] = append(kinds[len(kinds)-1], c)
	}
	slices.SortStableFunc(kinds, func(a, b []farCopy) int { return len(b) - len(a) })
	return kinds
}
