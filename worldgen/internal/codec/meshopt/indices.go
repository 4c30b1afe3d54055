package meshopt

import (
	"encoding/binary"
	"fmt"
)

func appendIndex(out []byte, stride int, index uint32) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(out, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(out, index)
}

func decodeSequence(data []byte, count, stride int) ([]byte, error) {
	const tail = 4
	if _, err := versionOf(data[0], 0xd0); err != nil {
		return nil, err
	}
	if count > len(data)-1-tail {
		return nil, errShort
	}
	in, out := stream{data: data[1 : len(data)-tail]}, make([]byte, 0, count*stride)
	var last [2]uint32
	for range count {
		v := in.varint()
		last[v&1] += unzigzag(v >> 1)
		out = appendIndex(out, stride, last[v&1])
	}
	return in.finish(out)
}

// fifo remembers the last 16 values.
type fifo[T any] struct {
	values [16]T
	head   byte
}

func (f *fifo[T]) push(value T) {
	f.head++
	f.values[f.head%16] = value
}

func (f *fifo[T]) recent(age byte) T { return f.values[(f.head-age)%16] }

// Half a byte says where a corner comes from. Other values are ages in the vertex fifo.
const (
	nextCorner     = 0
	beforeLast     = 13
	afterLast      = 14
	explicitCorner = 15
)

type triangleDecoder struct {
	stream
	version    int
	table      []byte
	next, last uint32
	edges      fifo[[2]uint32]
	vertices   fifo[uint32]
}

func decodeTriangles(data []byte, count, stride int) ([]byte, error) {
	const tail = 16
	version, err := versionOf(data[0], 0xe0)
	switch {
	case err != nil:
		return nil, err
	case count%3 != 0:
		return nil, fmt.Errorf("count is %d, and must be a multiple of 3", count)
	case count/3 > len(data)-1-tail:
		return nil, errShort
	}
	d := triangleDecoder{stream: stream{data: data[1+count/3 : len(data)-tail]}, version: version, table: data[len(data)-tail:]}
	out := make([]byte, 0, count*stride)
	for _, code := range data[1 : 1+count/3] {
		var corners [3]uint32
		if code < 0xf0 {
			corners = d.onEdge(code>>4, code&15)
		} else {
			corners = d.alone(code & 15)
		}
		d.edges.push([2]uint32{corners[2], corners[1]})
		d.edges.push([2]uint32{corners[0], corners[2]})
		for _, corner := range corners {
			out = appendIndex(out, stride, corner)
		}
	}
	return d.finish(out)
}

// onEdge decodes a triangle that shares a recent edge.
func (d *triangleDecoder) onEdge(age, source byte) [3]uint32 {
	edge := d.edges.recent(age)
	var corner uint32
	switch {
	case source == nextCorner, source == explicitCorner:
		corner = d.fresh(source)
	case source == beforeLast && d.version > 0:
		d.last--
		corner = d.last
	case source == afterLast && d.version > 0:
		d.last++
		corner = d.last
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.recent(source)}
	}
	d.vertices.push(corner)
	return [3]uint32{edge[0], edge[1], corner}
}

// alone decodes a triangle that shares none.
func (d *triangleDecoder) alone(code byte) (corners [3]uint32) {
	first, others := byte(nextCorner), d.table[code]
	if code >= 14 {
		others = d.take(1)[0]
		if others == 0 {
			d.next = 0
		}
		if code == 15 {
			first = explicitCorner
		}
	}
	before := d.vertices
	for i, source := range [3]byte{first, others >> 4, others & 15} {
		if source == nextCorner || source == explicitCorner {
			corners[i] = d.fresh(source)
			d.vertices.push(corners[i])
		} else {
			corners[i] = before.recent(source - 1)
		}
	}
	d.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}

func (d *triangleDecoder) fresh(source byte) uint32 {
	if source == explicitCorner {
		d.last += unzigzag(d.varint())
		return d.last
	}
	d.next++
	return d.next - 1
}
