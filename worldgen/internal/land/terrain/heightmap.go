package terrain

import (
	"cmp"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// Heightmap is a grid of samples laid out with north up, and bilinear between them.
type Heightmap struct {
	Map     *samples.Map
	Origin  geom.Vec2  // Of the south-west sample.
	Spacing float64    // From row to row.
	Range   hexa.Range // The heights of the format's lowest and highest values, or of the floats 0 and 1.
	// EastSpacing is from column to column, where that differs. Zero is Spacing.
	EastSpacing float64
}

// Size returns how far the ground reaches east and north of Origin.
func (h *Heightmap) Size() geom.Vec2 {
	east, north := float64(h.Map.Width-1)*cmp.Or(h.EastSpacing, h.Spacing), float64(h.Map.Height-1)*h.Spacing
	return geom.Vec2{X: float64(east), Y: float64(north)}
}

// Extent returns X0, Y0, X1, Y1 of the ground.
func (h *Heightmap) Extent() [4]float64 {
	far := h.Origin.Add(h.Size())
	return [4]float64{h.Origin.X, h.Origin.Y, far.X, far.Y}
}

// Heights implements hexa.Ground.
func (h *Heightmap) Heights(xs, ys, out []float64) {
	extent, eastSpacing := h.Extent(), cmp.Or(h.EastSpacing, h.Spacing)
	step := (h.Range[1] - h.Range[0]) / float64(h.Map.Top)
	for i := range out {
		x, y := xs[i], ys[i]
		if x >= extent[0] && y >= extent[1] && x <= extent[2] && y <= extent[3] {
			out[i] = h.Range[0] + float64(step*h.sample((x-h.Origin.X)/eastSpacing, (y-h.Origin.Y)/h.Spacing))
		} else {
			out[i] = math.NaN()
		}
	}
}

// sample takes a place in samples from the south-west corner.
func (h *Heightmap) sample(east, north float64) float64 {
	m := h.Map
	east, north = min(east, float64(m.Width-1)), min(north, float64(m.Height-1))
	column, row := int(east), int(north)
	u, v := east-float64(column), north-float64(row)
	// A neighbour with no weight is not read: it may be a void, or off the map.
	var right, up int
	if u > 0 {
		right = 1
	}
	if v > 0 {
		up = -m.Width
	}
	at := (m.Height-1-row)*m.Width + column
	if m.Floats != nil {
		a, b, c, d := m.Floats[at], m.Floats[at+right], m.Floats[at+up], m.Floats[at+up+right]
		if samples.IsVoid(min(a, b, c, d)) || samples.IsVoid(max(a, b, c, d)) {
			return math.NaN()
		}
		return lerp(lerp(float64(a), float64(b), u), lerp(float64(c), float64(d), u), v)
	}
	a, b, c, d := m.Samples[at], m.Samples[at+right], m.Samples[at+up], m.Samples[at+up+right]
	if m.SRTM && min(a, b, c, d) == 0 {
		return math.NaN()
	}
	return lerp(lerp(float64(a), float64(b), u), lerp(float64(c), float64(d), u), v)
}

func lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }
