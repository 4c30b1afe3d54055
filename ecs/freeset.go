package ecs

import "math/bits"

const wordBits = 64

// freeSet holds the free slots of the index. A linked list would shuffle them
// a little more on every reuse, until each entity of a batch missed the cache;
// bits hand neighbours out together, in whatever order they were freed.
type freeSet struct {
	words    []uint64 // A bit for each slot.
	occupied []uint32 // A stack of the words that are not zero.
}

func (f *freeSet) empty() bool { return len(f.occupied) == 0 }

// reserve makes room for this many slots, so that freeing never allocates.
func (f *freeSet) reserve(slots int) {
	n := slots/wordBits + 1
	f.words = regrown(f.words, n)[:n]
	f.occupied = regrown(f.occupied, n)
}

// add frees the slots of a word that are in a mask.
func (f *freeSet) add(word uint32, mask uint64) {
	if f.words[word] == 0 && mask != 0 {
		f.occupied = append(f.occupied, word)
	}
	f.words[word] |= mask
}

// take removes and returns one slot. The set must not be empty.
func (f *freeSet) take() uint32 {
	top := len(f.occupied) - 1
	word := f.occupied[top]
	mask := f.words[word]
	f.words[word] = mask & (mask - 1)
	if mask&(mask-1) == 0 {
		f.occupied = f.occupied[:top]
	}
	return word*wordBits + uint32(bits.TrailingZeros64(mask))
}

// takeRun removes up to limit consecutive slots. The set must not be empty.
func (f *freeSet) takeRun(limit int) (first uint32, n int) {
	top := len(f.occupied) - 1
	word := f.occupied[top]
	start := bits.TrailingZeros64(f.words[word])
	n = min(limit, bits.TrailingZeros64(^(f.words[word] >> start)))
	f.words[word] &^= (1<<n - 1) << start
	if f.words[word] == 0 {
		f.occupied = f.occupied[:top]
	}
	return word*wordBits + uint32(start), n
}
