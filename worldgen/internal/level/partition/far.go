package partition

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// FarPixel is the width of a pixel at the distance from which a tier of the far view shows.
func FarPixel(tree *far.Tree, tier int) float64 { return tree.Nearest(tier) * proxy.PixelAngle }

// FarBound is how far the parts of a tier may stray from what they are made of.
func (r *Result) FarBound(tree *far.Tree, tier int) float64 {
	return r.settings.Proxy.PixelError * FarPixel(tree, tier)
}

// BuildFar returns the parts of a group of the far view. Those of tier 0 are made from their cells,
// and any other from the parts of the group that it stands for. It is safe for concurrent use.
func (r *Result) BuildFar(
	builder *proxy.Builder, tree *far.Tree, group *far.Group, partsOf func(group int32) ([][]geom.Placement, error),
) ([][]geom.Placement, error) {
	bound := r.FarBound(tree, group.Tier)
	parts := make([][]geom.Placement, len(group.Parts))
	if group.Tier == 0 {
		for i, cell := range group.Parts {
			parts[i] = builder.Far(r.proxyParts(int(cell.Index)), proxy.FarOptions{Bound: bound, Budget: proxy.NoBudget, Kit: r.kit})
		}
		return parts, nil
	}

	builder = proxy.NewBuilder() // No other group has these meshes, so none is kept.
	meshes := equalMeshes{byDigest: map[uint64]*geom.Mesh{}, first: map[*geom.Mesh]*geom.Mesh{}}
	for i, child := range group.Parts {
		finer, err := partsOf(child.Index)
		if err != nil {
			return nil, err
		}
		placements := slices.Concat(finer...)
		for k := range placements {
			placements[k].Mesh = meshes.firstLike(placements[k].Mesh)
		}
		parts[i] = builder.Far(placements, proxy.FarOptions{Bound: bound, Budget: farBudget(group.Tier, finer)})
	}
	return parts, nil
}

// farBudget makes each further tier cost no more than the last, however dense the level is.
// The first two tiers show from near enough to need all that their bounds keep.
func farBudget(tier int, finer [][]geom.Placement) (triangles int) {
	if tier < 2 {
		return proxy.NoBudget
	}
	for _, part := range finer {
		triangles = max(triangles, proxy.Triangles(part))
	}
	return triangles
}

// equalMeshes lets the copies of a mesh be told as such, though they come from several files.
type equalMeshes struct {
	digests  digest.Meshes
	byDigest map[uint64]*geom.Mesh
	first    map[*geom.Mesh]*geom.Mesh
}

func (e *equalMeshes) firstLike(mesh *geom.Mesh) *geom.Mesh {
	if e.first[mesh] == nil {
		sum := e.digests.Sum(mesh)
		if e.byDigest[sum] == nil {
			e.byDigest[sum] = mesh
		}
		e.first[mesh] = e.byDigest[sum]
	}
	return e.first[mesh]
}
