package scatter

import (
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// patch is the placed tiles of one layer in one chunk.
//
// The two-way map costs two bytes a tile. A spot's rank in placed finds its
// entity, whose component has the batch and slot; a batch lists each slot's spot.
type patch struct {
	placed, ghosts hexa.SpotSet
	entities       []ecs.Entity // In the order of the spots.
	batches        []ecs.Entity // Sorted by kind, and never none.
	hashed         bool
	hash           uint64
}

// placer makes and removes the entities of tiles and batches.
type placer struct {
	store   *ecs.World
	tiles   *ecs.Map[components.Tile]
	floored *ecs.Map2[components.Tile, components.OnFloor]
	batches *ecs.Map2[components.Batch, lease]
	shown   *ecs.Map[components.Batch]
	emit    func(components.Event)

	eyes     []geom.Vec2 // At the last step.
	steps    int64       // So far; it times the loans of storage to events.
	stepping bool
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
		store: store, emit: emit, tiles: ecs.NewMap[components.Tile](store), floored: ecs.NewMap2[components.Tile, components.OnFloor](store),
		batches: ecs.NewMap2[components.Batch, lease](store), shown: ecs.NewMap[components.Batch](store),
	}
}

// ranks finds how many spots of a mask come before a given one.
type ranks struct {
	mask   *hexa.SpotSet
	before [len(hexa.SpotSet{})]uint16
}

func newRanks(m *hexa.SpotSet) ranks {
	r := ranks{mask: m}
	for i, word := range m[:len(m)-1] {
		r.before[i+1] = r.before[i] + uint16(bits.OnesCount64(word))
	}
	return r
}

func (r *ranks) of(spot hexa.Spot) int {
	word := spot % hexa.ChunkSpots / 64
	return int(r.before[word]) + bits.OnesCount64(r.mask[word]&(1<<(spot%64)-1))
}

// add places the tiles of a result that are in wanted, none of which is placed yet. It spoils the result.
func (s *placer) add(c *chunk, l *layer, result *pipeline.Result, wanted, ghosts *hexa.SpotSet) {
	if wanted.Empty() {
		return
	}
	result.Keep(*wanted)
	p := c.patches[l.seat]
	if p == nil {
		p = &patch{}
		c.patches[l.seat] = p
	}
	places := s.fillBatches(c, l, result, ghosts)
	entities, tiles := s.newTiles(c, result.Spots)
	first := l.disc.grid.TileIn(c.at, 0)
	for i, spot := range result.Spots {
		tiles[i] = components.Tile{Tile: first.Plus(spot), Place: places[i]}
	}
	s.mergeEntities(p, result.Spots, entities)
	p.placed, p.ghosts, p.hashed = p.placed.Or(*wanted), p.ghosts.Or(ghosts.And(*wanted)), false
}

func (s *placer) newTiles(c *chunk, spots []hexa.Spot) ([]ecs.Entity, []components.Tile) {
	if c.floors == nil {
		return s.tiles.NewBatch(len(spots))
	}
	entities, tiles, floors := s.floored.NewBatch(len(spots))
	for i, spot := range spots {
		floors[i] = components.OnFloor{Storey: c.storey, Floor: c.floors[spot]}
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
		if rank := ranks.of(spot); rank > copied {
			copied += copy(p.entities[copied+i:], old[copied:rank])
		}
		p.entities[copied+i] = added[i]
	}
	copy(p.entities[copied+len(added):], old[copied:])
	s.storage.entities.put(old)
}

// cut removes whichever of some tiles are placed.
func (s *placer) cut(c *chunk, l *layer, tiles *hexa.SpotSet) {
	p := c.patches[l.seat]
	if p == nil {
		return
	}
	gone := p.placed.And(*tiles)
	switch {
	case gone.Empty():
	case gone == p.placed:
		s.store.RemoveBatch(p.entities)
		s.storage.entities.put(p.entities)
		for b := range s.batchesOf(p) {
			s.removeBatch(l, b)
		}
		c.patches[l.seat] = nil
	default:
		s.removeEntities(p, &gone)
		p.placed, p.ghosts, p.hashed = p.placed.Without(gone), p.ghosts.Without(gone), false
		p.batches = slices.DeleteFunc(p.batches, func(e ecs.Entity) bool { return !s.cutBatch(l, p, s.batch(e)) })
	}
}

func (s *placer) removeEntities(p *patch, gone *hexa.SpotSet) {
	ranks, dead := newRanks(&p.placed), s.scratch.entities[:0]
	kept, next := p.entities[:0], 0
	for spot := range gone.All() {
		rank := ranks.of(spot)
		if rank > next {
			kept = append(kept, p.entities[next:rank]...)
		}
		dead, next = append(dead, p.entities[rank]), rank+1
	}
	p.entities = s.storage.entities.shrink(append(kept, p.entities[next:]...))
	s.store.RemoveBatch(dead)
	s.scratch.entities = dead
}
