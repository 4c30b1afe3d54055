package scatter

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Check reports the first way in which the two-way maps, the entities, the batches and the counts disagree.
func (s *Layers) Check() error {
	tiles, batches := 0, 0
	for _, l := range s.layers {
		if err := cmp.Or(s.placer.checkLayer(l), s.checkCells(l)); err != nil {
			return fmt.Errorf("layer %q: %w", l.Name, err)
		}
		tiles, batches = tiles+l.instances+l.ghosts, batches+l.batches
	}
	stored, storedBatches := ecs.NewQuery[components.Tile](s.placer.store).Count(), ecs.NewQuery[components.Batch](s.placer.store).Count()
	if stored != tiles || storedBatches != batches {
		return fmt.Errorf("the store has %d tiles and %d batches, but the layers have %d and %d", stored, storedBatches, tiles, batches)
	}
	return nil
}

func (s *Layers) checkCells(l *layer) error {
	for c := range l.patches {
		if c.parent != nil && !s.passes.shows(c.storey.Cell) {
			return fmt.Errorf("it keeps tiles on the floors of cell %d, which does not show", c.storey.Cell)
		}
	}
	return nil
}

func (s *placer) checkLayer(l *layer) error {
	tiles, ghosts, batches := 0, 0, 0
	for c, p := range l.patches {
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

func (s *placer) checkPatch(c *chunk, l *layer, p *patch) error {
	slots := 0
	for _, e := range p.batches {
		if s.store.Alive(e) && s.shown.Has(e) {
			slots += len(s.shown.Get(e).Spots)
		}
	}
	if placed := p.placed.Count(); placed != len(p.entities) || placed != slots {
		return fmt.Errorf("it has %d tiles, %d entities and %d instances", placed, len(p.entities), slots)
	}
	if !c.whole().queued && p.placed.And(c.whole().covered) != p.placed {
		return errors.New("it keeps tiles that are out of range")
	}
	if l.removed.without(c, p.placed) != p.placed {
		return errors.New("it shows a removed tile")
	}
	for b := range s.batchesOf(p) {
		if err := s.checkBatch(c, l, b); err != nil {
			return fmt.Errorf("batch of mesh %d: %w", b.ID.Mesh, err)
		}
	}
	return nil
}

func (s *placer) checkBatch(c *chunk, l *layer, b batch) error {
	p, first := c.patches[l.seat], l.disc.grid.TileIn(c.at, 0)
	if b.ID.Layer != l.index || b.ID.Chunk != c.at || b.ID.Storey != c.storey || b.Origin != s.first(p).Origin || b.Opacity != s.opacity(c, l) || len(b.Spots) == 0 || len(b.Instances) != len(b.Spots) {
		return fmt.Errorf("%v is empty or changed", b.entity)
	}
	if l.Varied() && len(b.Variations) != len(b.Spots) {
		return fmt.Errorf("it has %d instances and %d variations", len(b.Spots), len(b.Variations))
	}
	ranks := newRanks(&p.placed)
	for slot, spot := range b.Spots {
		want := components.Tile{Tile: first.Plus(spot), Place: components.PlaceIn(b.ID, slot)}
		if !p.placed.Has(spot) || p.ghosts.Has(spot) != b.ID.Ghost {
			return fmt.Errorf("slot %d holds tile (%d, %d), which does not belong there", slot, want.Q, want.R)
		}
		if e := p.entities[ranks.of(spot)]; !s.store.Alive(e) || !s.tiles.Has(e) || *s.tiles.Get(e) != want {
			return fmt.Errorf("slot %d holds tile (%d, %d), whose entity is gone or says otherwise", slot, want.Q, want.R)
		}
	}
	return nil
}
