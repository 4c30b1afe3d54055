package scatter

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
)

// Placement is the system that gives the filtered chunks their tile and batch
// entities, and removes those that are out of range. It ends a pass with its last chunk.
type Placement struct{ layers *Layers }

// NewPlacement finds its resources in a store.
func NewPlacement(store *ecs.World) *Placement { return &Placement{ecs.GetResource[Layers](store)} }

// Step runs it.
func (s *Placement) Step() {
	for _, g := range s.layers.groups {
		s.place(g)
	}
}

func (s *Placement) place(g *group) {
	pass := &g.pass
	if !g.inFlight || pass.isNew {
		return
	}
	s.layers.placer.inTick = true
	for ; pass.placed < pass.filtered; pass.placed++ {
		s.placeChunk(g, g.chunk(pass.queue[pass.placed].entity))
	}
	s.layers.placer.inTick = false
	if len(pass.waiting()) == 0 {
		s.finishPass(g)
		// Regeneration has had its turn, and a pass that was waiting for this one should not lose a tick.
		startPassIfNeeded(s.layers, g)
	}
}

func (s *Placement) placeChunk(g *group, c chunk) {
	layers := s.layers
	if c.task != nil {
		s.reserve(g, c)
		for found := range layers.survivorsOf(c.task) {
			layers.offer(c, found)
		}
	}
	for _, p := range c.patches {
		s.removeOutdated(c, p)
		layers.placer.addOffered(p)
	}
	c.dropEmptyPatches()

	c.todo = hexa.SpotSet{}
	c.queued = false
	c.complete = c.covered == g.allSpots && c.stale.Empty()
	if c.task != nil {
		layers.spare.put(c.task)
		c.task = nil
		g.pass.tasks--
	}
}

// removeOutdated removes a patch's tiles that are out of range, or were evaluated again and came out differently.
// A tile that is as it should be keeps its entity, and is taken out of the offer.
func (s *Placement) removeOutdated(c chunk, p *patch) {
	if len(p.entities) == 0 {
		return
	}
	settled := c.covered.Without(c.todo)
	gone := p.placed.Without(settled)
	if p.offered != nil {
		// A ghost is a tile inside a ban. One that has become a ghost, or stopped being one, is placed anew.
		inBoth := p.offered.Placed.And(p.placed)
		becameGhosts := p.offered.Ghosts.Without(p.ghosts)
		wereGhosts := p.ghosts.Without(p.offered.Ghosts)
		same := inBoth.Without(becameGhosts.Or(wereGhosts))
		gone = gone.Without(same)
		p.offered.Keep(p.offered.Placed.Without(same))
	}
	s.layers.placer.remove(p, &gone)
}

func (s *Placement) finishPass(g *group) {
	g.inFlight = false
	g.pass.clear()
	g.removeChunks(func(c chunk) bool { return c.covered.Empty() })
	s.layers.placer.storage.trim()
	s.layers.spare = taskPool{}
	s.layers.announce(g, components.PassFinished)
}

// reserve grows the store in a few large steps, towards the number of entities
// that the pass looks like ending with. It changes no result.
func (s *Placement) reserve(g *group, c chunk) {
	pass, placer := &g.pass, &s.layers.placer
	adding := 0
	for i := range c.task.jobs {
		adding += len(c.task.jobs[i].Spots)
	}
	pass.tilesDone += c.todo.Count()
	pass.tilesPlaced += adding
	live := placer.store.Len()
	needed := live + adding
	if adding == 0 || needed <= placer.reserved {
		return
	}

	tilesLeft, dropping := 0, 0
	for _, entry := range pass.waiting()[1:] {
		later := g.chunk(entry.entity)
		tilesLeft += later.todo.Count()
		dropping += later.outOfRange()
	}
	toCome := int(int64(tilesLeft) * int64(pass.tilesPlaced) / int64(pass.tilesDone))
	foreseen := needed + max(toCome-dropping, 0)

	// A sixteenth more spares later passes a long tick of growing.
	placer.reserved = foreseen + foreseen/16
	// A guess from a small part of the pass may be far out, so grow only part of the way, and guess again.
	const maxGrowth = 4
	if foreseen > maxGrowth*needed {
		placer.reserved = min(maxGrowth*needed, foreseen/2)
	}
	placer.tiles.Reserve(placer.reserved - live)
}

// offer leaves some survivors with their patch, which it adds if the chunk has none.
// Patches then take their offers in their own order, whatever order the survivors were found in.
func (s *Layers) offer(c chunk, found survivors) *patch {
	at, exists := slices.BinarySearchFunc(c.patches, found, func(p *patch, found survivors) int {
		return cmp.Or(
			cmp.Compare(p.layer.index, found.layer.index),
			cmp.Compare(p.storey.Cell, found.storey.Cell),
			cmp.Compare(p.storey.Sheet, found.storey.Sheet),
		)
	})
	if !exists {
		added := &patch{layer: found.layer, at: c.at, storey: found.storey}
		added.opacity = opacityOf(c.bounds, found.layer, s.pawns)
		if found.floors != nil {
			added.floors = make([]int32, hexa.ChunkSpots)
		}
		c.patches = slices.Insert(c.patches, at, added)
	}
	p := c.patches[at]
	p.offered = found.Result
	if found.floors != nil {
		for _, spot := range found.Spots {
			p.floors[spot] = found.floors[spot]
		}
	}
	return p
}
