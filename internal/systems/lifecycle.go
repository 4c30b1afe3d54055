package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// syncActor is the only place where an actor's entity begins, and it begins one
// only for a record that has none. That is why no actor can appear twice.
func (s *Sim) syncActor(i int32) {
	r := &s.actors.records[i]
	switch belongs := r.presence != destroyed && s.homeResident(i) && s.actors.enabled(i); {
	case belongs && r.presence != loaded:
		r.entity, r.presence, r.pending = s.maps.actors.New(s.actorComponent(i)), loaded, false
		s.actors.live++
		s.attachKept(i)
		s.events.emit(s.actorEvent(components.ActorAppeared, i))
	case !belongs && r.presence == loaded:
		if kept := s.mustEncodeKept(r.entity); len(kept) > 0 {
			edits := s.actors.edit(i)
			edits.Components = mergedSets(edits.Components, kept)
		}
		s.endActor(i, streamedOut, components.ActorStreamedOut)
	}
}

func (s *Sim) homeResident(i int32) bool {
	switch r := &s.actors.records[i]; {
	case s.actors.lodger(i):
		return s.actors.hosts[i].full.State == resident
	case r.home >= 0:
		return s.cells.authored[r.home].full.State == resident
	default:
		return r.home == homePersistent || s.actors.residentPieces[i] > 0
	}
}

// lodger reports whether an actor belongs to the cell where it is now, and not to those of the level.
func (t *recordTable) lodger(i int32) bool {
	r := &t.records[i]
	return r.presence != destroyed && r.home != homePersistent && (t.moved(i) || t.isSpawned(i))
}

// endActor notes why an entity ends, since its absence alone cannot tell.
func (s *Sim) endActor(i int32, why presence, kind components.EventKind) {
	s.events.emit(s.actorEvent(kind, i))
	r := &s.actors.records[i]
	if r.presence == loaded {
		s.store.Remove(r.entity)
		s.actors.live--
	}
	r.entity, r.presence, r.pending = ecs.Entity{}, why, false
}

// destroy forgets an actor's edits too: only a reset brings it back, and that rewrites them.
func (s *Sim) destroy(i int32) {
	s.endActor(i, destroyed, components.ActorDestroyed)
	s.actors.setEdits(i, nil)
	s.rehouse(i)
}

// actorEdited follows a change to a record's edits: it may have left the loaded cells, or entered them.
func (s *Sim) actorEdited(i int32) {
	r := &s.actors.records[i]
	wasLoaded := r.presence == loaded
	s.rehouse(i)
	s.syncActor(i)
	if wasLoaded && r.presence == loaded {
		*s.maps.actors.Get(r.entity) = s.actorComponent(i)
		s.events.emit(s.actorEvent(components.ActorChanged, i))
	}
}

// rehouse follows a change to where an actor is, or whether it is.
func (s *Sim) rehouse(i int32) {
	s.forgetFloors()
	// A bare cell has nothing to wait for, so an actor carried through it never blinks out.
	if host := s.lodge(i); host != nil && host.bare && host.full.State == absent && s.inReach(host) {
		s.loadAtOnce(&host.full)
	}
}

// lodge gives a moved or spawned actor to the cell where it is now, and returns that cell.
func (s *Sim) lodge(i int32) *cell {
	var host *cell
	if s.actors.lodger(i) {
		host = s.cells.findOrAdd(s.world.Level.Grid.CellAt(s.actors.pose(i).Position))
	}
	old := s.actors.hosts[i]
	if host == old {
		return host
	}
	if old != nil {
		old.guests = without(old.guests, i)
		delete(s.actors.hosts, i)
		s.cells.activate(old) // It may have lost its last content.
	}
	if host != nil {
		host.guests, s.actors.hosts[i] = insertSorted(host.guests, i, s.actors.nameOrder), host
	}
	s.stream.changed()
	return host
}

// inReach reports whether an update would want a cell resident.
func (s *Sim) inReach(c *cell) bool {
	for _, p := range s.pawns {
		v := viewOf(s.stance(p), &s.settings)
		if o := offsetOf(c.id(), v.cell); v.full.wants(o, false) || v.preload.wants(o, false) {
			return true
		}
	}
	return s.world.Mode == components.Visibility
}

func (s *Sim) actorComponent(i int32) components.Actor {
	at := s.actors.pose(i)
	actor := components.Actor{Name: s.actors.info(i).Name, Index: i, Position: at.Position, Rotation: at.Rotation}
	if s.actors.isSpawned(i) {
		actor.Index = components.NoActor
	}
	return actor
}

func (s *Sim) actorEvent(kind components.EventKind, i int32) components.Event {
	actor := s.actorComponent(i)
	return components.Event{Kind: kind, Name: actor.Name, Actor: actor.Index, Position: actor.Position, Entity: s.actors.records[i].entity}
}
