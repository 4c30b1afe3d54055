package packages

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// Pack returns the packed copy of a GLB or a mesh. Nothing else may read the file meanwhile.
func Pack(file gltf.Binary) []byte {
	outline := outlineOf(file.Data)
	defer copy(outline.Parts.Transforms, slices.Clone(outline.Parts.Transforms))
	maskTransforms(outline)
	return packing.Pack(file.Data, file.Arrays...)
}

// unpack returns a file, given the bytes of what [built.File.Fetched] names.
func unpack(folder *built.Folder, file built.File, fetched []byte) ([]byte, error) {
	if file.PackedSum == "" {
		return fetched, nil
	}
	data, err := Unpack(fetched, file.Bytes)
	if err != nil || built.Sum(data) != file.Sum {
		return nil, folder.Mismatch(file.Fetched().Path)
	}
	return data, nil
}

// Unpack undoes [Pack], for a file of at most limit bytes.
func Unpack(packed []byte, limit int64) ([]byte, error) {
	data, err := packing.Unpack(packed, limit)
	maskTransforms(outlineOf(data))
	return data, err
}

// textStart is where a GLB's JSON starts.
const textStart = 20

// outlineOf is empty for anything but a package.
func outlineOf(glb []byte) gltf.Outline {
	if len(glb) < textStart || !bytes.HasPrefix(glb, []byte("glTF")) {
		return gltf.Outline{}
	}
	text := glb[textStart:]
	text = text[:min(int64(binary.LittleEndian.Uint32(glb[12:])), int64(len(text)))]
	if !bytes.Contains(text, []byte(gltf.PackageExtension)) {
		return gltf.Outline{}
	}
	return gltf.OutlineOf(text)
}

// maskTransforms XORs the transforms of a package's table with those that its nodes give. They mostly agree,
// which leaves zeros, so a game downloads each transform once. Doing it again undoes it.
func maskTransforms(outline gltf.Outline) {
	parts := &outline.Parts
	rows, err := base64.StdEncoding.AppendDecode(nil, parts.Transforms)
	if err != nil || len(rows) != transformBytes*len(parts.Nodes) {
		return // The file's sum will show that it is damaged.
	}
	for i, node := range parts.Nodes {
		_, isInstance := slices.BinarySearch(parts.GPUInstances, i)
		if !isInstance && node < len(outline.Transforms) {
			mask(rows[transformBytes*i:], &outline.Transforms[node])
		}
	}
	base64.StdEncoding.Encode(parts.Transforms, rows)
}

const transformBytes = 12 * 8

func mask(row []byte, transform *geom.Affine) {
	for _, v := range [4]geom.Vec3{transform.X, transform.Y, transform.Z, transform.Origin} {
		for _, number := range [3]float64{v.X, v.Y, v.Z} {
			binary.LittleEndian.PutUint64(row, binary.LittleEndian.Uint64(row)^math.Float64bits(number))
			row = row[8:]
		}
	}
}
