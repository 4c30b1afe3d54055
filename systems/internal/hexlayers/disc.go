package hexlayers

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// disc is the live ground of the layers that have one grid and one radius. They
// always pass together, so they share their chunks and their biome values.
type disc struct {
	grid   hexa.Grid
	radius int
	layers []*layer
	reach  float64 // The most that any of them jitters.
	fades  bool

	centers  []hexa.Tile // Of the last pass: one for each pawn, or the origin.
	passes   int
	forced   bool
	inFlight bool

	chunks  []*chunk // Sorted by place.
	byPlace map[hexa.Tile]*chunk
	queue   []*chunk // Of the pass in flight, in the order they apply.
	applied int      // How many of the queue are done,
	sent    int      // and how many have been offered to the workers.
	tasks   int      // Those that the workers have, and that are not yet applied.

	// How the pass is going, to foresee how many entities it will need.
	tilesLeft, tilesDone, tilesPlaced int
}

// chunk is the state of one chunk of a disc.
type chunk struct {
	at      hexa.Tile
	bounds  hexa.Rect // Of its tile centres.
	covered hexa.Mask // In range of the last pass.
	todo    hexa.Mask // Covered, and waiting for the pass in flight.
	stale   hexa.Mask // Covered, and near a ban that has changed since that pass began.
	queued  bool
	turn    int // Lower applies sooner.
	task    *task
	patches []*patch // By seat; nil where a layer has no tile.
}

func compareTiles(a, b hexa.Tile) int { return cmp.Or(cmp.Compare(a.Q, b.Q), cmp.Compare(a.R, b.R)) }

// center returns the tile of the ith pawn. With no pawn there is one centre, at the origin.
func (d *disc) center(pawns []Eye, i int) hexa.Tile {
	at := geom.Vec2{}
	if len(pawns) > 0 {
		at = pawns[i].Position.XY()
	}
	return d.grid.TileAt(at)
}

// drift returns the farthest that a pawn is from its centre. If pawns came or
// went it is the radius, and at least 1: enough for a pass, but not to abandon one.
func (d *disc) drift(pawns []Eye) (tiles int) {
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
func (d *disc) plan(pawns []Eye) {
	d.centers = d.centers[:0]
	for i := range max(len(pawns), 1) {
		d.centers = append(d.centers, d.center(pawns, i))
	}
	for _, c := range d.chunks {
		// Until the new cover is known, todo holds its opposite: what is up to date.
		for i := range c.todo {
			c.todo[i] = c.covered[i] &^ c.todo[i] &^ c.stale[i]
		}
		c.covered, c.stale = hexa.Mask{}, hexa.Mask{}
	}
	d.cover()
	whole := d.grid.Whole()
	for _, c := range d.chunks {
		c.todo = c.covered.Without(c.todo)
		c.queued = !c.todo.Empty() || c.covered != whole && c.outOfRange() > 0
	}
	d.enqueue()
}

// cover adds the tiles in range of each centre to their chunks.
func (d *disc) cover() {
	known, n := len(d.chunks), int32(d.radius)
	for _, center := range d.centers {
		first, _ := d.grid.Locate(hexa.Tile{Q: center.Q - n, R: center.R - n})
		last, _ := d.grid.Locate(hexa.Tile{Q: center.Q + n, R: center.R + n})
		for q := first.Q; q <= last.Q; q++ {
			for r := first.R; r <= last.R; r++ {
				at := hexa.Tile{Q: q, R: r}
				if tiles := d.grid.Disc(at, center, d.radius); !tiles.Empty() {
					c := d.chunkAt(at)
					c.covered = c.covered.Or(tiles)
				}
			}
		}
	}
	if len(d.chunks) > known {
		d.sortChunks()
	}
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

// enqueue orders the queued chunks: those that only drop tiles, which frees
// storage for the rest, and then the nearest first.
func (d *disc) enqueue() {
	clear(d.queue)
	d.queue, d.applied, d.sent = d.queue[:0], 0, 0
	d.tilesLeft, d.tilesDone, d.tilesPlaced = 0, 0, 0
	for _, c := range d.chunks {
		if !c.queued {
			continue
		}
		c.turn = -1
		if tiles := c.todo.Count(); tiles > 0 {
			c.turn, d.tilesLeft = d.distance(c), d.tilesLeft+tiles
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
