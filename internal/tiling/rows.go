package tiling

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// rows is the tiles of one layer and chunk that no filter has refused yet, as columns.
type rows struct {
	n           int
	spot        [hexa.ChunkSpots]hexa.Spot
	mesh        [hexa.ChunkSpots]uint16
	form        [hexa.ChunkSpots]form // Until the transform, the tile's key.
	x, y        column                // Of the pivot, after jitter.
	center      column                // The height under the mesh's centre.
	ground      column                // The lowest height that its grounding measures.
	base        column                // The height that the centre of its base stands at, in a layer with corners.
	east, north column                // The gradient under its centre.

	refused  [hexa.ChunkSpots + 1]uint16 // Rows to leave out, in rising order.
	refusals int
}

func (r *rows) position(i int) geom.Vec2 { return geom.Vec2{X: r.x[i], Y: r.y[i]} }

func (r *rows) refuse(i int) {
	r.refused[r.refusals] = uint16(i)
	r.refusals++
}

// refuseAll leaves out the rows of some spots, and returns the number of rows.
func (r *rows) refuseAll(spots *Mask) int {
	if spots.Empty() {
		return r.n
	}
	for i, spot := range r.spot[:r.n] {
		if spots.Has(spot) {
			r.refuse(i)
		}
	}
	return r.compact()
}

// bounds returns a rectangle round the pivots. There must be one.
func (r *rows) bounds() hexa.Rect {
	xs, ys := r.x[:r.n], r.y[:r.n]
	return hexa.Rect{Min: geom.Vec2{X: slices.Min(xs), Y: slices.Min(ys)}, Max: geom.Vec2{X: slices.Max(xs), Y: slices.Max(ys)}}
}

// compact closes the gaps that refuse left, and returns the number of rows.
func (r *rows) compact() int {
	if r.refusals == 0 {
		return r.n
	}
	r.refused[r.refusals] = uint16(r.n)
	to := int(r.refused[0])
	for k, gap := range r.refused[:r.refusals] {
		for from := int(gap) + 1; from < int(r.refused[k+1]); from++ {
			r.move(uint(to)%hexa.ChunkSpots, uint(from)%hexa.ChunkSpots)
			to++
		}
	}
	r.n, r.refusals = to, 0
	return to
}

func (r *rows) move(to, from uint) {
	r.spot[to], r.mesh[to], r.form[to] = r.spot[from], r.mesh[from], r.form[from]
	r.x[to], r.y[to] = r.x[from], r.y[from]
	r.center[to], r.ground[to], r.base[to] = r.center[from], r.ground[from], r.base[from]
	r.east[to], r.north[to] = r.east[from], r.north[from]
}
