package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// filterFor returns nil where there is nothing to undo.
func filterFor(layout Layout) (func(data []byte, stride int), error) {
	fourParts := layout.Stride == 4 || layout.Stride == 8
	switch {
	case layout.Filter == "", layout.Filter == "NONE":
		return nil, nil
	case layout.Filter == "EXPONENTIAL":
		return exponential, nil
	case layout.Filter == "OCTAHEDRAL" && fourParts:
		return eachElement(octahedral), nil
	case layout.Filter == "COLOR" && fourParts:
		return eachElement(color), nil
	case layout.Filter == "QUATERNION" && layout.Stride == 8:
		return eachElement(quaternion), nil
	}
	return nil, fmt.Errorf("there is no filter %q for a byteStride of %d", layout.Filter, layout.Stride)
}

// eachElement applies decode to elements of four signed parts, each 8 or 16 bits wide.
func eachElement(decode func(parts [4]int32, width int) [4]int32) func([]byte, int) {
	return func(data []byte, stride int) {
		for ; len(data) > 0; data = data[stride:] {
			var parts [4]int32
			for i := range parts {
				parts[i] = int32(int8(data[i]))
				if stride == 8 {
					parts[i] = int32(int16(binary.LittleEndian.Uint16(data[2*i:])))
				}
			}
			for i, part := range decode(parts, 2*stride) {
				if stride == 8 {
					binary.LittleEndian.PutUint16(data[2*i:], uint16(part))
				} else {
					data[i] = byte(part)
				}
			}
		}
	}
}

func octahedral(parts [4]int32, width int) [4]int32 {
	x, y := float64(parts[0]), float64(parts[1])
	z := float64(max(parts[2], 1)) - math.Abs(x) - math.Abs(y)
	fold := min(z, 0)
	x, y = x-math.Copysign(fold, x), y-math.Copysign(fold, y)
	scale := float64(int32(1)<<(width-1)-1) / math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z))
	return [4]int32{round(x, scale), round(y, scale), round(z, scale), parts[3]}
}

func quaternion(parts [4]int32, _ int) (out [4]int32) {
	unit, largest := 1/(math.Sqrt2*float64(parts[3]|3)), int(parts[3]&3)
	rest := 1.0
	for i, part := range parts[:3] {
		v := max(-1, min(1, float64(part)*unit))
		rest -= float64(v * v)
		out[(largest+1+i)%4] = round(v, math.MaxInt16)
	}
	out[largest] = round(math.Sqrt(max(rest, 0)), math.MaxInt16)
	return out
}

func color(parts [4]int32, width int) [4]int32 {
	full := int32(1)<<width - 1
	luma, orange, green := parts[0]&full, parts[1], parts[2]
	one := int32(1)<<max(bits.Len32(uint32(parts[3]&full)), 1) - 1
	alpha := parts[3] & (one >> 1)
	out := [4]int32{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1}
	for i, part := range out {
		out[i] = round(float64(max(0, min(one, part))), float64(full)/float64(one))
	}
	return out
}

func exponential(data []byte, _ int) {
	for ; len(data) > 0; data = data[4:] {
		word := int32(binary.LittleEndian.Uint32(data))
		power := math.Float32frombits(uint32(max(-100, min(100, word>>24))+127) << 23)
		binary.LittleEndian.PutUint32(data, math.Float32bits(power*float32(word<<8>>8)))
	}
}

func round(v, scale float64) int32 { return int32(math.Round(float64(v * scale))) }
