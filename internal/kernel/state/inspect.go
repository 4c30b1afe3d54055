package state

import (
	"fmt"
	"maps"
	"unsafe"

	"github.com/staffa-sim/staffa/components"
)

// Find returns an actor's record. The end of its path is enough where only one actor has it.
func (a *Actors) Find(name string) (components.ActorStatus, error) {
	i, err := a.records.find(name)
	if err != nil {
		return components.ActorStatus{}, err
	}
	return a.status(i), nil
}

// ByID returns the record with an effective id.
func (a *Actors) ByID(id components.EffectiveID) (components.ActorStatus, error) {
	i, ok := a.records.lookUpID(id)
	if !ok {
		return components.ActorStatus{}, fmt.Errorf("container %s has no actor %q; check the id against the manifest", id.Container, id.Local)
	}
	return a.status(i), nil
}

func (a *Actors) status(i int32) components.ActorStatus {
	r, info, at := &a.records.records[i], a.records.info(i), a.records.pose(i)
	status := components.ActorStatus{
		Name: info.Name, ID: a.records.effectiveID(i), Origin: components.Placed, Traits: *info.Traits,
		Presence: presenceNames[r.presence], PendingRestore: r.pending, Entity: r.entity, Copies: a.copies(i),
		Position: at.Position, Rotation: at.Rotation, Cell: a.records.level.Grid.CellAt(at.Position),
		Persistent: r.home == homePersistent, Solid: !info.NoCollision, Visible: !info.NoLook, Live: r.presence == loaded,
		Moved: a.records.moved(i) || a.records.moved(a.records.top(i)), Enabled: a.records.enabled(i), Values: map[string]string{},
	}
	if rest := a.rest(i); rest != nil {
		status.Live = a.guard.Supported(rest)
	}
	if a.records.isSpawned(i) {
		status.Origin = components.Spawned
	} else {
		status.Container = a.records.level.Containers[info.Container].Name
	}
	if host := a.records.hosts[i]; !host.IsZero() {
		status.Cell = a.cells.Get(host).Info.ID
	} else if r.home >= 0 {
		status.Cell = a.records.level.Cells[r.home].ID
	}
	if edits := a.records.edits[i]; edits != nil {
		maps.Copy(status.Values, edits.Values)
	}
	return status
}

// copies counts an actor's entities in the store. It has to search only if the
// store and the records disagree on how many actors are live.
func (a *Actors) copies(i int32) (count int) {
	if a.live.Count() == a.records.live {
		if a.store.Alive(a.records.records[i].entity) {
			return 1
		}
		return 0
	}
	for _, actors := range a.live.Columns() {
		for j := range actors {
			if actors[j].Name == a.records.info(i).Name {
				count++
			}
		}
	}
	return count
}

// Inspect sums up the records.
func (s *State) Inspect() components.Inspection {
	t := &s.Records
	in := components.Inspection{
		Records: len(t.records) - len(t.vacant), Spawned: len(t.spawnedNamed), Unmatched: s.leftovers.names(),
		Regions: []components.RegionStatus{}, Containers: []components.ContainerStatus{}, DataLayers: []components.DataLayerStatus{},
	}
	counts := [...]*int{neverLoaded: &in.NeverLoaded, loaded: &in.Loaded, streamedOut: &in.StreamedOut, destroyed: &in.Destroyed}
	for i := range t.all {
		r, info := &t.records[i], t.info(i)
		*counts[r.presence]++
		if r.pending {
			in.PendingRestore++
		}
		if info.Traits.Policy != "" {
			in.Managed++
			if !t.isSpawned(i) {
				in.ManifestBytes += int64(unsafe.Sizeof(*info)) + int64(len(info.Name))
			}
		}
	}
	for _, layer := range s.Hex.Statuses() {
		in.RemovedTiles += layer.Removed
	}
	for _, name := range s.Resets.regionNames() {
		members := t.regions[name].list(t.resetOrder)
		region := components.RegionStatus{Name: name, Actors: len(members)}
		for _, i := range members {
			if r := &t.records[i]; r.presence == destroyed {
				region.Destroyed++
			} else if r.pending {
				region.PendingRestore++
			}
		}
		in.Regions = append(in.Regions, region)
	}
	for i, container := range t.level.Containers {
		in.Containers = append(in.Containers, components.ContainerStatus{Container: container, State: t.containerState(int32(i))})
	}
	for _, name := range t.dataLayers() {
		in.DataLayers = append(in.DataLayers, components.DataLayerStatus{Name: name, On: !t.layersOff[name]})
	}
	return in
}
