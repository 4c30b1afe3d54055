package scatter

import "github.com/staffa-sim/staffa/ecs"

// System runs the five systems on one group after another.
type System struct {
	layers       *Layers
	regeneration *Regeneration
	zoning       *Zoning
	filters      *Filters
	placement    *Placement
	fade         *Fade
}

// NewSystem finds its resources in a store.
func NewSystem(store *ecs.World) *System {
	return &System{
		ecs.GetResource[Layers](store),
		NewRegeneration(store), NewZoning(store), NewFilters(store), NewPlacement(store), NewFade(store),
	}
}

// Step runs it.
func (s *System) Step() {
	s.layers.placer.storage.nextTick()
	if s.layers.anyFloors {
		s.regeneration.followCells()
	}
	s.layers.pawns = append(s.layers.pawns[:0], s.regeneration.pawns.Eyes()...)
	for _, g := range s.layers.groups {
		s.fade.fade(g)
		s.regeneration.regenerate(g)
		s.zoning.zone(g)
		s.filters.filter(g)
		s.placement.place(g)
	}
}
