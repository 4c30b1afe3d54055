package filter

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// Distance refuses the tiles whose distance to the nearest tile of another layer, or to a ban, is outside a range.
// [NewAvoid] and [NewNear] make one.
type Distance struct {
	reach   float64 // Nothing farther can matter, so beyond it the distance counts as infinite.
	allowed hexa.Range

	ban   *BoundedBan // Nil if it measures to a layer.
	ruler banRuler

	neighbors Neighbors
	layer     *candidate.Layer
	nearest   *neighbor.Point // The last that it found.
}

// Apply runs the filter.
func (f *Distance) Apply(t *candidate.Table) {
	for row, distance := range f.measure(t, f.reach) {
		if !f.allowed.Contains(distance) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// Explain reports whether the filter refuses a table's only row, and for what, unless nothing is in reach.
func (f *Distance) Explain(t *candidate.Table) (found *hexa.Neighbor, refuses bool) {
	reach := f.reach
	if f.ban != nil {
		reach = 4 * hexa.MaxCoordinate
	}
	distance := f.measure(t, reach)[0]
	switch {
	case f.allowed.Contains(distance):
		return nil, false
	case math.IsInf(distance, 1):
		return nil, true
	case f.ban != nil:
		return &hexa.Neighbor{Ban: f.ban.Name, Distance: distance}, true
	}
	tile := f.layer.Grid().TileAt(f.nearest.XY())
	return f.nearest.Describe(f.layer.Layer, tile, float64(distance*distance)), true
}

// measure returns each row's distance.
func (f *Distance) measure(t *candidate.Table, reach float64) []float64 {
	distances := t.Scratch.Z[:t.Len]
	if f.ban != nil {
		fill(distances, math.Inf(1))
		f.ruler.shorten(distances, t, *f.ban, reach)
		return distances
	}
	bound := float64(reach * reach)
	fill(distances, bound)
	if f.layer.Enabled {
		f.searchLayer(t, distances)
	}
	for row, squared := range distances {
		if squared == bound {
			distances[row] = math.Inf(1)
		} else {
			distances[row] = math.Sqrt(squared)
		}
	}
	return distances
}

// searchLayer lowers the rows' squared distances to those of the other layer's tiles.
// It starts with the chunks underfoot, as what is found close by spares the search of those farther off.
func (f *Distance) searchLayer(t *candidate.Table, squared []float64) {
	xs, ys := t.X[:t.Len], t.Y[:t.Len]
	area := hexa.Rect{
		Min: geom.Vec2{X: slices.Min(xs), Y: slices.Min(ys)},
		Max: geom.Vec2{X: slices.Max(xs), Y: slices.Max(ys)},
	}
	grid := f.layer.Grid()
	for chunk := range grid.Chunks(area) {
		f.searchChunk(t, chunk, squared)
	}
	for chunk := range grid.Chunks(area.Grow(f.reach + f.layer.Reach())) {
		if !grid.HasChunk(area, chunk) {
			f.searchChunk(t, chunk, squared)
		}
	}
}

func (f *Distance) searchChunk(t *candidate.Table, chunk hexa.Tile, squared []float64) {
	slabs := []int32{0}
	if f.layer.OnFloors() {
		low, high := math.Inf(1), math.Inf(-1)
		for row := range squared {
			z := t.Foot(row).Z
			low, high = min(low, z), max(high, z)
		}
		slabs = f.layer.Level.SlabsBetween(low-f.reach, high+f.reach)
	}
	for _, slab := range slabs {
		f.searchPart(t, neighbor.Part{Layer: f.layer.Index, Chunk: chunk, Slab: slab}, squared)
	}
}

// searchPart has the part worked out only if some row is near it.
func (f *Distance) searchPart(t *candidate.Table, part neighbor.Part, squared []float64) {
	bounds := f.layer.Grid().ChunkBounds(part.Chunk).Grow(f.layer.Reach() + 1e-3)
	flat := !t.Layer.OnFloors() && !f.layer.OnFloors()
	var placed *neighbor.Index
	for row, best := range squared {
		x := distanceToRange(t.X[row], bounds.Min.X, bounds.Max.X)
		y := distanceToRange(t.Y[row], bounds.Min.Y, bounds.Max.Y)
		if float64(x*x)+float64(y*y) >= best {
			continue
		}
		if placed == nil {
			placed = f.neighbors.Placed(part)
		}
		if len(placed.Points) == 0 {
			return
		}
		found, distance := placed.Nearest(t.Foot(row), best, flat)
		if found != nil {
			f.nearest, squared[row] = found, distance
		}
	}
}

func distanceToRange(value, low, high float64) float64 {
	switch {
	case value < low:
		return low - value
	case value > high:
		return value - high
	}
	return 0
}
