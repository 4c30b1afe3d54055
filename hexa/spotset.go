package hexa

import (
	"iter"
	"math/bits"
)

// SpotSet is a set of the spots of one chunk. Spot s is bit s%64 of word s/64.
type SpotSet [ChunkSpots / 64]uint64

// SpotSetOf takes spots in rising order, and so can keep each word in a register.
func SpotSetOf(spots []Spot) (set SpotSet) {
	var word uint64
	var at Spot
	for _, spot := range spots {
		if spot/64 != at {
			word, at = 0, spot/64
		}
		word |= 1 << (spot % 64)
		set[int(at)%len(set)] = word
	}
	return set
}

// Has reports whether a spot is in the set.
func (s *SpotSet) Has(spot Spot) bool { return s[spot%ChunkSpots/64]>>(spot%64)&1 != 0 }

// Add puts a spot in the set.
func (s *SpotSet) Add(spot Spot) { s[spot%ChunkSpots/64] |= 1 << (spot % 64) }

// AddRange puts the spots from first to last in the set.
func (s *SpotSet) AddRange(first, last Spot) {
	spots := ^uint64(0) << (first % 64)
	for word := first / 64; word < last/64; word++ {
		s[word] |= spots
		spots = ^uint64(0)
	}
	s[last/64] |= spots & (^uint64(0) >> (63 - last%64))
}

// addRow adds the columns from first to last of a row.
func (s *SpotSet) addRow(row, first, last int64) {
	if first <= last {
		s[row/2] |= (1<<(last-first+1) - 1) << (first + row%2*RowSpots)
	}
}

// Empty reports whether the set has no spot.
func (s *SpotSet) Empty() bool { return *s == SpotSet{} }

// Count returns the number of spots.
func (s *SpotSet) Count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// Or returns the spots that are in either set.
func (s SpotSet) Or(other SpotSet) SpotSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

// And returns the spots that are in both sets.
func (s SpotSet) And(other SpotSet) SpotSet {
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

// Without returns the spots that are not in the other set.
func (s SpotSet) Without(other SpotSet) SpotSet {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// All yields the spots in rising order.
func (s *SpotSet) All() iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Spot(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// List writes the spots in rising order, and returns how many there are.
// It copies runs of neighbours, which is what most sets are made of.
func (s *SpotSet) List(spots *[ChunkSpots]Spot) (n int) {
	for i, word := range s {
		for word != 0 {
			start := bits.TrailingZeros64(word)
			length := bits.TrailingZeros64(^(word >> start))
			n += copy(spots[n:], everySpot[64*i+start:][:length])
			word &= word + 1<<start // The carry clears the run.
		}
	}
	return n
}

var everySpot = func() (spots [ChunkSpots]Spot) {
	for i := range spots {
		spots[i] = Spot(i)
	}
	return spots
}()
