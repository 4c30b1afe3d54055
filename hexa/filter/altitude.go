package filter

import "github.com/staffa-sim/staffa/hexa/internal/candidate"

// Altitude refuses the tiles whose ground is outside the layer's altitude.
type Altitude struct{}

// Apply runs the filter.
func (Altitude) Apply(t *candidate.Table) {
	allowed := *t.Layer.Altitude
	for row, z := range t.GroundZ[:t.Len] {
		if !allowed.Contains(z) {
			t.Refuse(row)
		}
	}
	t.Compact()
}
