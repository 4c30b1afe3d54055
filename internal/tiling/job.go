package tiling

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Rejections counts refused tiles. Its index is a Reason.
type Rejections [hexa.Filtered + 1]int

// Job asks for some tiles of one layer in a chunk, and receives the answer. Use
// it again, and its slices are reused.
type Job struct {
	Layer   int  // Index into Field.Layers.
	Tiles   Mask // Those to evaluate.
	Removed Mask // Those that stay empty.
	Result

	// In a layer on floors, the Result only counts, and Storeys have what was placed.
	Cells   []int32 // Whose floors to evaluate; nil is all.
	Storeys []Storey
	slabs   []int32 // Nil is all.
}

// Storey is the placed tiles of a Job on some floors of one cell.
type Storey struct {
	ID     components.Storey
	Floors [hexa.ChunkSpots]int32 // By spot: the height in centimetres.
	Result
}

// Reset empties the answer, and keeps its storage.
func (j *Job) Reset() {
	j.Result.Reset()
	j.Storeys = j.Storeys[:0]
}

func (j *Job) addStorey(id components.Storey) *Storey {
	j.Storeys = slices.Grow(j.Storeys, 1)[:len(j.Storeys)+1]
	added := &j.Storeys[len(j.Storeys)-1]
	added.ID = id
	added.Reset()
	return added
}

// Append adds the placed tiles of another part of the same chunk, whose spots come after j's own.
func (j *Job) Append(more *Job) {
	j.append(&more.Result)
	for i := range more.Storeys {
		from := &more.Storeys[i]
		at := 0
		for at < len(j.Storeys) && j.Storeys[at].ID != from.ID {
			at++
		}
		if at == len(j.Storeys) {
			j.addStorey(from.ID)
		}
		j.Storeys[at].append(&from.Result)
		for _, spot := range from.Spots {
			j.Storeys[at].Floors[spot] = from.Floors[spot]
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
	Placed     Mask             // The same tiles as Spots, ghosts included.
	Ghosts     Mask
	Rejected   Rejections
	Filtered   []int // Rejected[hexa.Filtered], by index into Field.Filters.
}

// Reset empties the result, and keeps its storage.
func (r *Result) Reset() {
	*r = Result{Spots: r.Spots[:0], Meshes: r.Meshes[:0], Instances: r.Instances[:0], Variations: r.Variations[:0], Filtered: r.Filtered[:0]}
}

func (r *Result) append(more *Result) {
	if len(more.Spots) > 0 {
		r.Origin, r.Placed, r.Ghosts = more.Origin, r.Placed.Or(more.Placed), r.Ghosts.Or(more.Ghosts)
		r.Spots, r.Meshes = append(r.Spots, more.Spots...), append(r.Meshes, more.Meshes...)
		r.Instances, r.Variations = append(r.Instances, more.Instances...), append(r.Variations, more.Variations...)
	}
}

// KeepOnly drops from the slices the tiles that are not wanted.
func (r *Result) KeepOnly(wanted *Mask) {
	r.Meshes, r.Instances, r.Variations = keepOnly(r.Meshes, r.Spots, wanted), keepOnly(r.Instances, r.Spots, wanted), keepOnly(r.Variations, r.Spots, wanted)
	r.Spots = keepOnly(r.Spots, r.Spots, wanted)
}

func keepOnly[T any](values []T, spots []hexa.Spot, wanted *Mask) []T {
	n := 0
	for i, spot := range spots[:len(values)] {
		if wanted.Has(spot) {
			values[n] = values[i]
			n++
		}
	}
	return values[:n]
}
