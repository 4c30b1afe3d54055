package packing

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// ErrMalformed is the error for data that [Pack] did not write.
var ErrMalformed = errors.New("it is not a packed file")

const (
	headerBytes = 16
	maxNesting  = 3 // Numbers, within rows, within base64.
)

// Unpack returns the file that was packed, unless that has more than limit bytes.
func Unpack(packed []byte, limit int64) ([]byte, error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, ErrMalformed
	}
	r := reader{stream: stream, limit: limit}
	var size int64
	for {
		part, err := r.segment(0)
		size += int64(len(part))
		switch {
		case errors.Is(err, io.EOF) && len(r.parts) == 1:
			return r.parts[0], nil
		case errors.Is(err, io.EOF):
			return slices.Concat(r.parts...), nil
		case err != nil || size > limit:
			return nil, ErrMalformed
		}
		r.parts = append(r.parts, part)
	}
}

type reader struct {
	stream io.Reader
	limit  int64
	parts  [][]byte // What each outermost segment gave.
	deltas [][]byte // The same for each segment of deltas.
}

// segment returns io.EOF only where the file may end.
func (r *reader) segment(depth int) ([]byte, error) {
	var header [headerBytes]byte
	_, err := io.ReadFull(r.stream, header[:])
	if err != nil && depth == 0 {
		return nil, err
	}
	if err != nil || depth > maxNesting {
		return nil, ErrMalformed
	}
	field := func(i int) int64 { return int64(numberAt(header[:], i, 4)) }
	kind, count, columns, size := field(0), field(1), field(2), field(3)
	isArray := columns > 0 && size > 0 && count > 0 && count <= 4*r.limit/columns/size
	switch {
	case kind == kindBytes && count <= r.limit:
		return r.bytes(count)
	case kind == kindDeltas && isArray && size <= 4:
		return r.sums(int(count), int(columns), int(size))
	case kind == kindPlanes && isArray:
		return r.rows(int(count), int(columns*size))
	case kind == kindNumerals:
		return r.numerals(depth)
	case kind == kindLookup && isArray:
		return r.lookup(int(count), int(columns), int(size), depth)
	case kind == kindAgain && count < int64(len(r.deltas)):
		return r.deltas[count], nil
	case kind == kindMoved && count < int64(len(r.parts)):
		return r.moved(r.parts[count], depth)
	case kind == kindBase64:
		data, err := r.segment(depth + 1)
		return base64.StdEncoding.AppendEncode(nil, data), err
	}
	return nil, ErrMalformed
}

func (r *reader) bytes(count int64) ([]byte, error) {
	data := make([]byte, count)
	if _, err := io.ReadFull(r.stream, data); err != nil {
		return nil, ErrMalformed
	}
	return data, nil
}

// rows undoes [planes].
func (r *reader) rows(rows, rowBytes int) ([]byte, error) {
	body, err := r.bytes(int64(rows * rowBytes))
	if err != nil {
		return nil, err
	}
	data := make([]byte, len(body))
	for place := range rowBytes {
		for row, value := range body[place*rows:][:rows] {
			data[row*rowBytes+place] = value
		}
	}
	return data, nil
}

func (r *reader) numerals(depth int) ([]byte, error) {
	text, err := r.segment(depth + 1)
	if err != nil {
		return nil, err
	}
	numbers, err := r.segment(depth + 1)
	if err != nil {
		return nil, err
	}
	return withNumerals(text, numbers)
}

// sums undoes [deltas].
func (r *reader) sums(rows, columns, size int) ([]byte, error) {
	body, err := r.bytes(int64(rows * columns * size))
	if err != nil {
		return nil, err
	}
	data := make([]byte, len(body))
	for column := range columns {
		planes := body[column*size*rows:]
		var number uint32
		for row := range rows {
			var zigzag uint32
			for plane := range size {
				zigzag |= uint32(planes[plane*rows+row]) << (8 * plane)
			}
			number += zigzag>>1 ^ -(zigzag & 1)
			for plane := range size {
				data[(row*columns+column)*size+plane] = byte(number >> (8 * plane))
			}
		}
	}
	r.deltas = append(r.deltas, data)
	return data, nil
}

func (r *reader) lookup(rows, columns, size, depth int) ([]byte, error) {
	data := make([]byte, rows*columns*size)
	for column := range columns {
		values, err := r.segment(depth + 1)
		if err != nil {
			return nil, err
		}
		picks, err := r.segment(depth + 1)
		if err != nil || len(picks) != 4*rows {
			return nil, ErrMalformed
		}
		for row := range rows {
			pick := int(binary.LittleEndian.Uint32(picks[4*row:]))
			if pick >= len(values)/size {
				return nil, ErrMalformed
			}
			copy(data[(row*columns+column)*size:][:size], values[pick*size:])
		}
	}
	return data, nil
}
