package plan

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/slice"
)

// span is the cells that a split actor is in.
type span struct {
	cells []components.CellID // Ascending.
	hash  uint64
}

func (s *span) add(id components.CellID) {
	var h digest.Hasher
	h.Uint(s.hash, uint64(id.X), uint64(id.Y), uint64(id.Z))
	s.cells, s.hash = append(s.cells, id), h.Sum()
}

// placedMesh is a mesh of one of an actor's nodes.
type placedMesh struct {
	actor int32
	node  *gltf.Node
	mesh  *geom.Mesh
}

// namesShape holds for a mesh such as UCX_Wall, of which an engine makes a hull or a box. Of a piece it would make another.
func namesShape(a *level.Actor) bool {
	marks := a.Node().Marks
	return a.Mesh == nil && (marks == nil || marks.Collider == nil) &&
		slices.ContainsFunc(a.Colliders(), func(c geom.Collider) bool { return c.Shape.Kind != geom.ShapeMesh })
}

// cutter gives one cell its pieces of whatever meshes a split actor's node has, be they its look or its collider.
func (p *Plan) cutter(actor int32, node *gltf.Node, instance int, cell components.CellID) gltf.Cut {
	transform := node.Transform
	if instance != noInstance {
		transform = node.Instances[instance]
	}
	if frame := p.level.Frame(p.level.Actors[actor].Container); frame != nil {
		transform = frame.Mul(transform)
	}
	return func(mesh *geom.Mesh) *geom.Mesh {
		pieces := p.pieces.Get(placedMesh{actor, node, mesh}, func(placedMesh) map[components.CellID]*geom.Mesh {
			return p.shareOut(geom.Placement{Mesh: mesh, Transform: transform}, p.spans[actor].cells)
		})
		if pieces == nil {
			return mesh
		}
		return pieces[cell]
	}
}

// shareOut returns nil unless the mesh has several pieces, all in these cells.
func (p *Plan) shareOut(whole geom.Placement, cells []components.CellID) map[components.CellID]*geom.Mesh {
	grid := p.cut.Level.Grid
	pieces, err := slice.Split(whole, grid.Height, grid.Width)
	if err != nil || len(pieces) < 2 {
		return nil
	}
	shares := make(map[components.CellID]*geom.Mesh, len(pieces))
	for _, piece := range pieces {
		id := components.CellID{X: piece.Cell[0], Y: piece.Cell[1], Z: piece.Cell[2]}
		if _, found := slices.BinarySearchFunc(cells, id, components.CellID.Compare); !found {
			return nil
		}
		shares[id] = piece.Placement.Mesh
		if whole.Transform.Determinant() < 0 {
			rewind(piece.Placement.Mesh) // It was wound for world space, and goes back under its node's mirror.
		}
	}
	return shares
}

func rewind(mesh *geom.Mesh) {
	for i := range mesh.Surfaces {
		for corners := range slices.Chunk(mesh.Surfaces[i].Indices, 3) {
			corners[1], corners[2] = corners[2], corners[1]
		}
	}
}
