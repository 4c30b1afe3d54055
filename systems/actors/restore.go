package actors

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
)

// unmatched is what a save held and this level has no place for. It goes into
// the next save, so that undoing the edit to the level brings it back.
type unmatched struct {
	records    []savedRecord
	containers map[string]components.ContainerState
}

// Unmatched names what the last save held and this level lacks.
func (g *Group) Unmatched() []string {
	names := []string{}
	for _, record := range g.unmatched.records {
		names = append(names, record.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(g.unmatched.containers)) {
		names = append(names, "container "+name)
	}
	return names
}

// Restore is for a group that has just started. It matches records by identity, so the save may be of an
// older version of the level. No cell is in memory yet, so no entity begins.
func (g *Group) Restore(saved *Saved) {
	g.restoreSwitches(saved)
	g.records.restoreSeen(saved.Seen)
	taken := map[int32]bool{}
	for _, record := range saved.Records {
		i, ok := g.records.match(&record)
		if !ok || taken[i] {
			g.unmatched.records = append(g.unmatched.records, record)
			continue
		}
		taken[i] = true
		g.restoreRecord(i, &record)
	}
	for _, attached := range g.records.level.Attachments {
		g.relocation.relocate(attached.Actor) // Only now is it known where the others are.
	}
}

func (g *Group) restoreSwitches(saved *Saved) {
	r := g.records
	for _, layer := range saved.LayersOff {
		r.layersOff[layer] = true
	}
	g.unmatched.containers = maps.Clone(saved.Containers)
	for i, container := range r.level.Containers {
		if state, ok := saved.Containers[container.Name]; ok && i > 0 {
			r.containers[i] = state
			delete(g.unmatched.containers, container.Name)
		}
	}
}

// restoreSeen marks records as streamed out. Those whose cells are restored then load again.
func (r *Records) restoreSeen(hashes []byte) {
	seen := make(map[uint64]struct{}, len(hashes)/nameHashSize)
	for hash := range slices.Chunk(hashes, nameHashSize) {
		seen[binary.LittleEndian.Uint64(hash)] = struct{}{}
	}
	for i := range r.level.Actors {
		if _, ok := seen[draw.Name(r.level.Actors[i].Name)]; ok {
			r.records[i].presence = streamedOut
		}
	}
}

// match finds the record of a placed actor, or makes that of a spawned one whose name is still free.
func (r *Records) match(saved *savedRecord) (int32, bool) {
	spawn := saved.Spawn
	if spawn == nil {
		i, ok := r.lookUpID(saved.ID)
		return i, ok && !r.isSpawned(i)
	}
	if _, taken := r.lookUp(saved.Name); taken {
		return 0, false
	}
	info := components.ActorInfo{Name: saved.Name, Position: spawn.Position, Rotation: spawn.Rotation.Narrow(), Traits: &spawn.Traits}
	return r.addSpawned(info), true
}

func (g *Group) restoreRecord(i int32, saved *savedRecord) {
	r := g.records
	r.setEdits(i, saved.Edits.clone())
	r.records[i].pending = saved.Pending && !saved.Destroyed
	switch {
	case saved.Destroyed:
		r.records[i].presence = destroyed
	case saved.Spawn != nil && saved.Spawn.Seen:
		r.records[i].presence = streamedOut
	}
	g.relocation.relocate(i)
	if saved.Checkpoint != nil {
		r.checkpoints[i] = saved.Checkpoint
	}
	r.updateSpent(i)
}
