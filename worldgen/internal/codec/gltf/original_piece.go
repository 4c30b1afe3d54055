package gltf

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Cut returns the piece of a mesh that a package holds, wound as the mesh is, or nil if it
// holds none. It returns the mesh itself if that cannot be shared out. Only UVs, indices and
// materials are read from a piece.
type Cut func(*geom.Mesh) *geom.Mesh

// packedMesh is a mesh's triangles with every attribute, positions too, among the UV sets.
// Whatever clips it therefore interpolates them all, and leaves them in the node's own space.
type packedMesh struct {
	geom.Mesh
	primitives map[*geom.Material]*sourcePrimitive // Each surface has a material of its own, as a label.
}

func (p *sourcePrimitive) columns() []column {
	return slices.Concat(p.attributes, slices.Concat(p.targets...))
}

func (m *sourceMesh) pack(zUp bool) *packedMesh {
	packed := &packedMesh{geom.Mesh{Name: textOf(m.fields["name"])}, map[*geom.Material]*sourcePrimitive{}}
	for i := range m.primitives {
		p := &m.primitives[i]
		if p.attribute("JOINTS_0") != nil {
			return &packedMesh{} // There is no joint between two others, so it stays whole.
		}
		if p.mode < triangleList {
			continue
		}
		s := geom.Surface{Indices: triangulate(p.corners, p.mode), Positions: p.positions(), Material: new(geom.Material)}
		for k := 0; !zUp && k < len(s.Positions); k++ {
			s.Positions[k] = toZUp(geom.Widen(s.Positions[k])).Narrow()
		}
		for _, c := range p.columns() {
			sets := [2][][2]float32{make([][2]float32, c.count), make([][2]float32, c.count)}
			for row := range c.count {
				v := c.at(row)
				sets[0][row], sets[1][row] = [2]float32(v[:2]), [2]float32(v[2:])
			}
			s.UVs = append(s.UVs, sets[:(c.width+1)/2]...)
		}
		packed.Surfaces, packed.primitives[s.Material] = append(packed.Surfaces, s), p
	}
	return packed
}

// unpack returns the primitives of a piece.
func (m *packedMesh) unpack(piece *geom.Mesh) (primitives []sourcePrimitive) {
	for i := range piece.Surfaces {
		s := &piece.Surfaces[i]
		whole, sets := m.primitives[s.Material], s.UVs
		unpack := func(columns []column) []column {
			columns = slices.Clone(columns)
			for k := range columns {
				c := &columns[k]
				low, high := sets[0], sets[(c.width-1)/2]
				c.count, c.at = len(low), func(row int) [4]float32 { return [4]float32{low[row][0], low[row][1], high[row][0], high[row][1]} }
				sets = sets[(c.width+1)/2:]
				if c.normalized {
					*c = c.asFloats(c.width)
				}
			}
			return columns
		}
		p := sourcePrimitive{fields: whole.fields, mode: triangleList, corners: s.Indices, attributes: unpack(whole.attributes)}
		for _, target := range whole.targets {
			p.targets = append(p.targets, unpack(target))
		}
		p.mendDirections()
		p.mendWeights()
		primitives = append(primitives, p)
	}
	return primitives
}
