package partition

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// SmallestShared is the bytes below which a mesh costs less in each file that has it than a request for it does.
const SmallestShared = 1 << 10

// kitCells is the cells whose proxies must have a mesh for it to be part of the level's kit.
const kitCells = 4

// findKit returns the meshes that proxies share.
func (r *Result) findKit() proxy.Kit {
	type use struct{ cells, last int }
	uses := map[*geom.Mesh]use{}
	kit := proxy.Kit{}
	for cell, parts := range r.Geometry.Cells {
		for i := range parts {
			mesh := parts[i].Mesh
			u := uses[mesh]
			if mesh == nil || u.cells > 0 && u.last == cell || !entersProxy(&r.source.Actors[parts[i].Actor]) {
				continue
			}
			uses[mesh] = use{u.cells + 1, cell}
			if u.cells+1 == kitCells && mesh.Bytes() >= SmallestShared {
				kit[mesh] = true
			}
		}
	}
	return kit
}

// sharedMeshes are those that were simplified once for the level: the kit's, and any that has instances.
func sharedMeshes(chain proxy.Chain) map[*geom.Mesh]bool {
	shared := map[*geom.Mesh]bool{}
	for _, level := range chain.Levels {
		for batch := range proxy.Batches(level.Parts) {
			mesh := batch[0].Mesh
			if chain.OfKit[mesh] || len(batch) > 1 && mesh.Bytes() >= SmallestShared {
				shared[mesh] = true
			}
		}
	}
	return shared
}
