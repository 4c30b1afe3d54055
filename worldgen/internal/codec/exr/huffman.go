package exr

const (
	longestCode = 58
	// In the table of lengths, the values above longestCode stand for runs of symbols that have no code.
	longRun     = 63
	shortestRun = 2
)

// bitReader reads from the most significant bit. Past its end it gives zeros.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) bit() (bit int) {
	if r.at/8 < len(r.data) {
		bit = int(r.data[r.at/8] >> (7 - r.at%8) & 1)
	}
	r.at++
	return bit
}

func (r *bitReader) bits(count int) (value int) {
	for range count {
		value = value<<1 | r.bit()
	}
	return value
}

// code is canonical, with the longest codes lowest.
type code struct {
	symbols [longestCode + 1][]int // By length.
	first   [longestCode + 1]uint64
}

func readCode(r *bitReader, lowest, highest int) *code {
	c := new(code)
	for symbol := lowest; symbol <= highest; symbol++ {
		switch length := r.bits(6); {
		case length == longRun:
			symbol += r.bits(8) + shortestRun + longRun - longestCode - 2
		case length > longestCode:
			symbol += shortestRun + length - longestCode - 2
		default:
			c.symbols[length] = append(c.symbols[length], symbol)
		}
	}
	for length := longestCode; length > 1; length-- {
		c.first[length-1] = (c.first[length] + uint64(len(c.symbols[length]))) / 2
	}
	r.at = (r.at + 7) / 8 * 8
	return c
}

// next returns -1 for bits that are no code.
func (c *code) next(r *bitReader) int {
	var value uint64
	for length := 1; length <= longestCode; length++ {
		value = value<<1 | uint64(r.bit())
		if index := value - c.first[length]; index < uint64(len(c.symbols[length])) {
			return c.symbols[length][index]
		}
	}
	return -1
}

// decodeHuffman returns count words, or nil. The highest symbol repeats the word before it.
func decodeHuffman(data []byte, count int) (words []uint16) {
	var head struct{ Lowest, Highest, _, _, _ uint32 }
	if !decode(data, &head) || head.Lowest > head.Highest || head.Highest > 1<<16 {
		return nil
	}
	r := &bitReader{data: data[20:]}
	c := readCode(r, int(head.Lowest), int(head.Highest))
	for len(words) < count && r.at < 8*len(r.data) {
		symbol := c.next(r)
		switch {
		case symbol < 0 || symbol == int(head.Highest) && len(words) == 0:
			return nil
		case symbol == int(head.Highest):
			for range r.bits(8) {
				words = append(words, words[len(words)-1])
			}
		default:
			words = append(words, uint16(symbol))
		}
	}
	if len(words) != count {
		return nil
	}
	return words
}
