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

// LooksNormalized reports whether float samples are shares of a height, and not metres.
// Erosion and resampling carry those a little past 1, and noise runs from -1.
func LooksNormalized(m *Map) bool {
	const largestShare = 1.5
	if m.Top != 1 {
		return false
	}
	low, high := Span(m)
	size := max(-low, high)
	return size > 0 && size <= largestShare
}

// HighestGround is a little over the Earth's, in metres.
const HighestGround = 9000

// LooksLikeMetres reports whether unsigned 16-bit samples vary, but all stay as low as heights in metres do.
// A terrain tool would have spread them over most of the range.
func LooksLikeMetres(m *Map) bool {
	if m.Top != math.MaxUint16 || m.Signed {
		return false
	}
	low, high := Span(m)
	return low < high && high <= HighestGround
}

// Span returns the lowest and highest samples that are not voids.
func Span(m *Map) (low, high float64) {
	if m.Floats == nil {
		return float64(slices.Min(m.Samples)), float64(slices.Max(m.Samples))
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, z := range m.Floats {
		if !samples.IsVoid(z) {
			low, high = min(low, float64(z)), max(high, float64(z))
		}
	}
	return low, high
}
