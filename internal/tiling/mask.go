package tiling

import (
	"iter"
	"math/bits"

	"github.com/staffa-sim/staffa/hexa"
)

const (
	rowShift = 5
	rowSpots = 1 << rowShift
)

// Mask is a set of the spots of one chunk. Spot s is bit s%64 of word s/64.
type Mask [hexa.ChunkSpots / 64]uint64

// Has reports whether a spot is in the set.
func (m *Mask) Has(s hexa.Spot) bool { return m[s%hexa.ChunkSpots/64]>>(s%64)&1 != 0 }

// Add puts a spot in the set.
func (m *Mask) Add(s hexa.Spot) { m[s%hexa.ChunkSpots/64] |= 1 << (s % 64) }

// Empty reports whether the set has no spot.
func (m *Mask) Empty() bool { return *m == Mask{} }

// Count returns the number of spots.
func (m *Mask) Count() int {
	n := 0
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// Or returns the spots that are in either set.
func (m Mask) Or(other Mask) Mask {
	for i := range m {
		m[i] |= other[i]
	}
	return m
}

// And returns the spots that are in both sets.
func (m Mask) And(other Mask) Mask {
	for i := range m {
		m[i] &= other[i]
	}
	return m
}

// Without returns the spots that are not in the other set.
func (m Mask) Without(other Mask) Mask {
	for i := range m {
		m[i] &^= other[i]
	}
	return m
}

// All yields the spots in rising order.
func (m *Mask) All() iter.Seq[hexa.Spot] {
	return func(yield func(hexa.Spot) bool) {
		for i, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(hexa.Spot(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// maskOf takes spots in rising order, and so can keep each word in a register.
func maskOf(spots []hexa.Spot) (m Mask) {
	var word uint64
	var at hexa.Spot
	for _, spot := range spots {
		if spot/64 != at {
			word, at = 0, spot/64
		}
		word |= 1 << (spot % 64)
		m[int(at)%len(m)] = word
	}
	return m
}

// addRow adds the columns from first to last of a row.
func (m *Mask) addRow(row, first, last int64) {
	if first <= last {
		m[row/2] |= (1<<(last-first+1) - 1) << (first + row%2*rowSpots)
	}
}
