package draco

import "slices"

// ans is the state of an asymmetric numeral system, which reads its bytes from the last to the first.
type ans struct {
	data  []byte
	state uint32
}

// ans reads a block. The top two bits of its last byte say how long the first state is.
func (s *stream) ans(floor uint32) ans {
	data := s.take(s.count())
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		s.fail("an entropy-coded block is too short")
		return ans{}
	}
	size := int(data[len(data)-1]>>6) + 1
	var state uint32
	for i, b := range data[len(data)-size:] {
		state |= uint32(b) << (8 * i)
	}
	state &= 1<<(8*size-2) - 1
	if state >= 255*floor {
		s.fail("an entropy-coded block starts out of range")
	}
	return ans{data[:len(data)-size], state + floor}
}

func (a *ans) refill(floor uint32) {
	for a.state < floor && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state, a.data = a.state<<8|uint32(a.data[last]), a.data[:last]
	}
}

// flags is a run of bits that share one probability.
type flags struct {
	ans
	ones uint32 // In 256.
}

const flagsFloor = 4096

func (s *stream) flags() flags {
	ones := uint32(-s.byte())
	return flags{s.ans(flagsFloor), ones}
}

func (f *flags) next() bool {
	f.refill(flagsFloor)
	scaled, slot := f.state>>8*f.ones, f.state&255
	if slot < f.ones {
		f.state = scaled + slot
		return true
	}
	f.state -= scaled + f.ones
	return false
}

// symbolRange is the slots that stand for a symbol. Their number is its probability.
type symbolRange struct{ symbol, start, size uint32 }

// symbols fills out, which has width values to an element.
func (s *stream) symbols(out []int32, width int) {
	const tagged, raw = 0, 1
	if len(out) == 0 {
		return
	}
	switch scheme := s.byte(); scheme {
	case tagged:
		s.taggedSymbols(out, width)
	case raw:
		bits := uint32(s.byte())
		if bits < 1 || bits > 18 {
			s.fail("symbols cannot have %d bits", bits)
		}
		s.codedSymbols(out, min(max(3*bits/2, 12), 20))
	default:
		s.fail("symbol coding %d is unknown", scheme)
	}
}

// taggedSymbols reads a coded length for each element, and then plain values of those lengths.
func (s *stream) taggedSymbols(out []int32, width int) {
	lengths := out[len(out)-len(out)/width:] // Each is read before the values reach it.
	s.codedSymbols(lengths, 12)
	if s.err != nil {
		return
	}
	bits := bitReader{data: s.data[s.at:]}
	for i, length := range lengths {
		if length > 32 {
			s.fail("a value cannot have %d bits", length)
			return
		}
		for c := range width {
			out[i*width+c] = int32(bits.read(uint32(length)))
		}
	}
	s.take(bits.bytesRead())
}

// codedSymbols reads a table of probabilities that add up to 1<<precision, and a block that it decodes.
func (s *stream) codedSymbols(out []int32, precision uint32) {
	total := uint32(1) << precision
	ranges := s.symbolRanges(total)
	a := s.ans(4 * total)
	if s.err != nil {
		return
	}
	var slots []uint32
	if len(out) >= int(total/32) { // For fewer, to search costs less than to fill a table.
		s.slots = slices.Grow(s.slots[:0], int(total))[:total]
		slots = s.slots
		for i, r := range ranges {
			own := slots[r.start:][:r.size]
			for k := range own {
				own[k] = uint32(i)
			}
		}
	}
	for i := range out {
		a.refill(4 * total)
		slot := a.state & (total - 1)
		var r *symbolRange
		if slots != nil {
			r = &ranges[slots[slot]]
		} else {
			r = search(ranges, slot)
		}
		a.state = a.state>>(precision&31)*r.size + slot - r.start
		out[i] = int32(r.symbol)
	}
}

func search(ranges []symbolRange, slot uint32) *symbolRange {
	for len(ranges) > 1 {
		if half := len(ranges) / 2; ranges[half].start <= slot {
			ranges = ranges[half:]
		} else {
			ranges = ranges[:half]
		}
	}
	return &ranges[0]
}

// symbolRanges reads the probabilities, and leaves out the symbols that have none.
func (s *stream) symbolRanges(total uint32) []symbolRange {
	const runOfZeros = 3
	s.ranges = s.ranges[:0]
	symbol, symbols, start := uint32(0), uint32(s.count()), uint32(0)
	for ; symbol < symbols && start <= total && s.err == nil; symbol++ {
		first := uint32(s.byte())
		if first&3 == runOfZeros {
			symbol += first >> 2
		} else if size := first>>2 | s.little(int(first&3))<<6; size > 0 {
			s.ranges = append(s.ranges, symbolRange{symbol, start, size})
			start += size
		}
	}
	if symbol != symbols || start != total {
		s.fail("a table of probabilities does not add up")
	}
	return s.ranges
}
