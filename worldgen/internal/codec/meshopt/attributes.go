package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	maxBlock  = 256 // Elements in a block.
	groupSize = 16  // Elements that share a bit width.
)

// How one byte of the elements in a block is stored. Version 0 has one way; in
// version 1 two control bits choose among the first four.
const (
	narrowGroups = iota
	wideGroups
	allZero
	literal
	version0Groups
)

var groupWidths = [...][4]int{narrowGroups: {0, 1, 2, 4}, wideGroups: {1, 2, 4, 8}, version0Groups: {0, 2, 4, 8}}

// How the deltas of a channel, which is four bytes of an element, add up.
const (
	byteDeltas = iota
	shortDeltas
	xorDeltas
)

type planes [4][maxBlock]byte

func decodeAttributes(data []byte, count, stride int) ([]byte, error) {
	if stride <= 0 || stride > 256 || stride%4 != 0 {
		return nil, fmt.Errorf("byteStride is %d, and must be a multiple of 4 up to 256", stride)
	}
	version, err := versionOf(data[0], 0xa0)
	if err != nil {
		return nil, err
	}
	channels := stride / 4
	tail := stride + version*channels
	padded := max(tail, 32-8*version)
	blockSize := min(8192/stride&^(groupSize-1), maxBlock)
	if len(data) < 1+padded || count/blockSize > len(data)/channels {
		return nil, errShort
	}
	previous := data[len(data)-tail:][:stride]
	modes := zeros[:channels]
	if version == 1 {
		modes = data[len(data)-channels:]
	}
	for _, mode := range modes {
		if mode > shortDeltas && mode&0x0f != xorDeltas {
			return nil, fmt.Errorf("channel mode %#x is unknown", mode)
		}
	}
	in, out := stream{data: data[1 : len(data)-padded]}, make([]byte, count*stride)
	for first := 0; first < count && !in.short; first += blockSize {
		block := out[first*stride : min(first+blockSize, count)*stride]
		in.block(block, previous, modes, version)
		previous = block[len(block)-stride:]
	}
	return in.finish(out)
}

func (s *stream) block(out, previous, modes []byte, version int) {
	stride := len(previous)
	controls := s.take(version * len(modes))
	var deltas planes
	for channel, mode := range modes {
		for i := range deltas {
			control := byte(version0Groups)
			if version == 1 {
				control = controls[channel] >> (2 * i) & 3
			}
			s.plane(&deltas[i], len(out)/stride, control)
		}
		deltas.accumulate(out[4*channel:], stride, [4]byte(previous[4*channel:]), mode)
	}
}

func (s *stream) plane(out *[maxBlock]byte, count int, control byte) {
	switch control {
	case allZero:
		clear(out[:count])
	case literal:
		copy(out[:], s.take(count))
	default:
		groups := (count + groupSize - 1) / groupSize
		header := s.take((groups + 3) / 4)
		for g := range groups {
			s.group(out[g*groupSize:][:groupSize], groupWidths[control][header[g/4]>>(g%4*2)&3])
		}
	}
}

// group unpacks deltas of a width in bits. One that is all ones stands for a whole byte, which follows.
func (s *stream) group(out []byte, width int) {
	packed := s.take(width * groupSize / 8)
	switch width {
	case 0:
		clear(out)
	case 8:
		copy(out, packed)
	default:
		sentinel := byte(1<<width - 1)
		for i := range out {
			shift := 8 - width - i*width&7
			if width == 1 {
				shift = i & 7
			}
			out[i] = packed[i*width>>3] >> shift & sentinel
			if out[i] == sentinel {
				out[i] = s.take(1)[0]
			}
		}
	}
}

// accumulate writes one channel of each element, going on from value.
func (p *planes) accumulate(out []byte, stride int, value [4]byte, mode byte) {
	order := binary.LittleEndian
	for i, at := 0, 0; at < len(out); i, at = i+1, at+stride {
		delta := [4]byte{p[0][i], p[1][i], p[2][i], p[3][i]}
		switch mode & 0x0f {
		case byteDeltas:
			for b := range value {
				value[b] += unzigzag(delta[b])
			}
		case shortDeltas:
			for b := 0; b < 4; b += 2 {
				order.PutUint16(value[b:], order.Uint16(value[b:])+unzigzag(order.Uint16(delta[b:])))
			}
		case xorDeltas:
			order.PutUint32(value[:], order.Uint32(value[:])^bits.RotateLeft32(order.Uint32(delta[:]), -int(mode>>4)))
		}
		*(*[4]byte)(out[at:]) = value
	}
}
