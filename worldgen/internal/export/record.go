package export

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// A record is a batch as bytes, about an origin of whole metres: a recordHeader, and then each list that it counts.
type recordHeader struct {
	Layer, Mesh                          uint16
	Ghost                                bool
	Chunk                                hexa.Tile
	Origin                               geom.Vec3
	Instances, Variations, Tiles, Floors uint32
	Packed                               uint32
	Tinted, Flawed                       bool // Of the packed instances: they have colours; one is not finite.
}

// recordLists says what a record holds.
type recordLists struct {
	named  bool // Instances and their tiles, for a node each.
	packed bool // Instances as a GLB stores them.
	tinted bool
}

const (
	instanceBytes  = 8 * 4
	variationBytes = 4 * 4
)

var (
	littleEndian = binary.LittleEndian
	headerBytes  = binary.Size(recordHeader{})
	errBadRecord = errors.New("a part of the export does not fit this world")
)

func appendRecord(out []byte, b *Batch, lists recordLists) []byte {
	origin, shift := b.roundOrigin()
	h := recordHeader{Layer: uint16(b.Layer), Mesh: uint16(b.Mesh), Ghost: b.Ghost, Chunk: b.Chunk, Origin: origin}
	start := len(out)
	out = append(out, make([]byte, headerBytes)...)
	if lists.packed {
		h.Packed, h.Tinted = uint32(len(b.Instances)), lists.tinted
		out, h.Flawed = appendPacked(out, b, shift, lists.tinted)
	}
	if lists.named {
		h.Instances, h.Variations = uint32(len(b.Instances)), uint32(len(b.Variations))
		h.Tiles, h.Floors = uint32(len(b.Tiles)), uint32(len(b.Floors))
		out = appendNamed(out, b, shift)
	}
	_, _ = binary.Encode(out[start:], littleEndian, &h) // These types all have fixed sizes.
	return out
}

func appendPacked(out []byte, b *Batch, shift geom.Vec3, tinted bool) (_ []byte, flawed bool) {
	start, size := len(out), gltf.PackedSize(len(b.Instances), tinted)
	out = slices.Grow(out, size)[:start+size]
	packed := gltf.Packed{Count: len(b.Instances), Data: out[start:]}
	var instance gltf.Instance
	for i := range b.Instances {
		from := &b.Instances[i]
		instance.Position[0] = float32(shift.X + float64(from.Offset[0]))
		instance.Position[1] = float32(shift.Y + float64(from.Offset[1]))
		instance.Position[2] = float32(shift.Z + float64(from.Offset[2]))
		instance.Rotation = from.Rotation
		instance.Scale[0], instance.Scale[1], instance.Scale[2] = from.Scale, from.Scale, b.height(i)
		if !packed.Set(i, &instance) {
			flawed = true
		}
	}
	if tinted {
		for i := range b.Variations {
			packed.SetColor(i, b.Variations[i].Tint)
		}
	}
	return out, flawed
}

func appendNamed(out []byte, b *Batch, shift geom.Vec3) []byte {
	for i := range b.Instances {
		in := &b.Instances[i]
		p := in.Position(shift).Narrow()
		out = appendPair(appendPair(out, p[0], p[1]), p[2], in.Scale)
		out = appendPair(appendPair(out, in.Rotation[0], in.Rotation[1]), in.Rotation[2], in.Rotation[3])
	}
	for _, v := range b.Variations {
		out = appendPair(appendPair(out, v.Stretch, v.Tint[0]), v.Tint[1], v.Tint[2])
	}
	out, _ = binary.Append(out, littleEndian, b.Tiles)
	out, _ = binary.Append(out, littleEndian, b.Floors)
	return out
}

func appendPair(out []byte, a, b float32) []byte {
	return littleEndian.AppendUint64(out, uint64(math.Float32bits(a))|uint64(math.Float32bits(b))<<32)
}

// readRecord fills a batch from the record that starts data. The packed instances are part of data.
func readRecord(data []byte, b *Batch, f *hexa.Field) (packed gltf.Packed, rest []byte, err error) {
	var h recordHeader
	start, err := binary.Decode(data, littleEndian, &h)
	if err != nil || !h.fits(f, len(data)-start) {
		return packed, nil, errBadRecord
	}
	if h.Flawed {
		return packed, nil, fmt.Errorf("an instance of layer %q is NaN or infinite", f.Layers[h.Layer].Name)
	}
	end := start + gltf.PackedSize(int(h.Packed), h.Tinted)
	packed = gltf.Packed{Count: int(h.Packed), Data: data[start:end]}
	b.Layer, b.Mesh, b.Ghost, b.Chunk, b.Origin = int(h.Layer), int(h.Mesh), h.Ghost, h.Chunk, h.Origin
	b.Instances, b.Variations = resize(b.Instances, h.Instances), resize(b.Variations, h.Variations)
	b.Tiles, b.Floors, data = resize(b.Tiles, h.Tiles), resize(b.Floors, h.Floors), data[end:]
	for i := range b.Instances {
		readInstance((*[instanceBytes]byte)(data), &b.Instances[i])
		data = data[instanceBytes:]
	}
	for i := range b.Variations {
		b.Variations[i] = hexa.Variation{Stretch: floatAt(data, 0), Tint: [3]float32{floatAt(data, 1), floatAt(data, 2), floatAt(data, 3)}}
		data = data[variationBytes:]
	}
	tiles, _ := binary.Decode(data, littleEndian, b.Tiles) // The header fits, so they are there.
	floors, _ := binary.Decode(data[tiles:], littleEndian, b.Floors)
	return packed, data[tiles+floors:], nil
}

func (h *recordHeader) fits(f *hexa.Field, bytes int) bool {
	parallel := func(count uint32) bool { return count == 0 || count == h.Instances }
	size := int64(h.Packed)*int64(gltf.PackedSize(1, h.Tinted)) + instanceBytes*int64(h.Instances) +
		variationBytes*int64(h.Variations) + 8*int64(h.Tiles) + 4*int64(h.Floors)
	return int(h.Layer) < len(f.Layers) && int(h.Mesh) < len(f.Meshes) && size <= int64(bytes) &&
		parallel(h.Variations) && parallel(h.Tiles) && parallel(h.Floors)
}

func resize[T any](list []T, length uint32) []T { return slices.Grow(list[:0], int(length))[:length] }

func floatAt(data []byte, i int) float32 {
	return math.Float32frombits(littleEndian.Uint32(data[4*i:]))
}

func readInstance(record *[instanceBytes]byte, in *hexa.Instance) {
	data := record[:]
	in.Offset[0], in.Offset[1], in.Offset[2], in.Scale = floatAt(data, 0), floatAt(data, 1), floatAt(data, 2), floatAt(data, 3)
	in.Rotation[0], in.Rotation[1], in.Rotation[2], in.Rotation[3] = floatAt(data, 4), floatAt(data, 5), floatAt(data, 6), floatAt(data, 7)
}
