package hexlayers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
)

// Check reports the first way in which the two-way maps, the entities, the batches and the counts disagree.
func (s *System) Check() error {
	tiles, batches := 0, 0
	for _, l := range s.layers {
		if err := s.checkLayer(l); err != nil {
			return fmt.Errorf("layer %q: %w", l.Name, err)
		}
		tiles, batches = tiles+l.instances+l.ghosts, batches+l.batches
	}
	if s.allTiles == nil {
		s.allTiles, s.allBatches = ecs.NewQuery[components.Tile](s.store), ecs.NewQuery[components.Batch](s.store)
	}
	if stored, storedBatches := s.allTiles.Count(), s.allBatches.Count(); stored != tiles || storedBatches != batches {
		return fmt.Errorf("the store has %d tiles and %d batches, but the layers have %d and %d", stored, storedBatches, tiles, batches)
	}
	return nil
}

func (s *System) checkLayer(l *layer) error {
	tiles, ghosts, batches := 0, 0, 0
	for c, p := range l.patches() {
		if err := s.checkPatch(c, l, p); err != nil {
			return fmt.Errorf("chunk (%d, %d): %w", c.at.Q, c.at.R, err)
		}
		tiles, ghosts, batches = tiles+p.placed.Count(), ghosts+p.ghosts.Count(), batches+len(p.batches)
	}
	if tiles-ghosts != l.instances || ghosts != l.ghosts || batches != l.batches {
		return fmt.Errorf("it counts %d instances, %d ghosts and %d batches, but has %d, %d and %d",
			l.instances, l.ghosts, l.batches, tiles-ghosts, ghosts, batches)
	}
	return nil
}

func (s *System) checkPatch(c *chunk, l *layer, p *patch) error {
	slots := 0
	for _, b := range p.batches {
		slots += len(b.spots)
	}
	if placed := p.placed.Count(); placed != len(p.entities) || placed != slots {
		return fmt.Errorf("it has %d tiles, %d entities and %d instances", placed, len(p.entities), slots)
	}
	if !c.queued && p.placed.And(c.covered) != p.placed {
		return errors.New("it keeps tiles that are out of range")
	}
	if l.removed.without(c.at, p.placed) != p.placed {
		return errors.New("it shows a removed tile")
	}
	for _, b := range p.batches {
		if err := s.checkBatch(p, b, l.disc.grid.TileIn(c.at, 0)); err != nil {
			return fmt.Errorf("batch of %q: %w", s.field.Meshes[b.id.Mesh].Name, err)
		}
	}
	return nil
}

func (s *System) checkBatch(p *patch, b *batch, first hexa.Tile) error {
	shown := lookUp(s.store, s.batches, b.entity)
	if shown == nil || shown.ID != b.id || shown.Origin != p.origin || shown.Opacity != p.opacity ||
		len(b.spots) == 0 || len(shown.Instances) != len(b.spots) || &shown.Instances[0] != &b.instances[0] || !slices.Equal(shown.Spots, b.spots) {
		return fmt.Errorf("%v is gone, empty or changed", b.entity)
	}
	ranks := newRanks(&p.placed)
	for slot, spot := range b.spots {
		want := components.Tile{Tile: first.Plus(spot), Place: components.PlaceIn(b.id, slot)}
		if !p.placed.Has(spot) || p.ghosts.Has(spot) != b.id.Ghost {
			return fmt.Errorf("slot %d holds tile (%d, %d), which does not belong there", slot, want.Q, want.R)
		}
		if got := lookUp(s.store, s.tiles, p.entities[ranks.of(spot)]); got == nil || *got != want {
			return fmt.Errorf("slot %d holds tile (%d, %d), whose entity is gone or says otherwise", slot, want.Q, want.R)
		}
	}
	return nil
}

func lookUp[T any](store *ecs.World, m *ecs.Map[T], e ecs.Entity) *T {
	if !store.Alive(e) {
		return nil
	}
	return m.Get(e)
}
