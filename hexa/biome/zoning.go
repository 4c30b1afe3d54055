// Package biome is biome zoning: it keeps each layer to the tiles whose biome value is in the layer's range.
package biome

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// Samples is the biome's value at some tiles of one chunk. The layers of a grid share them.
type Samples struct {
	tiles  hexa.SpotSet
	n      int
	spots  [hexa.ChunkSpots]hexa.Spot
	values candidate.Column

	// If the biome is estimated, only the tiles near a bound are sampled, once Zone has the bound.
	smooth     Smooth // Nil if every tile was sampled.
	estimate   estimate
	table      *candidate.Table
	compared   []comparison        // In this chunk. Layers often share a bound.
	thresholds map[float64]float64 // By bound.
}

// comparison is the tiles whose value is at least a bound.
type comparison struct {
	bound float64
	above hexa.SpotSet
}

// Take samples a biome at the centres of some tiles of a chunk. The biome must be the same in every call.
// The table's X, Y and Centers are its scratch space, until the last Zone.
func (s *Samples) Take(biome hexa.Biome, grid hexa.Grid, chunk hexa.Tile, tiles *hexa.SpotSet, t *candidate.Table) {
	s.tiles, s.table = *tiles, t
	s.n, s.smooth, s.compared = 0, nil, s.compared[:0]
	if tiles.Empty() {
		return
	}
	first := grid.TileIn(chunk, 0)
	t.Centers.MoveTo(grid, first)
	smooth, isSmooth := biome.(Smooth)
	if isSmooth && tiles.Count() >= fewestTiles && s.estimate.take(smooth, grid, first, t.X[:], t.Y[:]) {
		s.smooth = smooth
		return
	}
	s.n = tiles.List(&s.spots)
	t.Centers.List(s.spots[:s.n], &t.X, &t.Y)
	biome.Values(t.X[:s.n], t.Y[:s.n], s.values[:s.n])
}

// Zone returns the sampled tiles whose value is in [low, high). A range that ends at 1 includes that.
func (s *Samples) Zone(biome hexa.Range) hexa.SpotSet {
	if s.smooth == nil {
		return s.zoneOfValues(biome)
	}
	zone := s.tiles
	if biome[0] > 0 {
		zone = s.atLeast(biome[0])
	}
	if biome[1] < 1 {
		zone = zone.Without(s.atLeast(biome[1]))
	}
	return zone
}

// atLeast returns the tiles whose value is at least a bound. It samples those that the estimate does not settle.
func (s *Samples) atLeast(bound float64) hexa.SpotSet {
	for i := range s.compared {
		if s.compared[i].bound == bound {
			return s.compared[i].above
		}
	}
	threshold, t := s.threshold(bound), s.table
	above, unsure := s.estimate.compare(threshold)
	above, unsure = above.And(s.tiles), unsure.And(s.tiles)
	n := unsure.List(&s.spots)
	t.Centers.List(s.spots[:n], &t.X, &t.Y)
	s.smooth.Raw(t.X[:n], t.Y[:n], s.values[:n])
	for i, spot := range s.spots[:n] {
		above[spot%hexa.ChunkSpots/64] |= bit(s.values[i] >= threshold) << (spot % 64)
	}
	s.compared = append(s.compared, comparison{bound, above})
	return above
}

func (s *Samples) threshold(bound float64) float64 {
	threshold, known := s.thresholds[bound]
	if known {
		return threshold
	}
	if s.thresholds == nil {
		s.thresholds = map[float64]float64{}
	}
	s.thresholds[bound] = s.smooth.Threshold(bound)
	return s.thresholds[bound]
}

// zoneOfValues works on runs, as a biome changes slowly from tile to tile.
func (s *Samples) zoneOfValues(biome hexa.Range) (zone hexa.SpotSet) {
	values, low, high := s.values[:s.n], biome[0], biome[1]
	if high == 1 {
		high = math.Inf(1)
	}
	for i := 0; i < len(values); {
		start := i
		i++
		switch {
		case values[start] >= high:
			for i < len(values) && values[i] >= high {
				i++
			}
		case values[start] >= low:
			for i < len(values) && values[i] >= low && values[i] < high {
				i++
			}
			zone.AddRange(s.spots[start], s.spots[i-1])
		default:
			for i < len(values) && values[i] < low {
				i++
			}
		}
	}
	return zone.And(s.tiles)
}

// At returns a biome's value at one point.
func At(biome hexa.Biome, at geom.Vec2) float64 {
	value := []float64{0}
	biome.Values([]float64{at.X}, []float64{at.Y}, value)
	return value[0]
}
