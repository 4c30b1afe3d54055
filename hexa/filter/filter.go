// Package filter has the rules that refuse tiles, each in the file of its name.
//
// Package biome zones a chunk before any of them, and package pipeline puts them in order.
package filter

import (
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// Filter takes the rows that it refuses out of a table. One with fields is for one goroutine at a time.
type Filter interface {
	Apply(t *candidate.Table)
}

// Neighbors works out other parts of the world, for the filters that look beyond a tile.
type Neighbors interface {
	// Layer returns the one with a name.
	Layer(name string) *candidate.Layer
	// Placed returns the pivots of a part's placed tiles, without its ghosts.
	Placed(part neighbor.Part) *neighbor.Index
	// Survey returns what the filters before spacing make of a part.
	Survey(part neighbor.Part) *Survey
}

func fill(values []float64, with float64) {
	for i := range values {
		values[i] = with
	}
}
