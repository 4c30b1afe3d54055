package pipeline

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/instance"
)

// Rejections counts refused tiles. Its index is a Reason.
type Rejections [hexa.Filtered + 1]int

// Job asks for some tiles of one layer in a chunk, and receives the answer. Use it again, and its slices are reused.
type Job struct {
	Layer int          // Index into Field.Layers.
	Tiles hexa.SpotSet // Those to evaluate.
	Cells []int32      // In a layer on floors, whose floors to evaluate; nil is all.

	// InBiome is the tiles that zoning lets through.
	InBiome hexa.SpotSet
	// In a layer on floors, the Result only counts, and Storeys have what was placed.
	Result
	Storeys []Storey
}

// Storey is the placed tiles of a Job on some floors of one cell, at most one for each tile.
type Storey struct {
	Cell   int32
	Number int32                  // It tells the storeys of a cell apart.
	Floors [hexa.ChunkSpots]int32 // By spot: the height in centimetres.
	Result
}

// Reset empties the answer, and keeps its storage.
func (j *Job) Reset() {
	j.Result.reset()
	j.Storeys = j.Storeys[:0]
}

// reset also makes a count for each of a game's filters.
func (j *Job) reset(gameFilters int) {
	j.Reset()
	for range gameFilters {
		j.Filtered = append(j.Filtered, 0)
	}
}

// Storey returns one of the Storeys, or nil.
func (j *Job) Storey(cell, number int32) *Storey {
	for i := range j.Storeys {
		if j.Storeys[i].Cell == cell && j.Storeys[i].Number == number {
			return &j.Storeys[i]
		}
	}
	return nil
}

func (j *Job) addStorey(cell, number int32) *Storey {
	j.Storeys = slices.Grow(j.Storeys, 1)[:len(j.Storeys)+1]
	added := &j.Storeys[len(j.Storeys)-1]
	added.Cell, added.Number = cell, number
	added.reset()
	return added
}

// addSurvivors places the rows that every filter has let through.
func (j *Job) addSurvivors(t *candidate.Table) {
	if !t.Layer.OnFloors() {
		j.fill(t)
		return
	}
	storey := j.addStorey(t.Storey.Cell, t.Storey.Number)
	storey.fill(t)
	for _, spot := range storey.Spots {
		storey.Floors[spot] = floors.Centimetres(t.Storey.Floors[spot].Z)
	}
}

// Append adds the placed tiles of another part of the same chunk, whose spots come after j's own.
func (j *Job) Append(more *Job) {
	j.append(&more.Result)
	for i := range more.Storeys {
		from := &more.Storeys[i]
		to := j.Storey(from.Cell, from.Number)
		if to == nil {
			to = j.addStorey(from.Cell, from.Number)
		}
		to.append(&from.Result)
		for _, spot := range from.Spots {
			to.Floors[spot] = from.Floors[spot]
		}
	}
}

// Result is the placed tiles of a Job. Its slices run in parallel, in the order of the spots.
type Result struct {
	// Origin is what the offsets start from. It is the same for any part of a
	// chunk, and is set only if something was placed.
	Origin     geom.Vec3
	Spots      []hexa.Spot
	Meshes     []uint16 // Indexes into Field.Meshes.
	Instances  []hexa.Instance
	Variations []hexa.Variation // Empty unless the layer is Varied.
	Placed     hexa.SpotSet     // The same tiles as Spots, ghosts included.
	Ghosts     hexa.SpotSet
	Rejected   Rejections
	Filtered   []int // Rejected[hexa.Filtered], by index into Field.Filters.
}

func (r *Result) reset() {
	*r = Result{
		Spots: r.Spots[:0], Meshes: r.Meshes[:0], Instances: r.Instances[:0],
		Variations: r.Variations[:0], Filtered: r.Filtered[:0],
	}
}

// fill gives an empty result the rows of a table.
func (r *Result) fill(t *candidate.Table) {
	r.Origin = instance.Origin(t)
	r.Spots = append(r.Spots, t.Spots()...)
	r.Meshes = append(r.Meshes, t.Mesh[:t.Len]...)
	r.Placed = hexa.SpotSetOf(r.Spots)
	r.Ghosts = t.Ghosts.And(r.Placed)
	r.Instances = slices.Grow(r.Instances, t.Len)[:t.Len]
	instance.Fill(t, r.Origin, r.Instances)
	if t.Layer.Varied() {
		for row := range t.Len {
			r.Variations = append(r.Variations, instance.Variation(t, row))
		}
	}
}

func (r *Result) append(more *Result) {
	if len(more.Spots) == 0 {
		return
	}
	r.Origin = more.Origin
	r.Placed = r.Placed.Or(more.Placed)
	r.Ghosts = r.Ghosts.Or(more.Ghosts)
	r.Spots = append(r.Spots, more.Spots...)
	r.Meshes = append(r.Meshes, more.Meshes...)
	r.Instances = append(r.Instances, more.Instances...)
	r.Variations = append(r.Variations, more.Variations...)
}

// Keep drops the tiles that are not wanted.
func (r *Result) Keep(wanted hexa.SpotSet) {
	wanted = wanted.And(r.Placed)
	if wanted == r.Placed {
		return
	}
	r.Placed = wanted
	r.Ghosts = r.Ghosts.And(wanted)
	r.Meshes = keep(r.Meshes, r.Spots, &wanted)
	r.Instances = keep(r.Instances, r.Spots, &wanted)
	r.Variations = keep(r.Variations, r.Spots, &wanted)
	r.Spots = keep(r.Spots, r.Spots, &wanted)
}

func keep[T any](values []T, spots []hexa.Spot, wanted *hexa.SpotSet) []T {
	n := 0
	for i, spot := range spots[:len(values)] {
		if wanted.Has(spot) {
			values[n] = values[i]
			n++
		}
	}
	return values[:n]
}
