package scatter

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// patches yields a layer's patches in the order of their chunks.
func (l *layer) patches(yield func(chunk, *patch) bool) {
	if l.group == nil {
		return
	}
	for c := range l.group.all {
		for _, p := range c.patches {
			if p.layer == l && !yield(c, p) {
				return
			}
		}
	}
}

// Statuses sums up each layer, in the field's order.
func (s *Layers) Statuses() []components.LayerStatus {
	statuses := make([]components.LayerStatus, len(s.layers))
	for i, l := range s.layers {
		statuses[i] = components.LayerStatus{
			Name: l.Name, Instances: l.instances, Ghosts: l.ghosts, Batches: l.batches, Removed: l.removed.count,
		}
		if l.group != nil {
			statuses[i].Passes = l.group.passes
		}
	}
	return statuses
}

// Tiles lists a layer's live tiles, by Q, then by R, then by floor.
func (s *Layers) Tiles(layer string) ([]components.TileStatus, error) {
	l, err := s.findLayer(layer)
	if err != nil {
		return nil, err
	}
	tiles := make([]components.TileStatus, 0, l.instances+l.ghosts)
	for c, p := range l.patches {
		first := l.group.grid.TileIn(c.at, 0)
		for b := range s.placer.batchesOf(p) {
			for slot, instance := range b.Instances {
				tile := components.TileStatus{
					Tile: first.Plus(b.Spots[slot]), Mesh: s.field.Meshes[b.ID.Mesh].Name, Ghost: b.ID.Ghost,
					Position: instance.Position(b.Origin), Rotation: instance.Quat(), Scale: float64(instance.Scale),
				}
				if b.Variations != nil {
					tile.Stretch, tile.Tint = l.StretchAndTint(b.Variations[slot])
				}
				if b.Floors != nil {
					tile.Floor = new(b.Floors[b.Spots[slot]])
				}
				tiles = append(tiles, tile)
			}
		}
	}
	slices.SortFunc(tiles, func(a, b components.TileStatus) int {
		if a.Tile == b.Tile && a.Floor != nil {
			return cmp.Compare(*a.Floor, *b.Floor)
		}
		return compareTiles(a.Tile, b.Tile)
	})
	return tiles, nil
}

// Restate emits the bans and batches as if from nothing. The instances in its
// events are the layers' own: copy them to keep them past the next change.
func (s *Layers) Restate(emit func(components.Event)) {
	for i := range s.bans.all {
		emit(components.Event{Kind: components.BanAdded, Name: s.bans.all[i].Name})
	}
	for _, l := range s.layers {
		for _, p := range l.patches {
			for b := range s.placer.batchesOf(p) {
				b.announce(emit)
				emit(b.addedEvent(0))
			}
		}
		if l.group != nil && l.group.inFlight {
			emit(components.Event{Kind: components.PassStarted, Name: l.Name})
		}
	}
}
