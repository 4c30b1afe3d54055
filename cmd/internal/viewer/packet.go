package viewer

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"unsafe"
)

// blob holds the arrays that a packet's JSON header points into.
type blob []byte

// span is the offset and length of an array in a blob, in bytes.
type span [2]int

// put appends an array of 32-bit numbers, or of structs of them. They keep this
// machine's byte order, which is how typed arrays in its browser read them.
func put[T any](b *blob, values []T) span {
	var value T
	at := span{len(*b), len(values) * int(unsafe.Sizeof(value))}
	*b = append(*b, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), at[1])...)
	return at
}

// pack returns the length of the header, the header as JSON, and the blob.
func (b blob) pack(header any) ([]byte, error) {
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	for len(text)%4 != 0 { // Typed arrays must be aligned.
		text = append(text, ' ')
	}
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text, b), nil
}
