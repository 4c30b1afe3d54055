package actors

import (
	"fmt"
	"maps"
	"unsafe"

	"github.com/staffa-sim/staffa/components"
)

// Status returns an actor's record. The end of its path is enough where only one actor has it.
func (g *Group) Status(name string) (components.ActorStatus, error) {
	i, err := g.records.find(name)
	if err != nil {
		return components.ActorStatus{}, err
	}
	return g.statusOf(i), nil
}

// Names yields that of every record.
func (g *Group) Names(yield func(string) bool) {
	g.records.all(func(i int32) bool { return yield(g.records.info(i).Name) })
}

// StatusByID returns the record with an effective id.
func (g *Group) StatusByID(id components.EffectiveID) (components.ActorStatus, error) {
	i, ok := g.records.lookUpID(id)
	if !ok {
		return components.ActorStatus{}, fmt.Errorf("container %s has no actor %q; check the id against the manifest", id.Container, id.Local)
	}
	return g.statusOf(i), nil
}

func (g *Group) statusOf(i int32) components.ActorStatus {
	r := g.records
	record, info, at := &r.records[i], r.info(i), r.pose(i)
	status := components.ActorStatus{
		Name:           info.Name,
		ID:             r.effectiveID(i),
		Origin:         components.Spawned,
		Traits:         *info.Traits,
		Presence:       presenceNames[record.presence],
		PendingRestore: record.pending,
		Entity:         record.entity,
		Copies:         g.copies(i),
		Position:       at.Position,
		Rotation:       at.Rotation,
		Cell:           g.cellOf(i),
		Persistent:     record.home == homePersistent,
		Solid:          !info.NoCollision,
		Visible:        !info.NoLook,
		Live:           r.isLoaded(i),
		Moved:          r.isMoved(i) || r.isMoved(r.root(i)),
		Enabled:        r.enabled(i),
		Values:         map[string]string{},
	}
	if !r.isSpawned(i) {
		status.Origin = components.Placed
		status.Container = r.level.Containers[info.Container].Name
	}
	if rest := g.residency.restOf(i); rest != nil {
		status.Live = g.colliders.supports(rest)
	}
	if edits := r.edits[i]; edits != nil {
		maps.Copy(status.Values, edits.Values)
	}
	return status
}

// cellOf is the cell that owns an actor, or else the one at its position.
func (g *Group) cellOf(i int32) components.CellID {
	r := g.records
	if cell, visits := r.visiting[i]; visits {
		return g.residency.cells.Get(cell).ID
	}
	if home := r.records[i].home; home >= 0 {
		return r.level.Cells[home].ID
	}
	return r.level.Grid.CellAt(r.pose(i).Position)
}

// copies counts an actor's entities in the store. It has to search only if the
// store and the records disagree on how many actors are loaded.
func (g *Group) copies(i int32) (count int) {
	if g.live.Count() == g.records.loadedCount {
		if g.residency.store.Alive(g.records.records[i].entity) {
			return 1
		}
		return 0
	}
	for _, actors := range g.live.Columns() {
		for j := range actors {
			if actors[j].Name == g.records.info(i).Name {
				count++
			}
		}
	}
	return count
}

// Inspect sums up the records, regions, containers and data layers.
func (g *Group) Inspect() components.Inspection {
	r := g.records
	sum := components.Inspection{
		Records:    len(r.records) - len(r.vacant),
		Spawned:    len(r.spawnedByName),
		Unmatched:  g.Unmatched(),
		Regions:    []components.RegionStatus{},
		Containers: []components.ContainerStatus{},
		DataLayers: []components.DataLayerStatus{},
	}
	for i := range r.all {
		r.countIn(&sum, i)
	}
	for _, name := range g.regionNames() {
		sum.Regions = append(sum.Regions, r.regionStatus(name))
	}
	for i, container := range r.level.Containers {
		sum.Containers = append(sum.Containers, components.ContainerStatus{Container: container, State: r.containerState(int32(i))})
	}
	for _, name := range r.dataLayers() {
		sum.DataLayers = append(sum.DataLayers, components.DataLayerStatus{Name: name, On: !r.layersOff[name]})
	}
	return sum
}

func (r *Records) countIn(sum *components.Inspection, i int32) {
	switch r.records[i].presence {
	case neverLoaded:
		sum.NeverLoaded++
	case loaded:
		sum.Loaded++
	case streamedOut:
		sum.StreamedOut++
	case destroyed:
		sum.Destroyed++
	}
	if r.records[i].pending {
		sum.PendingRestore++
	}
	info := r.info(i)
	if info.Traits.Policy == "" {
		return
	}
	sum.Managed++
	if !r.isSpawned(i) {
		sum.ManifestBytes += int64(unsafe.Sizeof(*info)) + int64(len(info.Name))
	}
}

func (r *Records) regionStatus(name string) components.RegionStatus {
	members := r.regions[name].list(r.byPriority)
	status := components.RegionStatus{Name: name, Actors: len(members)}
	for _, i := range members {
		if r.isDestroyed(i) {
			status.Destroyed++
		} else if r.records[i].pending {
			status.PendingRestore++
		}
	}
	return status
}
