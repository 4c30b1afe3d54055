package systems

import (
	"fmt"
	"maps"
	"unsafe"

	"github.com/staffa-sim/staffa/components"
)

// Actor returns an actor's record. The end of its path is enough where only one actor has it.
func (s *Sim) Actor(name string) (components.ActorStatus, error) {
	i, err := s.actors.find(name)
	if err != nil {
		return components.ActorStatus{}, err
	}
	return s.actorStatus(i), nil
}

// ActorByID returns the record with an effective id.
func (s *Sim) ActorByID(id components.EffectiveID) (components.ActorStatus, error) {
	i, ok := s.actors.lookUpID(id)
	if !ok {
		return components.ActorStatus{}, fmt.Errorf("container %s has no actor %q; check the id against the manifest", id.Container, id.Local)
	}
	return s.actorStatus(i), nil
}

func (s *Sim) actorStatus(i int32) components.ActorStatus {
	r, info, at := &s.actors.records[i], s.actors.info(i), s.actors.pose(i)
	status := components.ActorStatus{
		Name: info.Name, ID: s.actors.effectiveID(i), Origin: components.Placed, Traits: *info.Traits,
		Presence: presenceNames[r.presence], PendingRestore: r.pending, Entity: r.entity, Copies: s.copies(i),
		Position: at.Position, Rotation: at.Rotation, Cell: s.world.Level.Grid.CellAt(at.Position),
		Persistent: r.home == homePersistent, Moved: s.actors.moved(i), Enabled: s.actors.enabled(i), Values: map[string]string{},
	}
	if s.actors.isSpawned(i) {
		status.Origin = components.Spawned
	} else {
		status.Container = s.world.Level.Containers[info.Container].Name
	}
	if !s.actors.lodger(i) && r.home >= 0 {
		status.Cell = s.world.Level.Cells[r.home].ID
	}
	if edits := s.actors.edits[i]; edits != nil {
		maps.Copy(status.Values, edits.Values)
	}
	return status
}

// copies counts an actor's entities in the store. It has to search only if the
// store and the records disagree on how many actors are live.
func (s *Sim) copies(i int32) (count int) {
	if s.maps.liveActors.Count() == s.actors.live {
		if s.store.Alive(s.actors.records[i].entity) {
			return 1
		}
		return 0
	}
	for _, actors := range s.maps.liveActors.Columns() {
		for j := range actors {
			if actors[j].Name == s.actors.info(i).Name {
				count++
			}
		}
	}
	return count
}

// Inspect sums up the records.
func (s *Sim) Inspect() components.Inspection {
	t := &s.actors
	in := components.Inspection{
		Records: len(t.records), Spawned: len(t.spawned), Unmatched: s.leftovers.names(),
		Regions: []components.RegionStatus{}, Containers: []components.ContainerStatus{}, DataLayers: []components.DataLayerStatus{},
	}
	counts := [...]*int{neverLoaded: &in.NeverLoaded, loaded: &in.Loaded, streamedOut: &in.StreamedOut, destroyed: &in.Destroyed}
	for i := range t.all() {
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
	for _, layer := range s.Layers() {
		in.RemovedTiles += layer.Removed
	}
	for _, name := range s.regionNames() {
		in.Regions = append(in.Regions, t.regionStatus(name))
	}
	for i, container := range t.level.Containers {
		in.Containers = append(in.Containers, components.ContainerStatus{Container: container, State: t.containerState(int32(i))})
	}
	for _, name := range t.dataLayers() {
		in.DataLayers = append(in.DataLayers, components.DataLayerStatus{Name: name, On: !t.layersOff[name]})
	}
	return in
}

func (t *recordTable) regionStatus(name string) components.RegionStatus {
	status := components.RegionStatus{Name: name, Actors: len(t.regions[name])}
	for _, i := range t.regions[name] {
		if t.records[i].presence == destroyed {
			status.Destroyed++
		}
		if t.records[i].pending {
			status.PendingRestore++
		}
	}
	return status
}
