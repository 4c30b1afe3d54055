// Package exr reads one channel of an OpenEXR picture as heights. It follows "OpenEXR File Layout".
package exr

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/x448/float16"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// block is a rectangle of pixels, each line of which holds one channel after another.
type block struct {
	channels                 []channel
	left, top, width, height int
}

func (b *block) lineBytes() int { return b.width * pixelBytes(b.channels) }

// Decode reads a file of which [Is] holds. Of a file with mipmaps it reads the finest.
func Decode(file []byte, channel int) (*samples.Map, error) {
	h, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	index, err := h.pick(channel)
	if err != nil {
		return nil, err
	}
	m := &samples.Map{Width: h.width, Height: h.height, Top: 1, Bits: 8 * h.channels[index].bytes(), Floats: make([]float32, h.width*h.height)}
	offsets := h.offsets
	for top := 0; top < h.height; top += h.blockHeight {
		for left := 0; left < h.width; left += h.blockWidth {
			b := &block{h.channels, left, top, min(h.blockWidth, h.width-left), min(h.blockHeight, h.height-top)}
			var offset uint64
			if !decode(offsets, &offset) || offset > uint64(len(file)) {
				return nil, errDamaged
			}
			lines := h.compression.unpack(b, h.packed(b, file[offset:]))
			if len(lines) != b.height*b.lineBytes() {
				return nil, errDamaged
			}
			b.store(m, lines, index)
			offsets = offsets[8:]
		}
	}
	return m, nil
}

// packed returns a block's bytes from the chunk that starts data, or nil if that is not the block's.
func (h *header) packed(b *block, data []byte) []byte {
	place := []int{h.top + b.top}
	if h.tiled {
		place = []int{b.left / h.blockWidth, b.top / h.blockHeight, 0, 0}
	}
	var number int32
	for _, want := range place {
		if !decode(data, &number) || int(number) != want {
			return nil
		}
		data = data[4:]
	}
	if !decode(data, &number) || number < 0 || int(number) > len(data)-4 {
		return nil
	}
	return data[4 : 4+number]
}

func (b *block) store(m *samples.Map, lines []byte, index int) {
	start, at := b.width*pixelBytes(b.channels[:index]), b.top*m.Width+b.left
	for line := range slices.Chunk(lines, b.lineBytes()) {
		for x := range b.width {
			if b.channels[index].kind == half {
				m.Floats[at+x] = float16.Frombits(binary.LittleEndian.Uint16(line[start+2*x:])).Float32()
			} else {
				m.Floats[at+x] = math.Float32frombits(binary.LittleEndian.Uint32(line[start+4*x:]))
			}
		}
		at += m.Width
	}
}
