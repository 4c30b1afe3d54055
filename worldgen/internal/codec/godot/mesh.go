package godot

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// The bits of Mesh.ArrayFormat.
const (
	hasVertex  = 1 << 0
	hasNormal  = 1 << 1
	hasTangent = 1 << 2
	hasColor   = 1 << 3
	hasUV      = 1 << 4
	hasUV2     = 1 << 5
	hasIndex   = 1 << 12
	// layout2, from Godot 4.2, keeps all positions before all normals.
	layout2 = 1 << 35
)

const (
	triangles   = 3 // Mesh.PRIMITIVE_TRIANGLES.
	maxSurfaces = 256
)

func (w *writer) mesh(id string, mesh *geom.Mesh, tinted bool) error {
	surfaces := slices.DeleteFunc(slices.Clone(mesh.Surfaces), func(s geom.Surface) bool { return len(s.Indices) == 0 })
	if len(surfaces) > maxSurfaces {
		return fmt.Errorf("meshes.%s has %d materials, and a Godot mesh holds %d; merge some", mesh.Name, len(surfaces), maxSurfaces)
	}
	materials := make([]string, len(surfaces))
	for i := range surfaces {
		materials[i] = w.material(materialUse{surfaces[i].Material, tinted || len(surfaces[i].Colors) > 0})
	}
	w.open("ArrayMesh", id)
	w.printf("resource_name = %s\n_surfaces = [", Quote(mesh.Name))
	for i := range surfaces {
		if i > 0 {
			w.printf(", ")
		}
		w.surface(withNormals(&surfaces[i]), materials[i])
	}
	w.printf("]\n")
	return nil
}

// withNormals gives a surface without normals flat ones, as glTF asks.
func withNormals(s *geom.Surface) *geom.Surface {
	if len(s.Normals) > 0 {
		return s
	}
	flat := flatten.Select(s, s.Indices)
	flat.Material = s.Material
	for i := range s.Indices {
		triangle := s.Triangle(i / 3)
		flat.Indices, flat.Normals = append(flat.Indices, uint32(i)), append(flat.Normals, flatten.Unit(triangle.Normal()))
	}
	return &flat
}

func (w *writer) surface(s *geom.Surface, material string) {
	bounds := geom.EmptyBox()
	for _, p := range s.Positions {
		bounds = bounds.Extend(yUp(p))
	}
	size := bounds.Size()
	w.printf("{\n\"aabb\": AABB(%s),\n", Numbers(bounds.Min.X, bounds.Min.Y, bounds.Min.Z, size.X, size.Y, size.Z))
	attributes, format := attributeData(s)
	if format != 0 {
		w.printf("\"attribute_data\": %s,\n", w.bytes(attributes))
	}
	w.printf("\"format\": %d,\n", format|layout2|hasVertex|hasNormal|hasTangent|hasIndex)
	w.printf("\"index_count\": %d,\n\"index_data\": %s,\n", len(s.Indices), w.bytes(indexData(s)))
	w.printf("\"material\": SubResource(%q),\n\"primitive\": %d,\n\"uv_scale\": Vector4(0, 0, 0, 0),\n", material, triangles)
	w.printf("\"vertex_count\": %d,\n\"vertex_data\": %s\n}", len(s.Positions), w.bytes(vertexData(s)))
}

func yUp(v [3]float32) geom.Vec3 { return geom.Widen([3]float32{v[0], v[2], 0 - v[1]}) }

func appendFloats(data []byte, values ...float32) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
	}
	return data
}

// vertexData pairs each normal with a tangent, as Godot's own meshes do. Any
// at a right angle serves, since no normal map is written.
func vertexData(s *geom.Surface) (data []byte) {
	for _, position := range s.Positions {
		p := yUp(position).Narrow()
		data = appendFloats(data, p[:]...)
	}
	for _, normal := range s.Normals {
		n := geom.Widen(flatten.Unit(yUp(normal)))
		tangent := geom.Vec3{X: n.Z, Z: -n.X}
		if tangent == (geom.Vec3{}) {
			tangent.X = 1
		}
		t := octahedral(tangent)
		t.Y = float64(t.Y/2) + 0.5 // The upper half stands for a positive sign.
		data = appendUnits(appendUnits(data, octahedral(n)), t)
	}
	return data
}

// octahedral folds a direction into the unit square.
func octahedral(v geom.Vec3) geom.Vec2 {
	length := math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z)
	folded := geom.Vec2{X: v.X / length, Y: v.Y / length}
	if v.Z < 0 {
		folded = geom.Vec2{X: math.Copysign(1-math.Abs(folded.Y), v.X), Y: math.Copysign(1-math.Abs(folded.X), v.Y)}
	}
	return folded.Scale(0.5).Add(geom.Vec2{X: 0.5, Y: 0.5})
}

func appendUnits(data []byte, v geom.Vec2) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(data, uint16(v.X*math.MaxUint16)), uint16(v.Y*math.MaxUint16))
}

// attributeData interleaves colours, the texture coordinates that base colour uses, and the first other set, which a lightmap may use.
func attributeData(s *geom.Surface) (data []byte, format int64) {
	var uvs, others [][2]float32
	albedo := readLook(s.Material).albedo(s.Material)
	if set := albedo.uvSet; set >= 0 && set < len(s.UVs) {
		uvs = s.UVs[set]
		if rest := slices.Delete(slices.Clone(s.UVs), set, set+1); len(rest) > 0 {
			others = rest[0]
		}
	}
	for i := range s.Positions {
		if len(s.Colors) > 0 {
			format |= hasColor
			for _, channel := range s.Colors[i] {
				data = append(data, uint8(math.Round(unitRange(channel)*math.MaxUint8)))
			}
		}
		if len(uvs) > 0 {
			format |= hasUV
			uv := albedo.turn(uvs[i])
			data = appendFloats(data, uv[:]...)
		}
		if len(others) > 0 {
			format |= hasUV2
			data = appendFloats(data, others[i][:]...)
		}
	}
	return data, format
}

// unitRange clamps to [0, 1], and takes NaN for 0.
func unitRange(v float32) float64 {
	if v > 0 {
		return float64(min(v, 1))
	}
	return 0
}

// indexData winds clockwise, as Godot's front faces do. Godot infers the width of an index from the count of vertices.
func indexData(s *geom.Surface) (data []byte) {
	for corners := range slices.Chunk(s.Indices, 3) {
		for _, index := range [3]uint32{corners[0], corners[2], corners[1]} {
			if len(s.Positions) <= 1<<16 {
				data = binary.LittleEndian.AppendUint16(data, uint16(index))
			} else {
				data = binary.LittleEndian.AppendUint32(data, index)
			}
		}
	}
	return data
}
