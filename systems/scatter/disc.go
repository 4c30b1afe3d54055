package scatter

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// disc is the live ground of the layers that have one grid and one radius. They
// always pass together, so they share their chunks and their biome values.
type disc struct {
	grid   hexa.Grid
	radius int
	whole  hexa.SpotSet
	layers []*layer
	reach  float64 // How far from a ban any of them can change.
	fades  bool

	onFloors bool
	cells    []int32 // On floors: those that showed when the last pass began.

	centers  []hexa.Tile // Of the last pass: one for each pawn, or the origin.
	passes   int
	forced   bool
	inFlight bool

	chunks  []*chunk // Sorted by place.
	byPlace map[hexa.Tile]*chunk
	queue   []*chunk // Of the pass in flight, in the order they apply.
	applied int      // How many of the queue are done,
	sent    int      // and how many have been offered to the workers.
	stall   *int     // The most chunks that the next tick may apply, if a replay says.
	tasks   int      // Those that the workers have, and that are not yet applied.

	// How the pass is going, to foresee how many entities it will need.
	tilesDone, tilesPlaced int
}

// chunk is the state of one chunk of a disc.
type chunk struct {
	at        hexa.Tile
	bounds    hexa.Rect    // Of its tile centres.
	covered   hexa.SpotSet // In range of the last pass.
	todo      hexa.SpotSet // Covered, and waiting for the pass in flight.
	stale     hexa.SpotSet // Covered, and near a ban that has changed since that pass began.
	queued    bool
	complete  bool // Known to be wholly covered and up to date: a short cut, not state.
	plannedIn int  // The last pass to look at it.
	turn      int  // Lower applies sooner.
	task      *task
	patches   []*patch // By seat; nil where a layer has no tile.

	// On floors, a chunk has storeys, in order. Each has only a place, bounds, a patch and these.
	storeys []*chunk
	parent  *chunk
	storey  components.Storey
	floors  []int32 // By spot.
}

// parts yields every chunk and storey, in order.
func (d *disc) parts(yield func(*chunk) bool) {
	for _, c := range d.chunks {
		for part := range c.parts {
			if !yield(part) {
				return
			}
		}
	}
}

func compareTiles(a, b hexa.Tile) int {
	return cmp.Compare(int64(a.Q)<<32+int64(a.R), int64(b.Q)<<32+int64(b.R))
}

// center returns the tile of the ith pawn. With no pawn there is one centre, at the origin.
func (d *disc) center(pawns []geom.Vec2, i int) hexa.Tile {
	at := geom.Vec2{}
	if len(pawns) > 0 {
		at = pawns[i]
	}
	return d.grid.TileAt(at)
}

// drift returns the farthest that a pawn is from its centre. If pawns came or
// went it is the radius, and at least 1: enough for a pass, but not to abandon one.
func (d *disc) drift(pawns []geom.Vec2) (tiles int) {
	if len(d.centers) != max(len(pawns), 1) {
		return max(d.radius, 1)
	}
	for i, center := range d.centers {
		tiles = max(tiles, d.grid.Distance(center, d.center(pawns, i)))
	}
	return tiles
}

func (d *disc) wantsPass(drift int) bool { return d.forced || drift > d.radius/4 }

// abandons reports whether a pawn has left the ground that the pass in flight is filling.
func (d *disc) abandons(drift int) bool { return drift > max(d.radius, 1) }

// plan moves the centres to the pawns, and queues every chunk that must gain or lose tiles.
func (d *disc) plan(pawns []geom.Vec2) {
	d.centers = d.centers[:0]
	for i := range max(len(pawns), 1) {
		d.centers = append(d.centers, d.center(pawns, i))
	}
	d.passes++
	d.cover()
	for _, c := range d.chunks {
		if c.plannedIn != d.passes {
			d.reopen(c)
		}
		if !c.complete {
			c.todo = c.covered.Without(c.todo)
			c.queued = !c.todo.Empty() || c.outOfRange() > 0
		}
	}
	d.enqueue()
}

// reopen clears a chunk's cover. Until the new one is known, todo holds its opposite: what is up to date.
func (d *disc) reopen(c *chunk) {
	c.todo = c.upToDate()
	c.covered, c.stale, c.complete, c.plannedIn = hexa.SpotSet{}, hexa.SpotSet{}, false, d.passes
}

// upToDate returns the tiles that are as the field, the bans and the removals now say.
func (c *chunk) upToDate() (tiles hexa.SpotSet) {
	for i := range tiles {
		tiles[i] = c.covered[i] &^ c.todo[i] &^ c.stale[i]
	}
	return tiles
}

// cover adds the tiles in range of each centre to their chunks.
func (d *disc) cover() {
	known, n := len(d.chunks), int32(d.radius)
	for _, center := range d.centers {
		first, _ := d.grid.Locate(hexa.Tile{Q: center.Q - n, R: center.R - n})
		last, _ := d.grid.Locate(hexa.Tile{Q: center.Q + n, R: center.R + n})
		for q := first.Q; q <= last.Q; q++ {
			for r := first.R; r <= last.R; r++ {
				d.coverChunk(hexa.Tile{Q: q, R: r}, center)
			}
		}
	}
	if len(d.chunks) > known {
		d.sortChunks()
	}
}

func (d *disc) coverChunk(at, center hexa.Tile) {
	tiles := d.grid.SpotsInRange(at, center, d.radius)
	if tiles.Empty() {
		return
	}
	c := d.chunkAt(at)
	if c.plannedIn != d.passes {
		// Most of a large disc was whole and stays whole, and is spared all the work.
		if c.complete && tiles == d.whole {
			c.plannedIn = d.passes
			return
		}
		d.reopen(c)
	}
	c.covered = c.covered.Or(tiles)
}

func (d *disc) sortChunks() {
	slices.SortFunc(d.chunks, func(a, b *chunk) int { return compareTiles(a.at, b.at) })
}

// chunkAt finds a chunk or adds it, out of order.
func (d *disc) chunkAt(at hexa.Tile) *chunk {
	c := d.byPlace[at]
	if c == nil {
		c = &chunk{at: at, bounds: d.grid.ChunkBounds(at), patches: make([]*patch, len(d.layers))}
		d.byPlace[at], d.chunks = c, append(d.chunks, c)
	}
	return c
}

// enqueue orders the queued chunks, nearest first. Those that only drop tiles
// come straight after the ground under the pawns, and free storage for the rest.
func (d *disc) enqueue() {
	clear(d.queue)
	d.queue, d.applied, d.sent = d.queue[:0], 0, 0
	d.tilesDone, d.tilesPlaced = 0, 0
	for _, c := range d.chunks {
		if !c.queued {
			continue
		}
		if c.turn = d.grid.ChunkSide(); !c.todo.Empty() {
			c.turn = d.distance(c)
		}
		d.queue = append(d.queue, c)
	}
	slices.SortFunc(d.queue, func(a, b *chunk) int {
		if a.turn != b.turn {
			return a.turn - b.turn
		}
		return compareTiles(a.at, b.at)
	})
}

// distance counts the tiles from a chunk's middle to the nearest centre.
func (d *disc) distance(c *chunk) int {
	first, half := d.grid.TileIn(c.at, 0), int32(d.grid.ChunkSide()/2)
	nearest := math.MaxInt32 - 1
	for _, center := range d.centers {
		nearest = min(nearest, d.grid.Distance(center, hexa.Tile{Q: first.Q + half, R: first.R + half}))
	}
	return nearest
}

// outOfRange counts the placed tiles that are no longer covered.
func (c *chunk) outOfRange() (n int) {
	for _, p := range c.patches {
		if p != nil {
			outside := p.placed.Without(c.covered)
			n += outside.Count()
		}
	}
	for _, part := range c.storeys {
		n += new(part.patches[0].placed.Without(c.covered)).Count()
	}
	return n
}

// prune forgets the chunks that a finished pass has left behind.
func (d *disc) prune() {
	d.chunks = slices.DeleteFunc(d.chunks, func(c *chunk) bool {
		gone := c.covered.Empty()
		if gone {
			delete(d.byPlace, c.at)
		}
		return gone
	})
}
