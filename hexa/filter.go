package hexa

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Filter is a game's own rule for tiles. A field's filters run in order, on the
// tiles that every built-in filter has let through, ghosts too.
type Filter struct {
	// Name is the reason that explanations and reports give for a tile that it refuses.
	Name string
	// Layers names those that it applies to. With none it applies to all.
	Layers []string
	// Keep reports whether a tile may be placed. It must be pure and safe for
	// concurrent use: it is called from any goroutine, and any number of times for one tile.
	Keep func(Candidate) bool
}

// Candidate is a tile that is about to be placed.
type Candidate struct {
	Layer    string
	Tile     Tile
	Mesh     string
	At       geom.Vec2 // After jitter.
	Altitude float64   // Of the ground that it stands on.
	Scale    float64
	Yaw      float64 // Degrees, anticlockwise from above.
	// Draw is a random number in [0, 1) that only the seed, the layer's name, the tile and the filter's name decide.
	Draw float64
}

// AppliesTo reports whether the filter sees the tiles of a layer.
func (f *Filter) AppliesTo(layer string) bool {
	return len(f.Layers) == 0 || slices.Contains(f.Layers, layer)
}

func (f *Field) checkFilter(filter *Filter) error {
	switch {
	case filter.Name == "":
		return refuse("name", "is empty; give the filter a name, which becomes the reason for the tiles that it refuses")
	case slices.Contains(reasonNames[:], filter.Name):
		return refuse("name", "is %q, which is kept for a built-in reason; rename it", filter.Name)
	case filter.Keep == nil:
		return refuse("keep", "is nil; give the filter %q a Keep function", filter.Name)
	}
	for i, name := range filter.Layers {
		if !slices.ContainsFunc(f.Layers, func(l Layer) bool { return l.Name == name }) {
			return refuse(fmt.Sprintf("layers[%d]", i), "is %q, and no layer has that name; correct it in the filter %q, or add the layer", name, filter.Name)
		}
	}
	return nil
}
