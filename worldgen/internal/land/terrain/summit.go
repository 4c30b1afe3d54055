package terrain

import "math"

// Summit returns a height that the ground never passes. A body above it need not ask for heights.
func (f Flat) Summit() float64 { return float64(f) }

// Summit returns a height that the ground never passes. Floats keep to no range.
func (h *Heightmap) Summit() float64 {
	if h.Map.Floats != nil {
		return math.Inf(1)
	}
	const rounding = 1e-3
	return max(h.Range[0], h.Range[1]) + rounding
}

// Summit returns a height that the ground never passes.
func (n *Noise) Summit() float64 { return math.Abs(n.Amplitude) }
