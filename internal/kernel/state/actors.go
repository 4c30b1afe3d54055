package state

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Actors is the resource that begins and ends actors' entities, as their records and their cells say.
type Actors struct {
	entities *ecs.Map[components.Actor]
	rests    *ecs.Map[Rest]
	live     *ecs.Query[components.Actor]

	store    *ecs.World
	run      *Run
	records  *Records
	kept     *Kept
	cells    *Cells
	packages *Packages
	pawns    *Pawns
	wants    *Wants
	events   *Events
	ground   *floor.Ground
	guard    *Guard
}

func newActors(s *State) Actors {
	return Actors{
		ecs.NewMap[components.Actor](s.Store), ecs.NewMap[Rest](s.Store), ecs.NewQuery[components.Actor](s.Store),
		s.Store, &s.Run, &s.Records, &s.Kept, &s.Cells, &s.Packages, &s.Pawns, &s.Wants, &s.Events, &s.Ground, &s.Guard,
	}
}

// sync is the only place where an actor's entity begins, and it begins one
// only for a record that has none. That is why no actor can appear twice.
func (a *Actors) sync(i int32) {
	t := a.records
	r := &t.records[i]
	switch belongs := r.presence != destroyed && a.homeResident(i) && t.enabled(i); {
	case belongs && r.presence != loaded:
		r.entity, r.presence, r.pending = a.entities.New(t.component(i)), loaded, false
		t.live++
		if t.info(i).Traits.Kind == components.Physics {
			a.rests.Add(r.entity, Rest{record: i})
			a.cells.stream.ActorsStirred = true
		}
		a.attachKept(i)
		a.events.Emit(t.event(components.ActorAppeared, i))
	case !belongs && r.presence == loaded:
		if kept := a.kept.encode(r.entity); len(kept) > 0 {
			edits, unsaved := t.edit(i), t.event(components.ComponentUnsaved, i)
			edits.Components = mergedSets(edits.Components, kept)
			if unsaved.Err = kept.flaw(unsaved.Name); unsaved.Err != nil {
				a.events.Emit(unsaved)
			}
		}
		a.end(i, streamedOut, components.ActorStreamedOut)
	}
}

func (a *Actors) homeResident(i int32) bool {
	switch t, home := a.records, a.records.records[i].home; {
	case !t.hosts[i].IsZero():
		return a.cells.Get(t.hosts[i]).Full.State == Resident
	case home >= 0:
		return a.cells.Authored(home).Full.State == Resident
	default:
		return home == homePersistent || t.residentPieces[i] > 0
	}
}

// CellOf returns the cell with which a floor is solid, or the zero Entity if it never streams.
func (a *Actors) CellOf(on *components.Owner) ecs.Entity {
	if on.Cell == components.Persistent {
		return ecs.Entity{}
	}
	if host, lodges := a.records.hosts[on.Actor]; lodges {
		return host
	}
	return a.cells.authored[on.Cell]
}

// residencyChanged brings a cell's actors in or out.
func (a *Actors) residencyChanged(c *Cell) {
	isResident, change := c.Full.State == Resident, int32(-1)
	if a.cells.outward.Get(c.entity).Resident = isResident; isResident {
		change = 1
	}
	for _, i := range c.Info.Actors {
		if pieces := a.records.residentPieces; a.records.records[i].home == homeSplit {
			if pieces[i] += change; pieces[i] == 0 {
				delete(pieces, i)
			}
		}
		a.sync(i)
	}
	for _, i := range c.guests.list(a.records.nameOrder) {
		a.sync(i)
	}
}

// end notes why an entity ends, since its absence alone cannot tell.
func (a *Actors) end(i int32, why presence, kind components.EventKind) {
	a.events.Emit(a.records.event(kind, i))
	r := &a.records.records[i]
	if r.presence == loaded {
		a.store.Remove(r.entity)
		a.records.live--
	}
	r.entity, r.presence, r.pending = ecs.Entity{}, why, false
}

// destroy forgets an actor's edits too: only a reset brings it back, and that rewrites them.
func (a *Actors) destroy(i int32) {
	a.end(i, destroyed, components.ActorDestroyed)
	a.records.setEdits(i, nil)
	a.records.judgeSpent(i)
	a.rehouse(i)
	for _, child := range a.records.children[i] {
		if a.records.records[child].presence != destroyed {
			a.destroy(child)
		}
	}
}

// edited follows a change to a record's edits: it may have left the loaded cells, or entered them.
func (a *Actors) edited(i int32) {
	r := &a.records.records[i]
	wasLoaded := r.presence == loaded
	a.rehouse(i)
	a.sync(i)
	if wasLoaded && r.presence == loaded {
		*a.entities.Get(r.entity) = a.records.component(i)
		a.events.Emit(a.records.event(components.ActorChanged, i))
	}
}

// rehouse follows a change to where an actor is, or whether it is.
func (a *Actors) rehouse(i int32) {
	a.records.Edition++
	a.cells.stream.stir()
	// A bare cell has nothing to wait for, so an actor carried through it never blinks out.
	if host := a.lodge(i); host != nil && host.bare && host.Full.State == Absent && a.inReach(host.Info.ID) {
		a.packages.loadAtOnce(host.Pack(false).PackID)
	}
}

// lodge takes an actor's triangles along. It gives a moved or spawned one to the cell where it is now, and returns that cell.
func (a *Actors) lodge(i int32) (host *Cell) {
	t, now := a.records, ecs.Entity{}
	a.guard.noteActor(i)
	if t.moved(i) && !t.isSpawned(i) {
		a.ground.Shift(i, t.authoredPose(i).shiftTo(t.pose(i)))
	} else {
		a.ground.PutBack(i)
	}
	if t.lodger(i) {
		host = a.cells.findOrAdd(t.level.Grid.CellAt(t.pose(t.top(i)).Position))
		now = host.entity
	}
	before := t.hosts[i]
	if now == before {
		return host
	}
	if delete(t.hosts, i); !before.IsZero() {
		old := a.cells.states.Get(before)
		old.guests.set(i, false, t.nameOrder)
		a.cells.Activate(old) // It may have lost its last content.
	}
	if host != nil {
		t.hosts[i] = now
		host.guests.set(i, true, t.nameOrder)
	}
	a.cells.stream.changed()
	return host
}

// inReach reports whether an update would want a cell resident.
func (a *Actors) inReach(id components.CellID) bool {
	reached := a.run.World.Mode == components.Visibility
	look := func(v band.View) bool {
		o := band.OffsetOf(id, v.Cell)
		reached = reached || v.Full.Wants(o, false) || v.Preload.Wants(o, false)
		return !reached
	}
	a.pawns.All()(func(p Pawn) bool { return look(band.ViewOf(a.pawns.Stance(p.Pawn), &a.run.Settings)) })
	a.wants.Views(look)
	return reached
}

// rest is nil unless an actor is loaded, and physics moves it.
func (a *Actors) rest(i int32) *Rest {
	if r := &a.records.records[i]; r.presence == loaded {
		return a.rests.Get(r.entity)
	}
	return nil
}

// attachKept moves a record's stored components onto its entity.
func (a *Actors) attachKept(i int32) {
	if edits := a.records.edits[i]; edits != nil {
		edits.Components = a.kept.attach(a.records.records[i].entity, edits.Components)
	}
}

// currentEdits returns a copy of a record's edits, with what its entity holds, and any flaw that keeps them out of a save.
func (a *Actors) currentEdits(i int32) (*edits, error) {
	var current edits
	if stored := a.records.edits[i]; stored != nil {
		current = *stored
	}
	if r := &a.records.records[i]; r.presence == loaded {
		current.Components = mergedSets(current.Components, a.kept.encode(r.entity))
	}
	return current.clone(), current.Components.flaw(a.records.info(i).Name)
}
