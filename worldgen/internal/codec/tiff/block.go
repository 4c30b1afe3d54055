package tiff

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// The values of Compression.
const (
	uncompressed = 1
	lempelZiv    = 5
	deflate      = 8
	packBits     = 32773
	oldDeflate   = 32946
	zstandard    = 50000
)

// The values of Predictor.
const (
	bySample = 2
	byByte   = 3
)

// rows returns the first count rows of a block, as an uncompressed file would hold them.
func (p *picture) rows(block, count int) ([]byte, error) {
	compression := p.small(tagCompression, uncompressed)
	packed, err := unpack(compression, p.slice(p.at(p.offsets, block), p.at(p.lengths, block), 1))
	if err != nil {
		return nil, err
	}
	defer func() { _ = packed.Close() }()
	rows := make([]byte, count*p.rowBytes())
	if _, err := io.ReadFull(packed, rows); err != nil {
		return nil, errDamaged
	}
	if compression == uncompressed || compression == packBits {
		return rows, nil // These have no predictor, whatever the tag says.
	}
	for row := range slices.Chunk(rows, p.rowBytes()) {
		switch p.small(tagPredictor, 1) {
		case bySample:
			p.addSamples(row)
		case byByte:
			p.addBytes(row)
		}
	}
	return rows, nil
}

func unpack(compression int, data []byte) (io.ReadCloser, error) {
	switch compression {
	case uncompressed:
		return io.NopCloser(bytes.NewReader(data)), nil
	case packBits:
		return io.NopCloser(bytes.NewReader(unpackBits(data))), nil
	case lempelZiv:
		return lzw.NewReader(bytes.NewReader(data), lzw.MSB, 8), nil
	case deflate, oldDeflate:
		if reader, err := zlib.NewReader(bytes.NewReader(data)); err == nil {
			return reader, nil
		}
	case zstandard:
		if reader, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1)); err == nil {
			return reader.IOReadCloser(), nil
		}
	default:
		return nil, fmt.Errorf("the TIFF's compression, number %d, is not read; export it with Deflate, LZW or none", compression)
	}
	return nil, errDamaged
}

func unpackBits(data []byte) (out []byte) {
	for len(data) > 1 {
		switch n := int(int8(data[0])); {
		case n >= 0:
			end := min(n+2, len(data))
			out, data = append(out, data[1:end]...), data[end:]
		case n == -128:
			data = data[1:]
		default:
			out, data = append(out, bytes.Repeat(data[1:2], 1-n)...), data[2:]
		}
	}
	return out
}

// addSamples undoes the differences between each sample and the one to its left.
func (p *picture) addSamples(row []byte) {
	size, pixel := p.sampleBytes, p.channels*p.sampleBytes
	for i := pixel; i < len(row); i += size {
		sum := p.number(row[i:i+size]) + p.number(row[i-pixel:i-pixel+size])
		for significance := range size {
			row[i+p.byteAt(significance)] = byte(sum >> (8 * significance))
		}
	}
}

// addBytes undoes the predictor for floats, which stores the differences of a row's bytes, the most significant of every sample first.
func (p *picture) addBytes(row []byte) {
	planes := slices.Clone(row)
	for i := p.channels; i < len(planes); i++ {
		planes[i] += planes[i-p.channels]
	}
	count := len(row) / p.sampleBytes
	for plane := range p.sampleBytes {
		at := p.byteAt(p.sampleBytes - 1 - plane)
		for i, b := range planes[plane*count : (plane+1)*count] {
			row[i*p.sampleBytes+at] = b
		}
	}
}

// byteAt returns where in a sample the file keeps a byte, counting from the least significant.
func (p *picture) byteAt(significance int) int {
	if p.order == binary.BigEndian {
		return p.sampleBytes - 1 - significance
	}
	return significance
}
