// Package decimal writes numbers to a fixed precision, several times faster
// than strconv. It writes no exponent, no trailing zero and no -0.
//
// Its functions may overwrite up to 8 bytes of spare capacity past what they return.
package decimal

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

const (
	// largest is the most that a float64 counts to exactly, rounded down.
	largest = 9e15
	zeros   = 0x3030303030303030
)

// quads holds the four digits of each number, first digit lowest, as values from 0 to 9.
var quads = func() (table [10000]uint32) {
	for n := range uint32(len(table)) {
		table[n] = n/1000 | n/100%10<<8 | n/10%10<<16 | n%10<<24
	}
	return table
}()

// AppendInt appends a whole number.
func AppendInt(b []byte, n int32) []byte {
	return appendParts(b, n < 0, uint64(max(int64(n), -int64(n))), 0)
}

// Append4 appends v rounded to four places.
func Append4(b []byte, v float64) []byte {
	scaled := float64(math.Abs(v)*1e4) + 0.5
	if !(scaled < largest) {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	n := uint64(int64(scaled))
	return appendParts(b, math.Signbit(v) && n != 0, n/1e4, uint64(quads[n%1e4]))
}

// Append6 appends v rounded to six places.
func Append6(b []byte, v float64) []byte {
	scaled := float64(math.Abs(v)*1e6) + 0.5
	if !(scaled < largest) {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	n := uint64(int64(scaled))
	return appendParts(b, math.Signbit(v) && n != 0, n/1e6, octet(uint32(n%1e6))>>16)
}

// octet is quads for eight digits.
func octet(n uint32) uint64 { return uint64(quads[n/1e4]) | uint64(quads[n%1e4])<<32 }

// appendParts stores whole words and then cuts them to length, since a branch on each digit or sign would be mispredicted.
func appendParts(b []byte, negative bool, whole, fraction uint64) []byte {
	end := len(b)
	b = append(b, '-')
	if negative {
		end++
	}
	if whole < 1e8 {
		digits := octet(uint32(whole))
		blank := bits.TrailingZeros64(digits|1<<56) / 8
		b = binary.LittleEndian.AppendUint64(b[:end], digits>>(8*blank&63)|zeros)[:end+8-blank]
	} else {
		b = strconv.AppendUint(b[:end], whole, 10)
	}
	if fraction == 0 {
		return b
	}
	return binary.LittleEndian.AppendUint64(b, (fraction|zeros)<<8|'.')[:len(b)+1+(bits.Len64(fraction)+7)/8]
}
