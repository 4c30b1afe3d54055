package scatter

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

const (
	// tilesPerSecond is each group's budget for a simulated second: 4,096 a tick at 60 Hz.
	tilesPerSecond = 60 * 4096

	// The other work of a pass, in new tiles that take as long to place.
	chunkCost = 32
	dropCost  = 2 // Of an instance that goes with its whole chunk.
	holeCost  = 5 // Of one that leaves a hole to fill.
)

// regenerationThreshold is how many tiles a pawn may stray from the centre of the last pass before a new one starts.
func regenerationThreshold(radius int) int { return radius / 4 }

// abandonThreshold is how many it may stray before the pass in flight is given up, as it has left that ground.
func abandonThreshold(radius int) int { return max(radius, 1) }

// Regeneration is the system that decides which chunks are due. It starts a pass when a pawn
// crosses the threshold, and in each later tick it makes as many of the pass's chunks due as the budget allows.
type Regeneration struct {
	run    *resource.Run
	pawns  *resource.Pawns
	cells  *streaming.Cells
	layers *Layers
	shown  []int32
}

// NewRegeneration finds its resources in a store.
func NewRegeneration(store *ecs.World) *Regeneration {
	return &Regeneration{
		run:    ecs.GetResource[resource.Run](store),
		pawns:  ecs.GetResource[resource.Pawns](store),
		cells:  ecs.GetResource[streaming.Cells](store),
		layers: ecs.GetResource[Layers](store),
	}
}

// Step runs it.
func (s *Regeneration) Step() {
	layers := s.layers
	layers.placer.storage.nextTick()
	if layers.anyFloors {
		s.followCells()
	}
	pawns := s.pawns.Eyes()
	moved := !slices.Equal(layers.pawns, pawns)
	layers.Fading = moved && layers.anyFades
	if moved {
		layers.pawns = append(layers.pawns[:0], pawns...)
	} else if layers.idle {
		return
	}
	layers.Passing = false
	for _, g := range layers.groups {
		s.regenerate(g)
		layers.Passing = layers.Passing || g.inFlight
	}
	layers.idle = !layers.Passing
}

func (s *Regeneration) regenerate(g *group) {
	switch {
	case !g.inFlight:
		startPassIfNeeded(s.layers, g)
	case g.hasSamePawns(s.layers.pawns) && g.drift(s.layers.pawns) > abandonThreshold(g.radius):
		s.abandonPass(g)
		startPass(s.layers, g)
	default:
		s.makeDue(g)
	}
}

// needsPass reports whether a pawn has crossed the threshold, pawns have come or gone, or a pass is forced.
func (g *group) needsPass(pawns []geom.Vec2) bool {
	return g.forced || !g.hasSamePawns(pawns) || g.drift(pawns) > regenerationThreshold(g.radius)
}

// hasSamePawns reports whether the last pass had a centre for each pawn.
func (g *group) hasSamePawns(pawns []geom.Vec2) bool { return len(g.centers) == max(len(pawns), 1) }

// drift returns the farthest that a pawn is from its centre, in tiles.
func (g *group) drift(pawns []geom.Vec2) (tiles int) {
	for i, center := range g.centers {
		tiles = max(tiles, g.grid.Distance(center, g.tileOf(pawns, i)))
	}
	return tiles
}

// tileOf returns the tile of the ith pawn. With no pawn there is one centre, at the origin.
func (g *group) tileOf(pawns []geom.Vec2, i int) hexa.Tile {
	if len(pawns) == 0 {
		return g.grid.TileAt(geom.Vec2{})
	}
	return g.grid.TileAt(pawns[i])
}

// makeDue spends this tick's budget on the next chunks of the queue.
func (s *Regeneration) makeDue(g *group) {
	pass := &g.pass
	pass.isNew = false
	chunks := pass.waiting()
	if pass.stall != nil {
		chunks = chunks[:min(len(chunks), max(*pass.stall, 0))]
		pass.stall = nil
	}
	pass.due = pass.placed
	spent := 0
	for _, entry := range chunks {
		if spent >= s.layers.budget {
			return
		}
		c := g.chunk(entry.entity)
		c.cost = costOf(c)
		spent += c.cost
		pass.due++
	}
}

func costOf(c chunk) int {
	if c.covered.Empty() {
		return chunkCost + dropCost*c.outOfRange()
	}
	return chunkCost + c.todo.Count() + holeCost*c.outOfRange()
}

// abandonPass drops the work in flight. A task that a worker has begun runs to its end unseen.
func (s *Regeneration) abandonPass(g *group) {
	layers := s.layers
	for _, entry := range g.pass.waiting() {
		c := g.chunk(entry.entity)
		if c.task != nil && (layers.workers == nil || layers.workers.withdraw(c.task)) {
			layers.spare.put(c.task)
		}
		c.task = nil
	}
	layers.announce(g, components.PassFinished)
}

func startPassIfNeeded(layers *Layers, g *group) {
	if g.needsPass(layers.pawns) {
		startPass(layers, g)
	}
}

// startPass moves the centres to the pawns, and queues every chunk that must gain or lose tiles.
func startPass(layers *Layers, g *group) {
	g.centers = g.centers[:0]
	for i := range max(len(layers.pawns), 1) {
		g.centers = append(g.centers, g.tileOf(layers.pawns, i))
	}
	g.passes++
	g.forced = false
	g.inFlight = true
	if g.onFloors {
		g.cells = layers.shownCells
	}

	coverCenters(g)
	for c := range g.all {
		if c.plannedIn != g.passes {
			uncover(g, c)
		}
		if !c.complete {
			c.todo = c.todo.And(c.covered)
			c.queued = !c.todo.Empty() || c.outOfRange() > 0
		}
	}
	fillQueue(g)
	g.pass.isNew = true
	layers.announce(g, components.PassStarted)
}

// uncover clears a chunk's cover. Until the new one is known, todo is every tile that is not up to date.
func uncover(g *group, c chunk) {
	c.todo = g.allSpots.Without(c.upToDate())
	c.covered, c.stale = hexa.SpotSet{}, hexa.SpotSet{}
	c.complete = false
	c.plannedIn = g.passes
}

// coverCenters adds the tiles in range of each centre to their chunks, and makes the chunks that are new.
func coverCenters(g *group) {
	known, n := len(g.inOrder), int32(g.radius)
	for _, center := range g.centers {
		first, _ := g.grid.Locate(hexa.Tile{Q: center.Q - n, R: center.R - n})
		last, _ := g.grid.Locate(hexa.Tile{Q: center.Q + n, R: center.R + n})
		for q := first.Q; q <= last.Q; q++ {
			for r := first.R; r <= last.R; r++ {
				coverChunk(g, hexa.Tile{Q: q, R: r}, center)
			}
		}
	}
	if len(g.inOrder) > known {
		g.sortChunks()
	}
}

func coverChunk(g *group, at, center hexa.Tile) {
	tiles := g.grid.SpotsInRange(at, center, g.radius)
	if tiles.Empty() {
		return
	}
	c := g.findOrAdd(at)
	if c.plannedIn != g.passes {
		// With a large radius most chunks were whole and stay whole, and are spared all the work.
		if c.complete && tiles == g.allSpots {
			c.plannedIn = g.passes
			return
		}
		uncover(g, c)
	}
	c.covered = c.covered.Or(tiles)
}

// fillQueue orders the queued chunks, nearest first. Those that only drop tiles
// come straight after the ground under the pawns, and free storage for the rest.
func fillQueue(g *group) {
	pass := &g.pass
	pass.clear()
	for c := range g.all {
		if !c.queued {
			continue
		}
		order := g.grid.ChunkSide() // As if it were one chunk away.
		if !c.todo.Empty() {
			order = distanceToCenters(g, c.at)
		}
		pass.queue = append(pass.queue, queueEntry{indexEntry{c.at, c.entity}, order})
	}
	slices.SortFunc(pass.queue, func(a, b queueEntry) int {
		return cmp.Or(cmp.Compare(a.order, b.order), compareTiles(a.at, b.at))
	})
}

// distanceToCenters counts the tiles from a chunk's middle to the nearest centre.
func distanceToCenters(g *group, at hexa.Tile) int {
	first, half := g.grid.TileIn(at, 0), int32(g.grid.ChunkSide()/2)
	middle := hexa.Tile{Q: first.Q + half, R: first.R + half}
	nearest := math.MaxInt32 - 1
	for _, center := range g.centers {
		nearest = min(nearest, g.grid.Distance(center, middle))
	}
	return nearest
}

// followCells keeps the layers on floors to the cells that show. A hidden
// cell's tiles go now, and a newly shown cell's arrive with the next pass.
func (s *Regeneration) followCells() {
	s.shown = append(s.shown[:0], components.Persistent)
	for c := range s.cells.Active() {
		if c.Visible && c.Authored {
			index, _ := s.run.World.Level.FindCell(c.ID)
			s.shown = append(s.shown, int32(index))
		}
	}
	layers, before := s.layers, s.layers.shownCells
	if slices.Equal(before, s.shown) {
		return
	}
	layers.shownCells = slices.Clone(s.shown)
	for _, g := range layers.groups {
		if g.onFloors {
			s.markNewCells(g, before)
			s.clearHiddenCells(g)
		}
	}
}

func (s *Regeneration) markNewCells(g *group, shownBefore []int32) {
	for _, cell := range s.shown {
		area, found := s.layers.pipeline.Footprint(int(g.layers[0].index), cell)
		if found && !slices.Contains(shownBefore, cell) {
			g.markStale(area)
			g.forced = true
			s.layers.idle = false
		}
	}
}

func (s *Regeneration) clearHiddenCells(g *group) {
	for c := range g.all {
		for _, p := range c.patches {
			if !s.layers.shows(p.storey.Cell) {
				s.layers.placer.remove(p, &g.allSpots)
			}
		}
		c.dropEmptyPatches()
	}
}
