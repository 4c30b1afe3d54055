package scatter

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// floorCost is what a tile on a floor adds to the cost of its chunk. Only the filters find how many there are.
const floorCost = 4

// Filters is the system that gives the due chunks their surviving tiles. It runs the rules of hexa/filter, or
// takes what the workers made of them, and then holds the tiles to the bans and the removals now in force.
type Filters struct {
	layers *Layers

	// In real time with no threads, as in a browser, each tick filters only a quota of tiles.
	tilesLeft   int            // Of this tick's quota.
	partialJobs []pipeline.Job // Scratch space for the part of a task that fits it.
}

// NewFilters finds its resources in a store.
func NewFilters(store *ecs.World) *Filters { return &Filters{layers: ecs.GetResource[Layers](store)} }

// Step runs it.
func (s *Filters) Step() {
	s.layers.spare.instances = s.layers.spare.instances[:0]
	for _, g := range s.layers.groups {
		s.filter(g)
	}
}

// filter takes the due chunks in order, and stops at one that is not ready, or when floors have spent the budget.
func (s *Filters) filter(g *group) {
	layers, pass := s.layers, &g.pass
	s.tilesLeft = tickQuota(g)
	for spent := 0; pass.filtered < pass.due && spent < layers.budget; pass.filtered++ {
		c := g.chunk(pass.queue[pass.filtered].entity)
		spent += c.cost
		if c.todo.Empty() {
			continue
		}
		if !s.finish(c.task) {
			s.reportStall(g)
			return
		}
		storeys := c.task.jobs[0].Storeys
		for i := range storeys {
			spent += floorCost * len(storeys[i].Spots)
		}
		for found := range layers.survivorsOf(c.task) {
			layers.applyPlayerChanges(c, found)
		}
	}
}

func (s *Filters) reportStall(g *group) {
	if s.layers.onStall != nil {
		s.layers.onStall(components.StallPass{Layer: g.layers[0].Name, Chunks: g.pass.filtered - g.pass.placed})
	}
}

// finish reports whether a task's tiles are filtered. Only in real time can they not be.
func (s *Filters) finish(t *task) bool {
	layers := s.layers
	switch {
	case layers.workers != nil:
		if !layers.realTime {
			layers.workers.waitFor(t)
		}
		return layers.workers.isDone(t)
	case t == nil: // Zoning has not got this far.
		return false
	case t.done: // Await has finished it.
	case layers.sliced:
		s.filterQuota(t)
	default:
		s.filterNow(t)
	}
	return t.done
}

// filterNow packs the survivors end to end, as that takes far less memory than room for the most in every job.
func (s *Filters) filterNow(t *task) {
	spare := &s.layers.spare
	for i := range t.jobs {
		if cap(spare.instances)-len(spare.instances) < hexa.ChunkSpots {
			spare.instances = make([]hexa.Instance, 0, max(2*cap(spare.instances), 4*hexa.ChunkSpots))
		}
		used := len(spare.instances)
		t.jobs[i].Instances = spare.instances[used:used]
		s.layers.pipeline.Filter(t.at, t.jobs[i:i+1])
		spare.instances = spare.instances[:used+len(t.jobs[i].Instances)]
	}
	t.done = true
}

// tickQuota is about what a group may cost in one tick. A large pass gets more, so that it ends in seconds.
func tickQuota(g *group) int { return max(64, 2*len(g.pass.queue)) }

const (
	// neighborCost is what a neighbouring chunk takes of a quota, in a layer with spacing, avoid or near.
	neighborCost = 64
	// After mostTries a task takes what time it needs, as its neighbours may be more than a pipeline can cache.
	mostTries = 64
)

// filterQuota filters more of a task, out of what is left of the tick's quota. The pass waits meanwhile, as it would for workers.
func (s *Filters) filterQuota(t *task) {
	if s.tilesLeft <= 0 {
		return
	}
	maxNeighbors := 1 + (s.tilesLeft-1)/neighborCost
	var tiles hexa.SpotSet
	for i, word := range t.unfiltered {
		if s.tilesLeft > 0 {
			tiles[i] = word
			s.tilesLeft -= bits.OnesCount64(word)
		}
	}
	s.partialJobs = slices.Grow(s.partialJobs[:0], len(t.jobs))[:len(t.jobs)]
	for i := range s.partialJobs {
		part, whole := &s.partialJobs[i], &t.jobs[i]
		part.Layer, part.Cells = whole.Layer, whole.Cells
		part.Tiles, part.InBiome = tiles, whole.InBiome
	}
	if t.tries >= mostTries {
		s.layers.pipeline.Filter(t.at, s.partialJobs)
	} else if !s.layers.pipeline.TryFilter(t.at, s.partialJobs, maxNeighbors) {
		t.tries++
		s.tilesLeft = 0
		return
	}
	for i := range t.jobs {
		// Parts come in the order of their spots, so they join end to end.
		t.jobs[i].Append(&s.partialJobs[i])
	}
	t.unfiltered = t.unfiltered.Without(tiles)
	t.done = t.unfiltered.Empty()
}

// survivors is the tiles of one layer in a chunk, or in one storey of it, that passed the filters.
type survivors struct {
	*pipeline.Result
	layer  *layer
	storey components.Storey
	floors []int32 // By spot. It is nil on the terrain.
}

// survivorsOf yields what a filtered task found, but for the floors of cells that do not show.
func (s *Layers) survivorsOf(t *task) iter.Seq[survivors] {
	return func(yield func(survivors) bool) {
		for i := range t.jobs {
			job := &t.jobs[i]
			l := s.layers[job.Layer]
			if len(job.Spots) > 0 && !yield(survivors{Result: &job.Result, layer: l}) {
				return
			}
			for k := range job.Storeys {
				storey := &job.Storeys[k]
				id := components.Storey{Cell: storey.Cell, Sheet: storey.Number}
				if s.shows(id.Cell) && !yield(survivors{&storey.Result, l, id, storey.Floors[:]}) {
					return
				}
			}
		}
	}
}

// applyPlayerChanges takes out the tiles that were removed, and holds the rest to the bans in force.
func (s *Layers) applyPlayerChanges(c chunk, found survivors) {
	l := found.layer
	if l.removed.count > 0 {
		found.Keep(found.Placed.Without(l.removed.in(c.at, found.floors)))
	}
	near := s.bans.touching(c.bounds.Grow(filter.BanReach(l.Layer)))
	if len(near) > 0 {
		s.pipeline.ApplyBans(int(l.index), c.at, found.Result, near)
	}
}
