package heightmap

import (
	"math"
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

const (
	// probes is about how many samples are enough to judge a byte order.
	probes = 1 << 16
	// margin is how many times better another reading must be to cast doubt on this one.
	margin = 8
)

// LooksSwapped reports whether the ground would be far smoother in the other byte order.
func LooksSwapped(m *Map) bool {
	var asRead, swapped int64
	for i := 1; i < len(m.Samples); i += len(m.Samples)/probes + 1 {
		a, b := m.Samples[i-1], m.Samples[i]
		if m.Signed {
			a, b = a-SeaLevel, b-SeaLevel
		}
		asRead += gap(a, b)
		swapped += gap(bits.ReverseBytes16(a), bits.ReverseBytes16(b))
	}
	for i := 0; i < len(m.Floats); i += len(m.Floats)/probes + 1 {
		z := m.Floats[i]
		asRead += oddity(z)
		swapped += oddity(math.Float32frombits(bits.ReverseBytes32(math.Float32bits(z))))
	}
	return asRead > margin*swapped
}

// gap wraps round, so that it serves signed samples too.
func gap(a, b uint16) int64 { return int64(min(a-b, b-a)) }

// oddity is 1 for a number too small or too large to be a height, and otherwise 0.
func oddity(z float32) int64 {
	if size := math.Abs(float64(z)); size > 0 && size < 1e-12 || size > samples.MaxFloat && size < 1e38 {
		return 1
	}
	return 0
}

// LooksSigned reports whether unsigned samples leap between the ends of their range, as signed ones do at 0.
func LooksSigned(m *Map) bool {
	if m.Signed {
		return false
	}
	var asRead, signed int
	compare := func(a, b uint16) {
		asRead += leaps(a, b)
		signed += leaps(a+SeaLevel, b+SeaLevel)
	}
	for start := 0; start < len(m.Samples); start += m.Width {
		if start > 0 {
			compare(m.Samples[start-m.Width], m.Samples[start])
		}
		for i := start + 1; i < start+m.Width; i++ {
			compare(m.Samples[i-1], m.Samples[i])
		}
	}
	return asRead > margin*signed
}

// leaps is 1 if two samples are nearly the whole range apart, and otherwise 0.
func leaps(a, b uint16) int {
	if max(a, b)-min(a, b) > math.MaxUint16/8*7 {
		return 1
	}
	return 0
}

// UsedBits is Bits, or 8 where 16-bit samples are 8-bit ones times 256 or 257.
func UsedBits(m *Map) int {
	if m.Bits != 16 || m.Floats != nil {
		return m.Bits
	}
	if slices.ContainsFunc(m.Samples, func(s uint16) bool { return s%256 != 0 }) &&
		slices.ContainsFunc(m.Samples, func(s uint16) bool { return s%257 != 0 }) {
		return 16
	}
	// Ground of one or two levels has no slope to terrace.
	low, high := slices.Min(m.Samples), slices.Max(m.Samples)
	if !slices.ContainsFunc(m.Samples, func(s uint16) bool { return s != low && s != high }) {
		return 16
	}
	return 8
}

// LooksNormalized reports whether float samples rise above 0 and stay within [0, 1].
func LooksNormalized(m *Map) bool {
	return slices.ContainsFunc(m.Floats, func(z float32) bool { return z > 0 }) &&
		!slices.ContainsFunc(m.Floats, func(z float32) bool { return !samples.IsVoid(z) && (z < 0 || z > 1) })
}
