package filter

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// falloffOf returns the falloffs at the layer's own bounds, without those of bounds that it does not have.
func falloffOf(l *hexa.Layer) (falloff hexa.Falloff) {
	if l.Falloff == nil {
		return falloff
	}
	if l.Zoned() {
		falloff.Biome = l.Falloff.Biome
	}
	if l.Altitude != nil {
		falloff.Altitude = l.Falloff.Altitude
	}
	if l.Slope != nil {
		falloff.Slope = l.Falloff.Slope
	}
	return falloff
}

// applyFalloff lowers the density of the rows that are near a bound of the layer's biome, altitude or slope.
func applyFalloff(t *candidate.Table, densities []float64) {
	layer, falloff := t.Layer, falloffOf(t.Layer.Layer)
	if falloff.Biome > 0 {
		// The Density column is free until the filter fills it.
		values := t.Density[:t.Len]
		t.Centers.List(t.Spots(), &t.Scratch.X, &t.Scratch.Y)
		layer.Field.Biome.Values(t.Scratch.X[:t.Len], t.Scratch.Y[:t.Len], values)
		for row, value := range values {
			densities[row] *= ramp(value, openEnds(layer.Biome, 1), falloff.Biome)
		}
	}
	if falloff.Altitude > 0 {
		for row := range densities {
			densities[row] *= ramp(t.GroundZ[row], *layer.Altitude, falloff.Altitude)
		}
	}
	if falloff.Slope > 0 {
		for row := range densities {
			gradient := t.Gradient(row)
			degrees := float64(candidate.ArcTangent(math.Sqrt(gradient.Dot(gradient))) * (180 / math.Pi))
			densities[row] *= ramp(degrees, openEnds(*layer.Slope, 90), falloff.Slope)
		}
	}
}

// openEnds takes away a bound that is the end of its scale, and so no edge on the ground.
func openEnds(bounds hexa.Range, top float64) hexa.Range {
	if bounds[0] == 0 {
		bounds[0] = math.Inf(-1)
	}
	if bounds[1] == top {
		bounds[1] = math.Inf(1)
	}
	return bounds
}

// ramp rises from 0 at either bound to 1 at a width inside it.
func ramp(value float64, bounds hexa.Range, width float64) float64 {
	return max(min((value-bounds[0])/width, (bounds[1]-value)/width, 1), 0)
}

// BanFalloff thins a layer towards the edges of bans. It has a draw of its own, so that it can come
// after the other thinning, and a kernel can run it again when its bans change.
type BanFalloff struct {
	Bans  []BoundedBan
	ruler banRuler
}

// ThinsAtBans reports whether a layer needs [BanFalloff].
func ThinsAtBans(l *hexa.Layer) bool { return l.Falloff != nil && l.Falloff.Ban > 0 }

// Apply runs the filter.
func (f *BanFalloff) Apply(t *candidate.Table) {
	seed := random.TileSeed(t.Layer.Seed, t.First)
	for row, share := range f.Shares(t) {
		spot := t.Spot[row]
		if share == 1 || t.Ghosts.Has(spot) {
			continue
		}
		if random.DrawsOf(random.Key(seed, spot)).Share(random.ForBanFalloff) >= share*random.Shares {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// Shares returns the share of tiles that the filter keeps at each row.
func (f *BanFalloff) Shares(t *candidate.Table) []float64 {
	area, width := t.Area(), t.Layer.Falloff.Ban
	distances := t.Scratch.Z[:t.Len]
	fill(distances, math.Inf(1))
	for _, ban := range f.Bans {
		if ban.Bounds.Grow(width).Touches(area) && ban.AppliesTo(t.Layer.Name) {
			f.ruler.shorten(distances, t, ban, width)
		}
	}
	shares := distances
	for row, distance := range distances {
		shares[row] = min(distance/width, 1)
	}
	return shares
}
