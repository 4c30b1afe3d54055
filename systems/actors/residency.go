package actors

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Residency makes the entities of a cell's actors once the cell has loaded, and removes them before the cell is freed.
type Residency struct {
	events   *resource.Events
	stream   *streaming.Stream
	cells    *streaming.Cells
	records  *Records
	registry *registry.Registry

	store    *ecs.World
	actors   *ecs.Map[components.Actor]
	rests    *ecs.Map[rest]
	animated *ecs.Map[animated]
}

// NewResidency finds its resources in a store.
func NewResidency(store *ecs.World) *Residency {
	return &Residency{
		events:   ecs.GetResource[resource.Events](store),
		stream:   ecs.GetResource[streaming.Stream](store),
		cells:    ecs.GetResource[streaming.Cells](store),
		records:  ecs.GetResource[Records](store),
		registry: ecs.GetResource[registry.Registry](store),
		store:    store,
		actors:   ecs.NewMap[components.Actor](store),
		rests:    ecs.NewMap[rest](store),
		animated: ecs.NewMap[animated](store),
	}
}

// Step runs it.
func (s *Residency) Step() {
	s.stream.ResidencyChanged = false
	for c := range s.cells.Active() {
		s.follow(c)
	}
}

// follow brings a cell's actors in or out, if its package has come or is going.
func (s *Residency) follow(c *components.Cell) {
	resident := c.Full.State == components.PackageResident && !c.Full.Evicted
	if resident == c.Resident {
		return
	}
	c.Resident = resident
	for _, i := range c.Info.Actors {
		if s.records.records[i].home == homeSplit {
			s.countPiece(i, resident)
		}
		s.sync(i)
	}
	if c.Visitors == 0 {
		return
	}
	for _, i := range s.records.visitors[c.Entity].list(s.records.byName) {
		s.sync(i)
	}
}

func (s *Residency) countPiece(i int32, resident bool) {
	pieces := s.records.residentPieces
	switch {
	case resident:
		pieces[i]++
	case pieces[i] > 1:
		pieces[i]--
	default:
		delete(pieces, i)
	}
}

// sync is the only place where an actor's entity begins, and it begins one
// only for a record that has none. That is why no actor can appear twice.
func (s *Residency) sync(i int32) {
	belongs := s.cellIsResident(i) && s.records.exists(i)
	switch {
	case belongs && !s.records.isLoaded(i):
		s.begin(i)
	case !belongs && s.records.isLoaded(i):
		s.storeComponents(i)
		s.end(i, streamedOut, components.ActorStreamedOut)
	}
}

func (s *Residency) cellIsResident(i int32) bool {
	if cell, visits := s.records.visiting[i]; visits {
		return s.cells.Get(cell).Resident
	}
	switch home := s.records.records[i].home; home {
	case homePersistent:
		return true
	case homeSplit, homeNone:
		return s.records.residentPieces[i] > 0
	default:
		return s.cells.Authored(home).Resident
	}
}

func (s *Residency) begin(i int32) {
	r := &s.records.records[i]
	r.entity = s.actors.New(s.records.component(i))
	r.presence = loaded
	r.pending = false
	s.records.loadedCount++
	if s.records.info(i).Traits.Kind == components.Physics {
		s.rests.Add(r.entity, rest{actor: i})
		s.stream.CheckActors = true
	}
	if a := s.records.level.FindAnimated(i); a != nil {
		s.animated.Add(r.entity, animated{a})
		s.records.Animating = true
	}
	s.attachComponents(i)
	s.events.Emit(s.records.event(components.ActorAppeared, i))
}

// end notes why an entity ends, since its absence alone cannot tell.
func (s *Residency) end(i int32, why presence, kind components.EventKind) {
	s.events.Emit(s.records.event(kind, i))
	r := &s.records.records[i]
	if r.presence == loaded {
		s.store.Remove(r.entity)
		s.records.loadedCount--
	}
	r.entity = ecs.Entity{}
	r.presence = why
	r.pending = false
}

// attachComponents moves a record's stored components onto its entity.
func (s *Residency) attachComponents(i int32) {
	if edits := s.records.edits[i]; edits != nil {
		edits.Components = s.registry.Attach(s.records.records[i].entity, edits.Components)
	}
}

// storeComponents copies the registered components of an entity that is about to end into its record.
func (s *Residency) storeComponents(i int32) {
	stored := s.registry.Encode(s.records.records[i].entity)
	if len(stored) == 0 {
		return
	}
	edits := s.records.edit(i)
	edits.Components = registry.Merge(edits.Components, stored)
	if err := stored.Err(s.records.info(i).Name); err != nil {
		unsaved := s.records.event(components.ComponentUnsaved, i)
		unsaved.Err = err
		s.events.Emit(unsaved)
	}
}

// currentEdits returns a copy of a record's edits, with what its entity holds. An error says what keeps them out of a save.
func (s *Residency) currentEdits(i int32) (*edits, error) {
	var current edits
	if stored := s.records.edits[i]; stored != nil {
		current = *stored
	}
	if s.records.isLoaded(i) {
		current.Components = registry.Merge(current.Components, s.registry.Encode(s.records.records[i].entity))
	}
	return current.clone(), current.Components.Err(s.records.info(i).Name)
}

// restOf is nil unless an actor is loaded, and physics moves it.
func (s *Residency) restOf(i int32) *rest {
	if !s.records.isLoaded(i) {
		return nil
	}
	return s.rests.Get(s.records.records[i].entity)
}
