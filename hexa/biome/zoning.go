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
}

// Take samples a biome at the centres of some tiles of a chunk. It overwrites the table's X, Y and Centers, as scratch space.
func (s *Samples) Take(biome hexa.Biome, grid hexa.Grid, chunk hexa.Tile, tiles *hexa.SpotSet, t *candidate.Table) {
	s.tiles = *tiles
	s.n = tiles.List(&s.spots)
	if s.n == 0 {
		return
	}
	t.Centers.MoveTo(grid, grid.TileIn(chunk, 0))
	t.Centers.List(s.spots[:s.n], &t.X, &t.Y)
	biome.Values(t.X[:s.n], t.Y[:s.n], s.values[:s.n])
}

// Zone returns the sampled tiles whose value is in [low, high). A range that ends at 1 includes that.
// It works on runs, as a biome changes slowly from tile to tile.
func (s *Samples) Zone(biome hexa.Range) (zone hexa.SpotSet) {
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
