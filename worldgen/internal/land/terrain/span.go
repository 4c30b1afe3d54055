package terrain

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// Span returns heights between which all of a ground lies. With no ground, low is above high.
// A ground of a game's own may lie anywhere.
func Span(ground hexa.Ground) (low, high float64) {
	switch g := ground.(type) {
	case nil:
		return math.Inf(1), math.Inf(-1)
	case Flat:
		return float64(g), float64(g)
	case *Noise:
		return -math.Abs(g.Amplitude), math.Abs(g.Amplitude)
	case *Level:
		return g.Bounds.Min.Z, g.Bounds.Max.Z
	case *Heightmap:
		return g.span()
	}
	return math.Inf(-1), math.Inf(1)
}

func (h *Heightmap) span() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	step := (h.Range[1] - h.Range[0]) / float64(h.Map.Top)
	take := func(sample float64) {
		z := h.Range[0] + float64(step*sample)
		low, high = min(low, z), max(high, z)
	}
	for _, sample := range h.Map.Floats {
		if !samples.IsVoid(sample) {
			take(float64(sample))
		}
	}
	for _, sample := range h.Map.Samples {
		if sample > 0 || !h.Map.SRTM {
			take(float64(sample))
		}
	}
	return low, high
}
