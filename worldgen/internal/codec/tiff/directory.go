package tiff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// The tags that are read.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBits            = 258
	tagCompression     = 259
	tagPhotometric     = 262
	tagStripOffsets    = 273
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagPlanar          = 284
	tagPredictor       = 317
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileBytes       = 325
	tagSampleFormat    = 339
	tagPixelScale      = 33550 // GeoTIFF's, as are the next three.
	tagTiepoint        = 33922
	tagTransformation  = 34264
	tagGeoKeys         = 34735
	tagMetadata        = 42112 // GDAL's, as is the next.
	tagNoData          = 42113
)

// typeBytes is the size of each type of field that is read: BYTE, ASCII, SHORT, LONG, DOUBLE and LONG8.
var typeBytes = map[uint64]uint64{1: 1, 2: 1, 3: 2, 4: 4, 12: 8, 16: 8}

var errDamaged = errors.New("the TIFF is damaged or cut short; export it again")

// Is reports whether data starts as a TIFF or a BigTIFF does.
func Is(data []byte) bool {
	for _, signature := range []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"} {
		if bytes.HasPrefix(data, []byte(signature)) {
			return true
		}
	}
	return false
}

type field struct {
	size uint64 // Of one value.
	data []byte
}

// directory is the fields of a file's first picture.
type directory struct {
	file   []byte
	order  binary.ByteOrder
	fields map[uint64]field
}

func readDirectory(file []byte) (*directory, error) {
	d := &directory{file, binary.LittleEndian, map[uint64]field{}}
	if len(file) < 16 {
		return nil, errDamaged
	}
	if file[0] == 'M' {
		d.order = binary.BigEndian
	}
	word, countBytes := uint64(4), uint64(2)
	if d.order.Uint16(file[2:]) == '+' {
		word, countBytes = 8, 8
	}
	start, entryBytes := d.number(file[word:2*word]), 4+2*word
	entries := d.slice(start+countBytes, d.number(d.slice(start, 1, countBytes)), entryBytes)
	if entries == nil {
		return nil, errDamaged
	}
	for ; len(entries) > 0; entries = entries[entryBytes:] {
		size, count, value := typeBytes[d.number(entries[2:4])], d.number(entries[4:4+word]), entries[4+word:entryBytes]
		switch {
		case size == 0:
		case count <= word/size:
			d.fields[d.number(entries[:2])] = field{size, value[:count*size]}
		default:
			d.fields[d.number(entries[:2])] = field{size, d.slice(d.number(value), count, size)}
		}
	}
	return d, nil
}

// slice returns count values of a size, or nil if they are not all in the file.
func (d *directory) slice(offset, count, size uint64) []byte {
	if length := uint64(len(d.file)); offset > length || count > (length-offset)/size {
		return nil
	}
	return d.file[offset : offset+count*size]
}

func (d *directory) number(data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(d.order.Uint16(data))
	case 4:
		return uint64(d.order.Uint32(data))
	case 8:
		return d.order.Uint64(data)
	}
	return 0
}

// at returns a field's value at an index, or 0 if it has none there.
func (d *directory) at(tag uint64, index int) uint64 {
	f := d.fields[tag]
	if end := uint64(index+1) * f.size; end <= uint64(len(f.data)) {
		return d.number(f.data[end-f.size : end])
	}
	return 0
}

// small returns a field's first value, or what stands for it when it is absent, capped so that products fit.
func (d *directory) small(tag uint64, absent int) int {
	if _, ok := d.fields[tag]; !ok {
		return absent
	}
	return int(min(d.at(tag, 0), 1<<28))
}

// count returns how many values a field has.
func (d *directory) count(tag uint64) int {
	f := d.fields[tag]
	return len(f.data) / int(max(f.size, 1))
}

// double returns the value at an index of a field of DOUBLEs, or 0 if it has none there.
func (d *directory) double(tag uint64, index int) float64 {
	return math.Float64frombits(d.at(tag, index))
}

func (d *directory) text(tag uint64) string { return strings.Trim(string(d.fields[tag].data), " \x00") }
