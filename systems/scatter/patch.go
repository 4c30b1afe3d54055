package scatter

import (
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// patch is the placed tiles of one layer in one chunk or, on floors, in one storey of it.
//
// The map between tiles and instances costs two bytes a tile. A spot's rank in placed finds
// its entity, whose component has the batch and the slot; a batch lists each slot's spot.
type patch struct {
	layer  *layer
	at     hexa.Tile // Its chunk.
	storey components.Storey
	floors []int32 // By spot. It is nil on the terrain.

	placed, ghosts hexa.SpotSet
	entities       []ecs.Entity // In the order of the spots.
	batches        []ecs.Entity // Sorted by kind.
	opacity        float32      // Of all its batches.
	hashed         bool         // The hash is up to date.

	offered *pipeline.Result // Tiles that it is about to take.
	hash    uint64
}

// placer makes and removes the entities of tiles and batches, for placement and for commands.
type placer struct {
	store      *ecs.World
	tiles      *ecs.Map[components.Tile]
	floorTiles *ecs.Map2[components.Tile, components.OnFloor]
	batches    *ecs.Map2[components.Batch, lease]
	emit       func(components.Event)

	inTick   bool // A system is at work, and not a command.
	reserved int  // Entities that the store has room for.
	storage  storage
	scratch  struct {
		entities []ecs.Entity
		places   []components.Place
		kinds    []kind
		picks    []uint16
	}
}

func newPlacer(store *ecs.World, emit func(components.Event)) placer {
	return placer{
		store:      store,
		tiles:      ecs.NewMap[components.Tile](store),
		floorTiles: ecs.NewMap2[components.Tile, components.OnFloor](store),
		batches:    ecs.NewMap2[components.Batch, lease](store),
		emit:       emit,
	}
}

// ranks finds how many spots of a set come before a given one.
type ranks struct {
	set    *hexa.SpotSet
	before [len(hexa.SpotSet{})]uint16
}

func newRanks(set *hexa.SpotSet) ranks {
	r := ranks{set: set}
	for i, word := range set[:len(set)-1] {
		r.before[i+1] = r.before[i] + uint16(bits.OnesCount64(word))
	}
	return r
}

func (r *ranks) of(spot hexa.Spot) int {
	word := spot % hexa.ChunkSpots / 64
	return int(r.before[word]) + bits.OnesCount64(r.set[word]&(1<<(spot%64)-1))
}

// addOffered places the tiles that a patch was offered, if any. None of them may be placed yet.
func (s *placer) addOffered(p *patch) {
	result := p.offered
	p.offered = nil
	if result == nil || len(result.Spots) == 0 {
		return
	}
	places := s.fillBatches(p, result)
	entities, tiles := s.newTiles(p, result.Spots)
	first := p.layer.Grid().TileIn(p.at, 0)
	for i, spot := range result.Spots {
		tiles[i] = components.Tile{Tile: first.Plus(spot), Place: places[i]}
	}
	s.mergeEntities(p, result.Spots, entities)
	p.placed = p.placed.Or(result.Placed)
	p.ghosts = p.ghosts.Or(result.Ghosts)
	p.hashed = false
}

func (s *placer) newTiles(p *patch, spots []hexa.Spot) ([]ecs.Entity, []components.Tile) {
	if p.floors == nil {
		return s.tiles.NewBatch(len(spots))
	}
	entities, tiles, onFloors := s.floorTiles.NewBatch(len(spots))
	for i, spot := range spots {
		onFloors[i] = components.OnFloor{Storey: p.storey, Floor: p.floors[spot]}
	}
	return entities, tiles
}

// mergeEntities puts new entities among the old, in the order of their spots.
func (s *placer) mergeEntities(p *patch, spots []hexa.Spot, added []ecs.Entity) {
	old := p.entities
	p.entities = s.storage.entities.take(len(old) + len(added))
	if len(old) == 0 {
		copy(p.entities, added)
		return
	}
	ranks, copied := newRanks(&p.placed), 0
	for i, spot := range spots {
		rank := ranks.of(spot)
		if rank > copied {
			copied += copy(p.entities[copied+i:], old[copied:rank])
		}
		p.entities[copied+i] = added[i]
	}
	copy(p.entities[copied+len(added):], old[copied:])
	s.storage.entities.put(old)
}

// remove takes out whichever of some tiles a patch has. It may leave the patch empty.
func (s *placer) remove(p *patch, tiles *hexa.SpotSet) {
	gone := p.placed.And(*tiles)
	if gone.Empty() {
		return
	}
	if gone == p.placed {
		s.removeAll(p)
		return
	}
	s.removeEntities(p, &gone)
	p.placed = p.placed.Without(gone)
	p.ghosts = p.ghosts.Without(gone)
	p.hashed = false
	p.batches = slices.DeleteFunc(p.batches, func(e ecs.Entity) bool { return !s.shrinkBatch(p, s.batch(e)) })
}

func (s *placer) removeAll(p *patch) {
	s.store.RemoveBatch(p.entities)
	s.storage.entities.put(p.entities)
	for b := range s.batchesOf(p) {
		s.removeBatch(p.layer, b)
	}
	p.placed, p.ghosts = hexa.SpotSet{}, hexa.SpotSet{}
	p.entities, p.batches = nil, nil
}

func (s *placer) removeEntities(p *patch, gone *hexa.SpotSet) {
	ranks := newRanks(&p.placed)
	dead, kept := s.scratch.entities[:0], p.entities[:0]
	next := 0
	for spot := range gone.All() {
		rank := ranks.of(spot)
		if rank > next {
			kept = append(kept, p.entities[next:rank]...)
		}
		dead = append(dead, p.entities[rank])
		next = rank + 1
	}
	p.entities = s.storage.entities.shrink(append(kept, p.entities[next:]...))
	s.store.RemoveBatch(dead)
	s.scratch.entities = dead
}
