package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
)

// group is the layers that have one grid and one radius. They always regenerate together,
// so they share their chunks and their biome values. A layer on floors has a group to itself.
type group struct {
	layers   []*layer
	grid     hexa.Grid
	radius   int
	allSpots hexa.SpotSet
	banReach float64 // How far from a ban any of the layers can change.
	fades    bool
	onFloors bool

	passes   int         // How many have started.
	centers  []hexa.Tile // Of the last pass: one for each pawn, or the origin.
	cells    []int32     // On floors: those that showed when the last pass began.
	forced   bool        // A pass is wanted however little the pawns have moved.
	inFlight bool
	pass     pass

	// The index of its chunks. Systems visit them in order, so that events do not depend on a table's history.
	inOrder []indexEntry
	byPlace map[hexa.Tile]ecs.Entity
	store   *ecs.World
	chunks  *ecs.Map3[coverage, evaluation, contents]
}

type indexEntry struct {
	at     hexa.Tile
	entity ecs.Entity
}

// pass is the work of bringing a group's chunks up to date, which is spread over ticks.
type pass struct {
	queue []queueEntry // In the order in which they are placed.

	// Each of these is a position in the queue, before which every chunk has reached that step.
	due       int
	handedOut int // To the workers, who may be ahead of what is due.
	filtered  int
	placed    int

	isNew bool // It started in this tick, which is the workers' head start: nothing is due yet.
	tasks int  // How many of its chunks have one.
	stall *int // The most chunks that the next tick may place, if a replay says.

	// How it is going, to foresee how many entities it will need.
	tilesDone, tilesPlaced int
}

type queueEntry struct {
	indexEntry
	order int // Lower comes first.
}

// waiting returns the chunks that are not yet placed.
func (p *pass) waiting() []queueEntry { return p.queue[p.placed:] }

// clear empties the pass, and keeps its storage.
func (p *pass) clear() { *p = pass{queue: p.queue[:0]} }

func newGroup(store *ecs.World, first *layer) *group {
	return &group{
		grid:     first.Grid(),
		radius:   first.Radius,
		allSpots: first.Grid().AllSpots(),
		onFloors: first.OnFloors(),
		byPlace:  map[hexa.Tile]ecs.Entity{},
		store:    store,
		chunks:   ecs.NewMap3[coverage, evaluation, contents](store),
	}
}

func (g *group) accepts(l *layer) bool {
	return g.grid == l.Grid() && g.radius == l.Radius && !g.onFloors && !l.OnFloors()
}

func (g *group) add(l *layer) {
	l.group = g
	g.layers = append(g.layers, l)
	g.banReach = max(g.banReach, filter.BanReach(l.Layer))
	g.fades = g.fades || l.Cull != nil
}

func (g *group) chunk(e ecs.Entity) chunk {
	coverage, evaluation, contents := g.chunks.Get(e)
	return chunk{e, coverage, evaluation, contents}
}

// all yields the chunks in order.
func (g *group) all(yield func(chunk) bool) {
	for _, entry := range g.inOrder {
		if !yield(g.chunk(entry.entity)) {
			return
		}
	}
}

// patches yields those of every chunk, in order.
func (g *group) patches(yield func(*patch) bool) {
	for c := range g.all {
		for _, p := range c.patches {
			if !yield(p) {
				return
			}
		}
	}
}

func (g *group) find(at hexa.Tile) (chunk, bool) {
	e, found := g.byPlace[at]
	if !found {
		return chunk{}, false
	}
	return g.chunk(e), true
}

// findOrAdd adds a chunk out of order, so sortChunks must follow.
func (g *group) findOrAdd(at hexa.Tile) chunk {
	e, found := g.byPlace[at]
	if !found {
		empty := coverage{at: at, bounds: g.grid.ChunkBounds(at), tileSets: &tileSets{}}
		e = g.chunks.New(empty, evaluation{}, contents{})
		g.byPlace[at] = e
		g.inOrder = append(g.inOrder, indexEntry{at, e})
	}
	return g.chunk(e)
}

func (g *group) sortChunks() {
	slices.SortFunc(g.inOrder, func(a, b indexEntry) int { return compareTiles(a.at, b.at) })
}

func (g *group) removeChunks(unwanted func(chunk) bool) {
	g.inOrder = slices.DeleteFunc(g.inOrder, func(entry indexEntry) bool {
		if !unwanted(g.chunk(entry.entity)) {
			return false
		}
		delete(g.byPlace, entry.at)
		g.store.Remove(entry.entity)
		return true
	})
}

// markStale has the next pass look again at the tiles whose meshes could be in an area.
func (g *group) markStale(area hexa.Rect) {
	centers := area.Grow(g.banReach)
	for c := range g.all {
		if c.bounds.Touches(centers) {
			c.stale = c.stale.Or(g.grid.SpotsWithin(c.at, centers).And(c.covered))
			c.complete = false
		}
	}
}
