package exr

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zlib"
)

type compression uint8

const (
	none compression = iota
	runLength
	zipLine
	zip
	piz
	pxr24
)

var linesPerBlock = [...]int{none: 1, runLength: 1, zipLine: 1, zip: 16, piz: 32, pxr24: 16}

// unpack returns a block's lines. Those of a damaged block have the wrong length.
func (c compression) unpack(b *block, data []byte) []byte {
	size := b.height * b.lineBytes()
	switch {
	case c == none || len(data) >= size: // A block that would not shrink is stored as it is.
		return data
	case c == runLength:
		return reassemble(expandRuns(data))
	case c == piz:
		return unpackPIZ(b, data)
	case c == pxr24:
		return addPlanes(b, inflate(data, size))
	}
	return reassemble(inflate(data, size))
}

func inflate(data []byte, most int) []byte {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	out, err := io.ReadAll(io.LimitReader(reader, int64(most)+1))
	if err != nil {
		return nil
	}
	return out
}

func expandRuns(data []byte) (out []byte) {
	for len(data) > 1 {
		if n := int(int8(data[0])); n < 0 {
			end := min(1-n, len(data))
			out, data = append(out, data[1:end]...), data[end:]
		} else {
			out, data = append(out, bytes.Repeat(data[1:2], n+1)...), data[2:]
		}
	}
	return out
}

// reassemble takes the differences of all the even bytes and then of all the odd ones.
func reassemble(data []byte) []byte {
	for i := 1; i < len(data); i++ {
		data[i] += data[i-1] - 128
	}
	out, odd := make([]byte, len(data)), (len(data)+1)/2
	for i := range out {
		out[i] = data[i/2+i%2*odd]
	}
	return out
}

// addPlanes takes the differences along each line of each channel, a plane for each byte. A float has lost its last.
func addPlanes(b *block, data []byte) (out []byte) {
	for range b.height {
		for _, c := range b.channels {
			planes := c.bytes()
			if c.kind == float {
				planes = 3
			}
			if len(data) < planes*b.width {
				return nil
			}
			var sum uint32
			for x := range b.width {
				for plane := range planes {
					sum += uint32(data[plane*b.width+x]) << (8 * (c.bytes() - 1 - plane))
				}
				out = binary.LittleEndian.AppendUint32(out, sum)[:len(out)+c.bytes()]
			}
			data = data[planes*b.width:]
		}
	}
	return out
}
