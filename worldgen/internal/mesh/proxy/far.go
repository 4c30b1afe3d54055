package proxy

import (
	"cmp"
	"fmt"
	"math"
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
	// smallestFarBudget keeps a sparse level whole, as it costs little anyway.
	smallestFarBudget = 1536
)

// FarOptions say how coarse a part of the far view is.
type FarOptions struct {
	Bound  float64 // In metres.
	Budget int     // The triangles to come down to.
	Kit    Kit
}

// NoBudget leaves a part of the far view to its bound and the fixed limits.
const NoBudget = math.MaxInt

// farModel is a mesh that was simplified once for all its copies.
type farModel struct {
	sketch    *sketch
	mesh      *geom.Mesh
	triangles int
	size      geom.Vec3 // Of the mesh that it stands for.
}

type farCopy struct {
	*farModel
	transform *geom.Affine
}

// area is that of three sides of its box, which tells how much of it shows.
func (c farCopy) area() float64 {
	x := float64(c.size.X * c.transform.X.Length())
	y := float64(c.size.Y * c.transform.Y.Length())
	z := float64(c.size.Z * c.transform.Z.Length())
	return float64(x*y) + float64(y*z) + float64(z*x)
}

func trianglesOf(copies []farCopy) (count int) {
	for i := range copies {
		count += copies[i].triangles
	}
	return count
}

// Far returns one part of the far view: flat-shaded meshes with vertex colours, which stand for some
// parts within a bound, as far as the limits above allow. Those parts have been checked by [Builder.Build], or are what Far has returned.
func (b *Builder) Far(parts []geom.Placement, o FarOptions) (far []geom.Placement) {
	copies := make([]farCopy, 0, len(parts))
	var rest []geom.Placement
	bounds := geom.EmptyBox()
	for _, g := range groupsOf(parts) {
		var model *farModel
		if o.Kit[g[0].Mesh] || len(g) >= farCopies {
			model = b.farModel(g[0].Mesh, o.Bound/g.roundStretch())
		}
		own := b.summaryOf(g[0].Mesh).bounds
		for i := range g {
			part := &g[i]
			bounds = bounds.Union(part.Transform.Box(own))
			if model == nil {
				rest = append(rest, geom.Placement{Mesh: withoutNormals(part.Mesh), Transform: part.Transform})
			} else if len(model.mesh.Surfaces) > 0 {
				copies = append(copies, farCopy{model, &part.Transform})
			}
		}
	}
	if bounds.Empty() {
		return nil
	}

	origin := originOf(bounds)
	budget := max(o.Budget, smallestFarBudget)
	forRest := shareOf(budget, Triangles(rest), trianglesOf(copies))
	aims := farAims(Triangles(rest), min(forRest, mostFarTriangles), o.Bound)
	coarsest := &b.sketch(rest, origin, everywhere, aims, false)[len(aims)-1]
	merged := []placedSketch{{coarsest, identity}}
	// Where the bound keeps the rest above its share, the copies give up to half of theirs.
	copies = largest(copies, max(budget-coarsest.triangles(), (budget-forRest)/2))
	far = make([]geom.Placement, 0, len(copies)+1)
	for i, kind := range byModel(copies) {
		for _, c := range kind {
			if i < farKinds && len(kind) >= farCopies {
				far = append(far, geom.Placement{Mesh: c.mesh, Transform: *c.transform})
			} else {
				merged = append(merged, placedSketch{c.sketch, relative(*c.transform, origin)})
			}
		}
	}
	if mesh := colored(merged, o.Bound); len(mesh.Surfaces) > 0 {
		far = append(far, geom.Placement{Mesh: mesh, Transform: geom.Translation(origin)})
	}
	return far
}

// shareOf splits a budget in proportion to two costs, and returns the first's share.
func shareOf(budget, cost, other int) int {
	if cost+other <= budget {
		return cost
	}
	return int(int64(budget) * int64(cost) / int64(cost+other))
}

func farAims(triangles, most int, bound float64) []aim {
	aims := []aim{{fewestFarTriangles / float64(max(triangles, fewestFarTriangles)), bound}}
	for i := 1; i <= farDoublings && triangles > most; i++ {
		aims = append(aims, aim{float64(most) / float64(triangles), bound * float64(int(1)<<i)})
	}
	return aims
}

func (b *Builder) farModel(mesh *geom.Mesh, bound float64) *farModel {
	return b.farModels.Get(modelKey{mesh, fmt.Sprint(bound)}, func(modelKey) *farModel {
		s := &b.sketch(alone(withoutNormals(mesh)), geom.Vec3{}, everywhere, []aim{{0, bound}}, false)[0]
		simple := colored([]placedSketch{{s, identity}}, bound)
		return &farModel{s, simple, simple.Triangles(), b.summaryOf(mesh).bounds.Size()}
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
		to16Bits(surfaces[i].Colors)
		for k := range surfaces[i].Positions {
			flatten.Round(surfaces[i].Positions[k][:], bound/stepsInBound)
		}
	}
	return mesh
}

// to16Bits lets a file hold some colours in half the bytes.
func to16Bits(colors [][4]float32) {
	for i := range colors {
		for k, channel := range colors[i] {
			colors[i][k] = float32(math.Round(float64(channel)*math.MaxUint16)) / math.MaxUint16
		}
	}
}

// withoutNormals lets faces merge across the edges of smooth shading, which cannot be seen from afar.
func withoutNormals(mesh *geom.Mesh) *geom.Mesh {
	flat := &geom.Mesh{Surfaces: slices.Clone(mesh.Surfaces)}
	for i := range flat.Surfaces {
		flat.Surfaces[i].Normals = nil
	}
	return flat
}

// largest returns the copies that fit in so many triangles, in the order that they had.
func largest(copies []farCopy, triangles int) []farCopy {
	if len(copies) <= mostFarCopies && trianglesOf(copies) <= triangles {
		return copies
	}
	sizes := make([]float64, len(copies))
	order := make([]int, len(copies))
	for i := range copies {
		sizes[i] = copies[i].area()
		order[i] = i
	}
	// Of equal copies the kept ones are spread over the whole part, and are not just the first.
	shuffled := func(i int) uint32 { return uint32(i) * 0x9e3779b9 }
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(shuffled(a), shuffled(b)))
	})
	count := 0
	for count < min(len(order), mostFarCopies) && triangles > 0 {
		triangles -= copies[order[count]].triangles
		count++
	}
	order = order[:count]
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
