package systems

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/base/draw"
	"github.com/staffa-sim/staffa/internal/systems/hexlayers"
)

// snapshot is all of a run's state. Its JSON is the body of a save, so a change
// here needs a new format version and a migration. Things are named by identity,
// and listed in that order, never by index or entity.
type snapshot struct {
	World uint64 `json:"world,string"`
	Tick  int64  `json:"tick"`
	// Settings are stored only if commands changed them, so that edits to the world file reach old saves.
	Streaming *components.Streaming `json:"streaming,omitzero"`
	Disk      *components.Disk      `json:"disk,omitzero"`

	Pawns   []savedPawn   `json:"pawns"`
	Stream  streamState   `json:"stream"`
	Cells   []savedCell   `json:"cells,omitempty"`
	Flights []savedFlight `json:"flights,omitempty"`

	// Seen holds eight bytes, the hash of its name, for each placed actor that has ever loaded.
	Seen       []byte                               `json:"seen,omitempty"`
	Records    []savedRecord                        `json:"records,omitempty"`
	Containers map[string]components.ContainerState `json:"containers,omitempty"`
	LayersOff  []string                             `json:"data_layers_off,omitempty"`

	Entities []componentSet      `json:"entities,omitempty"`
	Layers   *hexlayers.Snapshot `json:"layers,omitzero"`
}

type savedPawn struct {
	components.Pawn
	Sunk       bool         `json:"sunk,omitzero"`
	Components componentSet `json:"components,omitempty"`
}

type savedCell struct {
	ID    components.CellID `json:"id"`
	Full  packState         `json:"full,omitzero"`
	Proxy packState         `json:"proxy,omitzero"`
	cellState
}

type savedFlight struct {
	components.Package
	flightState
}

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

// leftovers are what a save held and this world has no place for. They go into
// the next save, so that undoing the edit to the level brings them back.
type leftovers struct {
	records    []savedRecord
	containers map[string]components.ContainerState
	entities   []componentSet
}

func (l *leftovers) names() []string {
	names := []string{}
	for _, r := range l.records {
		names = append(names, r.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(l.containers)) {
		names = append(names, "container "+name)
	}
	return names
}

// Snapshot returns the state as JSON. It fails only if a kept component cannot be encoded.
func (s *Sim) Snapshot() ([]byte, error) {
	state, err := s.snapshot()
	if err != nil {
		return nil, err
	}
	state.Layers = new(s.layers.Snapshot())
	return json.Marshal(state)
}

// Hash sums up the logical state. Whatever is saved is hashed, by construction.
func (s *Sim) Hash() uint64 {
	hasher := xxh3.New()
	state, err := s.snapshot()
	if err == nil {
		_, _ = hasher.Write(state.Seen) // Hashing never fails.
		state.Seen = nil
		err = json.NewEncoder(hasher).Encode(state)
	}
	if err != nil {
		panic("staffa: " + err.Error())
	}
	return draw.Key(hasher.Sum64(), s.layers.Hash())
}

// worldKey changes when the streaming state of a save no longer fits.
func worldKey(w *components.World) uint64 {
	return draw.Key(w.Level.Hash, uint64(w.Seed), uint64(w.TickRate), draw.Name(string(w.Mode)))
}

// snapshot leaves out the hex layers, which have a hash of their own.
func (s *Sim) snapshot() (*snapshot, error) {
	state := &snapshot{
		World: worldKey(s.world), Tick: s.tick, Stream: s.stream.streamState,
		Containers: map[string]components.ContainerState{}, LayersOff: slices.Sorted(maps.Keys(s.actors.layersOff)),
	}
	if s.settings != s.world.Streaming {
		state.Streaming = new(s.settings)
	}
	if s.disk.model != s.world.Disk {
		state.Disk = new(s.disk.model)
	}
	for _, c := range s.cells.ordered {
		if saved := (savedCell{c.id(), c.full.packState, c.proxy.packState, c.cellState}); saved != (savedCell{ID: c.id()}) {
			state.Cells = append(state.Cells, saved)
		}
	}
	for _, f := range s.disk.flights {
		state.Flights = append(state.Flights, savedFlight{f.pack.name(), f.flightState})
	}
	maps.Copy(state.Containers, s.leftovers.containers)
	for i, now := range s.actors.containers {
		if now != components.ContainerLoaded {
			state.Containers[s.world.Level.Containers[i].Name] = now
		}
	}
	for _, save := range []func(*snapshot) error{s.savePawns, s.saveRecords, s.saveEntities} {
		if err := save(state); err != nil {
			return nil, err
		}
	}
	return state, nil
}

func (s *Sim) savePawns(state *snapshot) error {
	for _, p := range s.pawns {
		kept, err := s.encodeKept(p.entity)
		if err != nil {
			return err
		}
		state.Pawns = append(state.Pawns, savedPawn{*s.body(p), p.sunk, mergedSets(p.unknown, kept)})
	}
	return nil
}

// tally bounds what a save will hold, since growing a list of a million records costs more than filling it.
func (t *recordTable) tally() (seen, saved int) {
	for i := range t.records {
		r := &t.records[i]
		if r.presence != neverLoaded {
			seen++
		}
		if r.pending || r.presence == destroyed {
			saved++
		}
	}
	return seen, saved + len(t.edits) + len(t.spawned) + len(t.checkpoints)
}

func (s *Sim) saveRecords(state *snapshot) error {
	t := &s.actors
	seen, records := t.tally()
	state.Seen, state.Records = make([]byte, 0, 8*seen), make([]savedRecord, 0, records)
	for i := range t.all() {
		r, info, spawned := &t.records[i], t.info(i), t.isSpawned(i)
		if r.presence != neverLoaded && !spawned {
			state.Seen = binary.LittleEndian.AppendUint64(state.Seen, draw.Name(info.Name))
		}
		edits, err := s.currentEdits(i)
		if err != nil {
			return err
		}
		saved := savedRecord{Destroyed: r.presence == destroyed, Pending: r.pending, Edits: edits}
		if info.Traits.Policy == components.PolicyCheckpoint {
			saved.Checkpoint = t.checkpoints[i]
		}
		if spawned {
			saved.Spawn = &savedSpawn{pose{info.Position, info.Rotation.Widen()}, *info.Traits, r.presence != neverLoaded}
		}
		if saved != (savedRecord{}) {
			saved.ID, saved.Name = t.effectiveID(i), info.Name
			state.Records = append(state.Records, saved)
		}
	}
	state.Records = append(state.Records, s.leftovers.records...)
	return nil
}

// saveEntities sorts by content, as the game's own entities have no other identity.
func (s *Sim) saveEntities(state *snapshot) error {
	type keyed struct {
		key []byte
		set componentSet
	}
	sets := slices.Clone(s.leftovers.entities)
	for _, e := range s.ownEntities() {
		set, err := s.encodeKept(e)
		if err != nil {
			return err
		}
		sets = append(sets, set)
	}
	sorted := make([]keyed, len(sets))
	for i, set := range sets {
		key, err := json.Marshal(set)
		if err != nil {
			return err
		}
		sorted[i] = keyed{key, set}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	for _, entity := range sorted {
		state.Entities = append(state.Entities, entity.set)
	}
	return nil
}
