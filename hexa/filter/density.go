package filter

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Density keeps a share of the tiles: the layer's density, lowered by its falloff and between its clumps.
type Density struct{}

// Thins reports whether a layer needs [Density], as one with a [Mask] does too.
func Thins(l *hexa.Layer) bool {
	sparse := l.Density != nil && *l.Density < 1
	return sparse || l.Mask != nil || l.Clump != nil || falloffOf(l) != hexa.Falloff{}
}

// Apply runs the filter.
func (Density) Apply(t *candidate.Table) {
	for row, density := range Densities(t) {
		t.Density[t.Spot[row]] = density
		if !(thinningDraw(t, row) < density) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// thinningDraw is in [0, 1). It serves the density and the mask alike, so more of either only adds tiles.
func thinningDraw(t *candidate.Table, row int) float64 {
	return float64(t.Draws[row].Share(random.ForThinning) / random.Shares)
}

// Densities returns the share of tiles that the filter keeps at each row.
func Densities(t *candidate.Table) []float64 {
	density := 1.0
	if t.Layer.Density != nil {
		density = *t.Layer.Density
	}
	densities := t.Scratch.Z[:t.Len]
	fill(densities, density)
	applyFalloff(t, densities)
	if t.Layer.Clump != nil {
		applyClumps(t, densities)
	}
	return densities
}
