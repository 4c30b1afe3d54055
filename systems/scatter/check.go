package scatter

import (
	"errors"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Check reports the first way in which the indexes, the entities, the batches and the counts disagree.
func (s *Layers) Check() error {
	tiles, batches, chunks := 0, 0, 0
	for _, l := range s.layers {
		if err := s.checkLayer(l); err != nil {
			return fmt.Errorf("layer %q: %w", l.Name, err)
		}
		tiles += l.instances + l.ghosts
		batches += l.batches
	}
	for _, g := range s.groups {
		chunks += len(g.inOrder)
	}
	storedTiles := ecs.NewQuery[components.Tile](s.placer.store).Count()
	storedBatches := ecs.NewQuery[components.Batch](s.placer.store).Count()
	storedChunks := ecs.NewQuery[coverage](s.placer.store).Count()
	if storedTiles != tiles || storedBatches != batches || storedChunks != chunks {
		return fmt.Errorf("the store has %d tiles, %d batches and %d chunks, but the layers have %d, %d and %d",
			storedTiles, storedBatches, storedChunks, tiles, batches, chunks)
	}
	return nil
}

func (s *Layers) checkLayer(l *layer) error {
	tiles, ghosts, batches := 0, 0, 0
	for c, p := range l.patches {
		if err := s.checkPatch(c, p); err != nil {
			return fmt.Errorf("chunk (%d, %d): %w", c.at.Q, c.at.R, err)
		}
		tiles += p.placed.Count()
		ghosts += p.ghosts.Count()
		batches += len(p.batches)
	}
	if tiles-ghosts != l.instances || ghosts != l.ghosts || batches != l.batches {
		return fmt.Errorf("it counts %d instances, %d ghosts and %d batches, but has %d, %d and %d",
			l.instances, l.ghosts, l.batches, tiles-ghosts, ghosts, batches)
	}
	return nil
}

func (s *Layers) checkPatch(c chunk, p *patch) error {
	slots := 0
	for _, e := range p.batches {
		if !s.placer.store.Alive(e) || s.placer.batch(e).Batch == nil {
			return fmt.Errorf("its batch %v is gone", e)
		}
		slots += len(s.placer.batch(e).Spots)
	}
	placed := p.placed.Count()
	removed := p.placed.And(p.layer.removed.in(c.at, p.floors))
	switch {
	case placed == 0 || placed != len(p.entities) || placed != slots:
		return fmt.Errorf("it has %d tiles, %d entities and %d instances", placed, len(p.entities), slots)
	case !c.queued && p.placed.And(c.covered) != p.placed:
		return errors.New("it keeps tiles that are out of range")
	case !removed.Empty():
		return errors.New("it shows a removed tile")
	case p.floors != nil && !s.shows(p.storey.Cell):
		return fmt.Errorf("it keeps tiles on the floors of cell %d, which does not show", p.storey.Cell)
	case p.opacity != opacityOf(c.bounds, p.layer, s.pawns):
		return errors.New("its opacity is out of date")
	}
	for b := range s.placer.batchesOf(p) {
		if err := s.placer.checkBatch(p, b); err != nil {
			return fmt.Errorf("batch of mesh %d: %w", b.ID.Mesh, err)
		}
	}
	return nil
}

func (s *placer) checkBatch(p *patch, b batch) error {
	belongs := b.ID.Layer == p.layer.index && b.ID.Chunk == p.at && b.ID.Storey == p.storey
	matches := b.Origin == s.batch(p.batches[0]).Origin && b.Opacity == p.opacity
	if !belongs || !matches || len(b.Spots) == 0 || len(b.Instances) != len(b.Spots) {
		return fmt.Errorf("%v is empty or changed", b.entity)
	}
	if p.layer.Varied() && len(b.Variations) != len(b.Spots) {
		return fmt.Errorf("it has %d instances and %d variations", len(b.Spots), len(b.Variations))
	}
	ranks, first := newRanks(&p.placed), p.layer.Grid().TileIn(p.at, 0)
	for slot, spot := range b.Spots {
		want := components.Tile{Tile: first.Plus(spot), Place: components.PlaceIn(b.ID, slot)}
		if !p.placed.Has(spot) || p.ghosts.Has(spot) != b.ID.Ghost {
			return fmt.Errorf("slot %d holds tile (%d, %d), which does not belong there", slot, want.Q, want.R)
		}
		e := p.entities[ranks.of(spot)]
		if !s.store.Alive(e) || !s.tiles.Has(e) || *s.tiles.Get(e) != want {
			return fmt.Errorf("slot %d holds tile (%d, %d), whose entity is gone or says otherwise", slot, want.Q, want.R)
		}
	}
	return nil
}
