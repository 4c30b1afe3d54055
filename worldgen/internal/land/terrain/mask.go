package terrain

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// Mask is a hexa.Painting: a grid of samples with north up, bilinear between them, and 0 beyond them.
type Mask struct {
	Map    *samples.Map
	Area   hexa.Rect // Through the outermost samples.
	Invert bool
}

// Bounds implements hexa.Painting.
func (m *Mask) Bounds() hexa.Rect { return m.Area }

// Values implements hexa.Painting.
func (m *Mask) Values(xs, ys, out []float64) {
	grid, low, high := Heightmap{Map: m.Map}, m.Area.Min, m.Area.Max
	const thinnest = 1e-9
	columns, rows := float64(m.Map.Width-1)/max(high.X-low.X, thinnest), float64(m.Map.Height-1)/max(high.Y-low.Y, thinnest)
	for i := range out {
		x, y := xs[i], ys[i]
		out[i] = 0
		if x >= low.X && y >= low.Y && x <= high.X && y <= high.Y {
			value := grid.sample(float64((x-low.X)*columns), float64((y-low.Y)*rows)) / float64(m.Map.Top)
			if m.Invert {
				value = 1 - value
			}
			if value > 0 { // A void is not.
				out[i] = min(value, 1)
			}
		}
	}
}
