package geom

import "encoding/json"

// Mesh is geometry in its own space, Z up. Meshes are shared, so treat them as read-only.
type Mesh struct {
	Name     string
	Surfaces []Surface
	Extras   json.RawMessage // The author's own data, as found.
}

// Surface is the triangles of a mesh that share a material. Their front faces
// wind anticlockwise. Each attribute is empty or has one entry for each position.
type Surface struct {
	Indices   []uint32 // Three for each triangle.
	Positions [][3]float32
	Normals   [][3]float32
	Tangents  [][4]float32
	UVs       [][][2]float32 // One list for each set.
	Colors    [][4]float32   // Linear RGBA.
	Material  *Material      // Nil is plain white.
}

// Material says how a surface looks.
type Material struct {
	Name        string
	BaseColor   [4]float32 // Linear RGBA.
	DoubleSided bool
	// Textures are all that the material uses.
	Textures []Texture
	// Definition is the whole glTF material, whose texture indices point into
	// Textures. It is empty where the fields above say everything.
	Definition json.RawMessage
}

// Texture is an image and how to sample it.
type Texture struct {
	Image   *Image
	Sampler json.RawMessage // The glTF sampler; empty for the default.
}

// Image is an encoded picture. Equal pictures in a level are one Image.
type Image struct {
	Name      string
	MediaType string
	Data      []byte
}

// Triangles counts the triangles.
func (m *Mesh) Triangles() int {
	var count int
	for i := range m.Surfaces {
		count += len(m.Surfaces[i].Indices) / 3
	}
	return count
}

// Bounds returns the tight box round the transformed triangles.
func (m *Mesh) Bounds(transform Affine) Box {
	bounds := EmptyBox()
	for i := range m.Surfaces {
		surface := &m.Surfaces[i]
		for _, index := range surface.Indices {
			if p := transform.Point(Widen(surface.Positions[index])); !bounds.Contains(p) {
				bounds = bounds.Extend(p)
			}
		}
	}
	return bounds
}

// Bytes is the size of the vertices and indices in memory, without images.
func (m *Mesh) Bytes() int64 {
	var words int
	for i := range m.Surfaces {
		s := &m.Surfaces[i]
		words += len(s.Indices) + 3*(len(s.Positions)+len(s.Normals)) + 4*(len(s.Tangents)+len(s.Colors)) + 2*len(s.UVs)*len(s.Positions)
	}
	return 4 * int64(words)
}

// Triangle returns the i-th triangle.
func (s *Surface) Triangle(i int) Triangle {
	corners := s.Indices[3*i : 3*i+3]
	return Triangle{Widen(s.Positions[corners[0]]), Widen(s.Positions[corners[1]]), Widen(s.Positions[corners[2]])}
}

// BoxMesh returns a box with flat normals.
func BoxMesh(name string, box Box, material *Material) *Mesh {
	surface := Surface{Material: material}
	ends := [2][3]float32{box.Min.Narrow(), box.Max.Narrow()}
	for axis := range 3 {
		for side := range 2 {
			first := uint32(len(surface.Positions))
			u, v := (axis+2-side)%3, (axis+1+side)%3
			for _, corner := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
				var position, normal [3]float32
				position[axis], position[u], position[v] = ends[side][axis], ends[corner[0]][u], ends[corner[1]][v]
				normal[axis] = float32(2*side - 1)
				surface.Positions = append(surface.Positions, position)
				surface.Normals = append(surface.Normals, normal)
			}
			surface.Indices = append(surface.Indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return &Mesh{Name: name, Surfaces: []Surface{surface}}
}
