package export

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// A record is a batch as bytes, about an origin of whole metres: a recordHeader, and then each list that it counts.
type recordHeader struct {
	Layer, Mesh                          uint16
	Ghost                                bool
	Chunk                                hexa.Tile
	Origin                               geom.Vec3
	Instances, Variations, Tiles, Floors uint32
}

const (
	instanceBytes  = 8 * 4
	variationBytes = 4 * 4
)

var (
	littleEndian = binary.LittleEndian
	errBadRecord = errors.New("a part of the export does not fit this world")
)

// appendRecord leaves out tiles and floors unless the instances are to be named.
func appendRecord(out []byte, b *Batch, named bool) []byte {
	origin, shift := b.roundOrigin()
	h := recordHeader{Layer: uint16(b.Layer), Mesh: uint16(b.Mesh), Ghost: b.Ghost, Chunk: b.Chunk, Origin: origin}
	h.Instances, h.Variations = uint32(len(b.Instances)), uint32(len(b.Variations))
	if named {
		h.Tiles, h.Floors = uint32(len(b.Tiles)), uint32(len(b.Floors))
	}
	out, _ = binary.Append(out, littleEndian, &h) // These types all have fixed sizes.
	for i := range b.Instances {
		in := &b.Instances[i]
		p := in.Position(shift).Narrow()
		out = appendPair(appendPair(out, p[0], p[1]), p[2], in.Scale)
		out = appendPair(appendPair(out, in.Rotation[0], in.Rotation[1]), in.Rotation[2], in.Rotation[3])
	}
	for _, v := range b.Variations {
		out = appendPair(appendPair(out, v.Stretch, v.Tint[0]), v.Tint[1], v.Tint[2])
	}
	if named {
		out, _ = binary.Append(out, littleEndian, b.Tiles)
		out, _ = binary.Append(out, littleEndian, b.Floors)
	}
	return out
}

func appendPair(out []byte, a, b float32) []byte {
	return littleEndian.AppendUint64(out, uint64(math.Float32bits(a))|uint64(math.Float32bits(b))<<32)
}

// readRecord fills a batch from the record that starts data.
func readRecord(data []byte, b *Batch, f *hexa.Field) (rest []byte, err error) {
	var h recordHeader
	start, err := binary.Decode(data, littleEndian, &h)
	if err != nil || !h.fits(f, len(data)-start) {
		return nil, errBadRecord
	}
	b.Layer, b.Mesh, b.Ghost, b.Chunk, b.Origin = int(h.Layer), int(h.Mesh), h.Ghost, h.Chunk, h.Origin
	b.Instances, b.Variations = resize(b.Instances, h.Instances), resize(b.Variations, h.Variations)
	b.Tiles, b.Floors, data = resize(b.Tiles, h.Tiles), resize(b.Floors, h.Floors), data[start:]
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
	return data[tiles+floors:], nil
}

func (h *recordHeader) fits(f *hexa.Field, bytes int) bool {
	parallel := func(count uint32) bool { return count == 0 || count == h.Instances }
	return int(h.Layer) < len(f.Layers) && int(h.Mesh) < len(f.Meshes) && parallel(h.Variations) && parallel(h.Tiles) && parallel(h.Floors) &&
		instanceBytes*int64(h.Instances)+variationBytes*int64(h.Variations)+8*int64(h.Tiles)+4*int64(h.Floors) <= int64(bytes)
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
