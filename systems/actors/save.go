package actors

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/registry"
)

// Saved is the actors' part of a save.
type Saved struct {
	// Seen holds the hash of its name for each placed actor that has ever loaded.
	Seen       []byte                               `json:"seen,omitempty"`
	Records    []savedRecord                        `json:"records,omitempty"`
	Containers map[string]components.ContainerState `json:"containers,omitempty"`
	LayersOff  []string                             `json:"data_layers_off,omitempty"`
}

const nameHashSize = 8

// savedRecord is an actor that is more than seen.
type savedRecord struct {
	ID         components.EffectiveID `json:"id"`
	Name       string                 `json:"name"`
	Destroyed  bool                   `json:"destroyed,omitzero"`
	Pending    bool                   `json:"pending,omitzero"`
	Edits      *edits                 `json:"edits,omitzero"`
	Checkpoint *checkpoint            `json:"checkpoint,omitzero"`
	Spawn      *savedSpawn            `json:"spawn,omitzero"`
}

type savedSpawn struct {
	pose
	Traits components.Traits `json:"traits"`
	Seen   bool              `json:"seen,omitzero"`
}

// Save returns an error if JSON refuses one of a game's components. It still returns all the rest, for a hash.
func (g *Group) Save() (saved Saved, err error) {
	r := g.records
	seen, records := r.sizeOfSave()
	saved = Saved{
		Seen:       make([]byte, 0, nameHashSize*seen),
		Records:    make([]savedRecord, 0, records),
		Containers: g.saveContainers(),
		LayersOff:  slices.Sorted(maps.Keys(r.layersOff)),
	}
	for i := range r.all {
		if r.records[i].presence != neverLoaded && !r.isSpawned(i) {
			saved.Seen = binary.LittleEndian.AppendUint64(saved.Seen, draw.Name(r.info(i).Name))
		}
		edits, refused := g.residency.currentEdits(i)
		err = cmp.Or(err, refused)
		if record, differs := r.saveRecord(i, edits); differs {
			saved.Records = append(saved.Records, record)
		}
	}
	saved.Records = append(saved.Records, g.unmatched.records...)
	return saved, err
}

// sizeOfSave bounds what a save will hold, since growing a list of a million records costs more than filling it.
func (r *Records) sizeOfSave() (seen, records int) {
	for i := range r.records {
		record := &r.records[i]
		if record.presence != neverLoaded {
			seen++
		}
		if record.pending || record.presence == destroyed {
			records++
		}
	}
	return seen, records + len(r.edits) + len(r.spawned) + len(r.checkpoints)
}

// saveRecord reports false for an actor that is as it was authored.
func (r *Records) saveRecord(i int32, edits *edits) (saved savedRecord, differs bool) {
	record := &r.records[i]
	saved = savedRecord{Destroyed: record.presence == destroyed, Pending: record.pending, Edits: edits}
	if r.policy(i) == components.PolicyCheckpoint {
		saved.Checkpoint = r.checkpoints[i]
	}
	if r.isSpawned(i) {
		saved.Spawn = &savedSpawn{pose: r.authoredPose(i), Traits: *r.info(i).Traits, Seen: record.presence != neverLoaded}
	}
	if saved == (savedRecord{}) {
		return saved, false
	}
	saved.ID = r.effectiveID(i)
	saved.Name = r.info(i).Name
	return saved, true
}

func (g *Group) saveContainers() map[string]components.ContainerState {
	states := map[string]components.ContainerState{}
	maps.Copy(states, g.unmatched.containers)
	for i, state := range g.records.containers {
		if state != components.ContainerLoaded {
			states[g.records.level.Containers[i].Name] = state
		}
	}
	return states
}

// Check refuses what [Group.Restore] could not apply.
func (s *Saved) Check(types *registry.Registry) error {
	if len(s.Seen)%nameHashSize != 0 {
		return errors.New("its list of seen actors is cut short")
	}
	for name, state := range s.Containers {
		if !validContainerState(state) {
			return fmt.Errorf("container %q is %q", name, state)
		}
	}
	for _, record := range s.Records {
		if err := record.check(types); err != nil {
			return fmt.Errorf("actor %q: %w", record.Name, err)
		}
	}
	return nil
}

func (s *savedRecord) check(types *registry.Registry) error {
	err := s.Edits.check(types)
	if s.Checkpoint != nil {
		err = cmp.Or(err, s.Checkpoint.Edits.check(types))
	}
	if s.Spawn != nil {
		err = cmp.Or(err, check.Name(s.Name), s.Spawn.check())
	}
	return err
}

func (e *edits) check(types *registry.Registry) error {
	if e == nil {
		return nil
	}
	if e.Pose != nil {
		if err := e.Pose.check(); err != nil {
			return err
		}
	}
	return cmp.Or(checkPlays(e.Plays), types.Check(e.Components))
}
