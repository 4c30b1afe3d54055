package packages

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// Pack returns the packed copy of a GLB or a mesh.
func Pack(file gltf.Binary) []byte {
	data := slices.Clone(file.Data)
	maskTransforms(data)
	return packing.Pack(data, file.Arrays...)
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
	maskTransforms(data)
	return data, err
}

// textStart is where a GLB's JSON starts.
const textStart = 20

// maskTransforms XORs the transforms of a package's table with those that its nodes give. They mostly agree,
// which leaves zeros, so a game downloads each transform once. Doing it again undoes it.
func maskTransforms(glb []byte) {
	if len(glb) < textStart || !bytes.HasPrefix(glb, []byte("glTF")) {
		return
	}
	text := glb[textStart:]
	text = text[:min(int64(binary.LittleEndian.Uint32(glb[12:])), int64(len(text)))]
	if !bytes.Contains(text, []byte(gltf.PackageExtension)) {
		return
	}
	outline := gltf.OutlineOf(text)
	var t table
	if json.Unmarshal(outline.Table, &t) != nil {
		return // The file's sum will show that it is damaged.
	}
	const key = `"transforms":"`
	at := bytes.Index(outline.Table, base64.StdEncoding.AppendEncode([]byte(key), t.Transforms))
	if at < 0 || len(t.Transforms) != transformBytes*len(t.Nodes) {
		return
	}

	transforms := outline.Transforms
	for i, node := range t.Nodes {
		_, isInstance := slices.BinarySearch(t.GPUInstances, i)
		if !isInstance && node >= 0 && node < len(transforms) {
			mask(t.Transforms[transformBytes*i:], &transforms[node])
		}
	}
	base64.StdEncoding.Encode(outline.Table[at+len(key):], t.Transforms)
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
