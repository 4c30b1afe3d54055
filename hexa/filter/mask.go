package filter

import "github.com/staffa-sim/staffa/hexa/internal/candidate"

// Mask thins a layer by a picture, whose values multiply the density. It follows [Density].
type Mask struct{}

// Apply runs the filter.
func (Mask) Apply(t *candidate.Table) {
	for row, value := range MaskValues(t) {
		if !(thinningDraw(t, row) < t.Density[t.Spot[row]]*value) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// MaskValues returns the value of the layer's mask at each row.
func MaskValues(t *candidate.Table) []float64 {
	values := t.Scratch.X[:t.Len]
	t.Layer.Field.Masks[t.Layer.Name].Values(t.X[:t.Len], t.Y[:t.Len], values)
	return values
}
