package worldgen

import (
	"encoding/json"
	"iter"
	"unsafe"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// Geometry is what the cells of a level hold.
type Geometry struct {
	Cells      [][]Part // Parallel to Level.Cells; each in the order of its actors.
	Persistent []Part   // What never streams.
	// ProxyParts are parallel to Level.Cells, and have the parts of each level, finest first.
	// Copies of one mesh stand together, to be drawn as instances.
	ProxyParts [][][]geom.Placement
	// Proxies has each level of ProxyParts as one mesh. Where that would take over
	// 4 million triangles in all, it has only the first part of each.
	Proxies [][]geom.Placement

	origin
}

// Part is an actor, or the piece of a split one that lies in one cell.
type Part struct {
	Actor int32 // Index into Level.Actors.
	Solid bool  // Whether it has collision: pawns stand on it and are stopped by it.
	// Placement is its look. Mesh is nil where there is nothing to draw, as for a light or a hidden node.
	geom.Placement
	Name string // The node's.
	// Light and Extras are the node's KHR_lights_punctual light and its extras, as glTF has them, or nil.
	Light, Extras json.RawMessage
	// Colliders are its collision where that is not simply its look. [Part.Collision] gives it either way.
	Colliders []geom.Collider
	// LODs are coarser forms of its look, finest first.
	LODs []geom.Placement
}

// Collision yields what pawns stand on and run into: its colliders or else its look, and nothing unless it is solid.
func (p *Part) Collision() iter.Seq[geom.Collider] { return (*partition.Part)(p).Collision() }

// origin lets a build find the partition behind a Geometry.
type origin = partition.Origin

func publicGeometry(g *partition.Geometry) *Geometry {
	if g == nil {
		return nil
	}
	public := &Geometry{make([][]Part, len(g.Cells)), publicParts(g.Persistent), g.Proxies, flatProxies(g.Proxies), g.Origin}
	for i, parts := range g.Cells {
		public.Cells[i] = publicParts(parts)
	}
	return public
}

func flatProxies(cells [][][]geom.Placement) [][]geom.Placement {
	const most = 4_000_000
	var triangles int64
	for _, chain := range cells {
		for _, parts := range chain {
			if len(parts) > 1 {
				triangles += int64(proxy.Triangles(parts))
			}
		}
	}
	flat := make([][]geom.Placement, len(cells))
	for i, chain := range cells {
		for _, parts := range chain {
			if triangles > most {
				parts = parts[:1]
			}
			flat[i] = append(flat[i], proxy.Whole(parts))
		}
	}
	return flat
}

// publicParts copies nothing, as a level may have millions. It compiles only while the two types have the same fields.
func publicParts(parts []partition.Part) []Part {
	return unsafe.Slice((*Part)(unsafe.SliceData(parts)), len(parts))
}
