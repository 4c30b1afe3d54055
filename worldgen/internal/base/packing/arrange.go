package packing

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// smallestTried is the size from which it pays to try each layout. A smaller array takes the likeliest.
const smallestTried = 4 << 10

// arrange returns rows of numbers as they are, or in a layout that compresses better.
func (a Array) arrange(data []byte, earlier []earlierPoints) segment {
	columns, size := a.Columns, a.Size
	plain := bytesSegment(data)
	if len(data)%(columns*size) != 0 {
		return plain
	}
	if a.Unordered {
		return planes(data, columns, size)
	}
	layouts := []segment{plain, byDistinctRows(data, columns, size)}
	// Vertices follow each other closely, but instances and actors do not, so their differences are no smaller.
	if size == 4 && columns != 2 && columns != 3 {
		layouts = append(layouts, planes(data, columns, size))
	}
	if s, ok := moved(data, a.MovedBy, earlier); ok {
		layouts = append(layouts, s)
	}
	best := layouts[len(layouts)-1]
	if len(data) < smallestTried {
		return best
	}
	least := math.MaxInt
	for _, layout := range layouts {
		if bytes := layout.estimate(); bytes < least {
			best, least = layout, bytes
		}
	}
	return best
}

// planes stores together the bytes that have one place in their rows.
func planes(data []byte, columns, size int) segment {
	rowBytes := columns * size
	rows := len(data) / rowBytes
	body := make([]byte, len(data))
	for row := range rows {
		for place, value := range data[row*rowBytes:][:rowBytes] {
			body[place*rows+row] = value
		}
	}
	return segment{kind: kindPlanes, numbers: [3]int{rows, columns, size}, body: body}
}

// byDistinctRows stores a row once where many repeat, as the corners of a mesh with flat shading do.
func byDistinctRows(data []byte, columns, size int) segment {
	if columns == 1 {
		return deltas(data, columns, size)
	}
	rowBytes := columns * size
	rows := len(data) / rowBytes
	text := string(data)
	places := make(map[string]uint32, rows)
	var distinct, picks []byte
	for at := 0; at < len(text); at += rowBytes {
		row := text[at : at+rowBytes]
		place, known := places[row]
		if !known {
			place = uint32(len(places))
			places[row] = place
			distinct = append(distinct, row...)
		}
		picks = binary.LittleEndian.AppendUint32(picks, place)
	}
	if 4*len(places) > 3*rows {
		return byDistinctNumbers(data, columns, size)
	}
	children := []segment{byDistinctNumbers(distinct, columns, size), deltas(picks, 1, 4)}
	return segment{kind: kindLookup, numbers: [3]int{rows, 1, rowBytes}, children: children}
}

// byDistinctNumbers stores each number's rank where many repeat, as those that were once quantized do.
func byDistinctNumbers(data []byte, columns, size int) segment {
	if size != 4 || columns > 4 {
		return deltas(data, columns, size)
	}
	rows := len(data) / (columns * size)
	s := segment{kind: kindLookup, numbers: [3]int{rows, columns, size}}
	sorted := make([]uint64, rows) // Each number above its row.
	distinct := 0
	for column := range columns {
		for row := range rows {
			sorted[row] = uint64(numberAt(data, row*columns+column, size))<<32 | uint64(row)
		}
		slices.Sort(sorted)
		var values []byte
		picks := make([]byte, 4*rows)
		for i, entry := range sorted {
			if i == 0 || entry>>32 != sorted[i-1]>>32 {
				values = binary.LittleEndian.AppendUint32(values, uint32(entry>>32))
			}
			binary.LittleEndian.PutUint32(picks[4*int(uint32(entry)):], uint32(len(values)/4-1))
		}
		distinct += len(values) / 4
		s.children = append(s.children, deltas(values, 1, 4), deltas(picks, 1, 4))
	}
	if 4*distinct > 3*rows*columns {
		return deltas(data, columns, size)
	}
	return s
}

func numberAt(data []byte, index, size int) uint32 {
	switch size {
	case 1:
		return uint32(data[index])
	case 2:
		return uint32(binary.LittleEndian.Uint16(data[2*index:]))
	}
	return binary.LittleEndian.Uint32(data[4*index:])
}

// deltas stores each number as its difference from the one above, with the sign in the lowest bit.
func deltas(data []byte, columns, size int) segment {
	rows := len(data) / (columns * size)
	spareBits := 32 - 8*size
	body := make([]byte, len(data))
	for column := range columns {
		planes := body[column*size*rows:]
		var above uint32
		for row := range rows {
			number := numberAt(data, row*columns+column, size)
			difference := int32(number-above) << spareBits >> spareBits
			zigzag := uint32(difference<<1 ^ difference>>31)
			for plane := range size {
				planes[plane*rows+row] = byte(zigzag >> (8 * plane))
			}
			above = number
		}
	}
	return segment{kind: kindDeltas, numbers: [3]int{rows, columns, size}, body: body}
}

type byteCounter int

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
}

var estimators sync.Pool

// estimate is a segment's size under the quickest compression.
func (s segment) estimate() int {
	w, ok := estimators.Get().(*flate.Writer)
	if !ok {
		w, _ = flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	}
	defer estimators.Put(w)
	var size byteCounter
	w.Reset(&size)
	s.writeBodies(w)
	_ = w.Close() // A counter takes anything.
	return int(size)
}

func (s segment) writeBodies(w *flate.Writer) {
	_, _ = w.Write(s.body)
	for _, child := range s.children {
		child.writeBodies(w)
	}
}
