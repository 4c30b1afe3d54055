// Package packing makes a file small, and gives it back to the byte. The compression is gzip's. Numbers
// are first laid out so that gzip finds more in them: see "Packed files" in docs/formats.md.
package packing

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/geom"
)

// The kinds of segment. Each starts with its kind and three more numbers, of 32 bits.
const (
	kindBytes    = iota // A count; then that many bytes.
	kindDeltas          // Rows, columns, and bytes in a number; then the numbers' differences, in planes of bytes.
	kindLookup          // Rows, columns, and bytes in a value; then for each column a segment of values, and one of picks.
	kindAgain           // Which of the earlier segments of deltas it repeats.
	kindBase64          // Then a segment, whose bytes are to be written in base64.
	kindPlanes          // As deltas, but the numbers themselves.
	kindNumerals        // Then a segment of text, and one of the 64-bit floats that are to be written at its marks.
	kindMoved           // Which of the outermost segments its points come from; then a segment of the transform, and one of differences.
)

// Array is a stretch of a file that holds rows of numbers.
type Array struct {
	Offset, Length int
	Columns        int
	Size           int  // The bytes of a number: 1, 2 or 4.
	Unordered      bool // A row says nothing of the next, as with transforms, so no layout need be tried.
	Base64         bool // The stretch is the numbers' text.
	JSON           bool // The stretch is part of a JSON document, and has no rows.
	// MovedBy, if set, may take the points of an earlier array to these, but for rounding.
	MovedBy *geom.Affine
}

type segment struct {
	kind     int
	numbers  [3]int
	body     []byte
	children []segment
}

func bytesSegment(data []byte) segment {
	return segment{kind: kindBytes, numbers: [3]int{len(data)}, body: data}
}

// smallestArray is the size below which another layout saves less than it costs.
const smallestArray = 256

// level packs within a hundredth of the best, in two thirds of the time.
const level = 6

// shortestBlock is the length from which a plane of bytes pays for Huffman codes of its own.
const shortestBlock = 512

// This gzip is twice as fast as Go's own, and its bytes do not change with the version of Go.
var compressors sync.Pool

// Pack returns a file in packed form. The arrays are in order, and do not overlap.
func Pack(data []byte, arrays ...Array) []byte {
	packed := bytes.NewBuffer(make([]byte, 0, len(data)/4))
	compressor, ok := compressors.Get().(*gzip.Writer)
	if !ok {
		compressor, _ = gzip.NewWriterLevel(nil, level) // The level is valid.
	}
	w := writer{compressor, map[deltasKey]int{}}
	defer compressors.Put(w.Writer)
	w.Reset(packed)
	done := 0
	var points []earlierPoints
	segments := 0
	for _, a := range arrays {
		stretch := data[a.Offset:][:a.Length]
		s := a.segment(stretch, points)
		hasPoints := a.Columns == 3 && a.Size == 4 && !a.Base64 && len(stretch) >= smallestArray
		if s.kind == kindBytes && !hasPoints {
			continue
		}
		w.segment(bytesSegment(data[done:a.Offset]))
		w.segment(s)
		segments += 2
		if hasPoints {
			points = append(points, earlierPoints{stretch, segments - 1})
		}
		done = a.Offset + a.Length
	}
	w.segment(bytesSegment(data[done:]))
	_ = w.Close() // A buffer takes anything.
	return packed.Bytes()
}

func (a Array) segment(data []byte, earlier []earlierPoints) segment {
	if len(data) < smallestArray {
		return bytesSegment(data)
	}
	if a.JSON {
		return numerals(data)
	}
	if !a.Base64 {
		return a.arrange(data, earlier)
	}
	decoded, err := base64.StdEncoding.Strict().AppendDecode(nil, data)
	hasLineEnds := base64.StdEncoding.EncodedLen(len(decoded)) != len(data)
	if err != nil || hasLineEnds {
		return bytesSegment(data)
	}
	return segment{kind: kindBase64, children: []segment{a.arrange(decoded, nil)}}
}

type deltasKey struct {
	numbers [3]int
	body    xxh3.Uint128
}

type writer struct {
	*gzip.Writer
	deltas map[deltasKey]int // Gzip sees only the last 32 KiB, so it would miss most repeats.
}

func (w writer) segment(s segment) {
	if s.kind == kindDeltas {
		key := deltasKey{s.numbers, xxh3.Hash128(s.body)}
		if earlier, ok := w.deltas[key]; ok {
			s = segment{kind: kindAgain, numbers: [3]int{earlier}}
		} else {
			w.deltas[key] = len(w.deltas)
		}
	}
	header := [4]uint32{uint32(s.kind), uint32(s.numbers[0]), uint32(s.numbers[1]), uint32(s.numbers[2])}
	_ = binary.Write(w, binary.LittleEndian, header[:]) // A buffer takes anything.
	w.body(s)
	for _, child := range s.children {
		w.segment(child)
	}
}

// body ends a block after each long plane, since the high bytes of numbers are nothing like their low ones.
func (w writer) body(s segment) {
	rows := s.numbers[0]
	if s.kind == kindBytes || rows < shortestBlock {
		_, _ = w.Write(s.body)
		return
	}
	for plane := range slices.Chunk(s.body, rows) {
		_, _ = w.Write(plane)
		_ = w.Flush()
	}
}
