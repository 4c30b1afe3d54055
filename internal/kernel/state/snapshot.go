package state

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/systems/scatter"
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
	Stream  StreamState   `json:"stream"`
	Cells   []savedCell   `json:"cells,omitempty"`
	Flights []savedFlight `json:"flights,omitempty"`
	// These are from version 2.
	Wants []components.Want `json:"wants,omitempty"`
	Timed []savedTiming     `json:"timed,omitempty"`

	// Seen holds eight bytes, the hash of its name, for each placed actor that has ever loaded.
	Seen       []byte                               `json:"seen,omitempty"`
	Records    []savedRecord                        `json:"records,omitempty"`
	Containers map[string]components.ContainerState `json:"containers,omitempty"`
	LayersOff  []string                             `json:"data_layers_off,omitempty"`

	Entities []componentSet    `json:"entities,omitempty"`
	Layers   *scatter.Snapshot `json:"layers,omitzero"`

	flaw error // The first of a game's components that JSON refused.
}

type savedPawn struct {
	components.Pawn
	Sunk          bool         `json:"sunk,omitzero"`
	InWall        bool         `json:"in_wall,omitzero"`
	Stride        geom.Vec3    `json:"stride,omitzero"` // From version 2.
	Gait          *mover.Gait  `json:"gait,omitzero"`   // From version 2, while Run or Jump drives it.
	Pace          Pace         `json:"pace,omitzero"`
	SendsVelocity bool         `json:"sends_velocity,omitzero"`
	Components    componentSet `json:"components,omitempty"`
}

type savedCell struct {
	ID    components.CellID `json:"id"`
	Full  PackState         `json:"full,omitzero"`
	Proxy PackState         `json:"proxy,omitzero"`
	CellState
}

type savedFlight struct {
	components.Package
	FlightState
}

type savedTiming struct {
	Package components.Package `json:"package"`
	Ticks   int64              `json:"ticks"`
	Fails   bool               `json:"fails,omitzero"`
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

// Snapshot returns the state as JSON, and the oldest version of a save that can hold it.
func (s *State) Snapshot() (data []byte, version uint32, err error) {
	state := s.snapshot()
	state.Layers = new(s.Hex.Snapshot())
	for p := range s.Cells.packs {
		if timed, ok := s.Disk.timed[p.name()]; ok {
			state.Timed = append(state.Timed, savedTiming(timed))
		}
	}
	data, err = json.Marshal(state)
	embodied := slices.ContainsFunc(state.Pawns, func(p savedPawn) bool { return p.Gait != nil })
	if version = 1; embodied || len(state.Wants)+len(state.Timed)+len(state.Stream.Claims) > 0 || s.Run.Settings.HoldForFloor || s.Run.Settings.CameraCells > 0 {
		version = 2
	}
	return data, version, cmp.Or(state.flaw, err)
}

// Hash sums up the logical state. Whatever is saved is hashed, but for what is cleared here.
func (s *State) Hash() uint64 {
	hasher, state := xxh3.New(), s.snapshot()
	_, _ = hasher.Write(state.Seen) // Hashing never fails.
	state.Seen = nil
	state.Streaming = s.hashedSettings()
	for i := range state.Flights {
		state.Flights[i].Timing = Timing{}
	}
	for i := range state.Pawns {
		// Only a kernel with the geometry knows these, and they change nothing but FellThrough and PassedThrough.
		state.Pawns[i].Sunk, state.Pawns[i].InWall = false, false
		state.Pawns[i].SendsVelocity = false // Pace shows it from the next move on, and stored hashes lack it.
	}
	if err := json.NewEncoder(hasher).Encode(state); err != nil {
		_, _ = hasher.WriteString(err.Error()) // A game has written NaN into a component of the kernel's.
	}
	return draw.Key(hasher.Sum64(), s.Hex.Hash())
}

// hashedSettings are nil unless commands changed them. They say whether the guard is on, and
// not whether auto decided that, so that a real-time run and its replay hash alike.
func (s *State) hashedSettings() *components.Streaming {
	inForce, authored := s.Run.Settings, s.Run.Resolve(s.Run.World.Streaming)
	inForce.NoAutoHold, authored.NoAutoHold = false, false
	if inForce == authored {
		return nil
	}
	return &inForce
}

// worldKey changes when the streaming state of a save no longer fits.
func worldKey(w *components.World) uint64 {
	return draw.Key(w.Level.Hash, uint64(w.Seed), uint64(w.TickRate), draw.Name(string(w.Mode)))
}

// snapshot leaves out the hex layers, which have a hash of their own.
func (s *State) snapshot() *snapshot {
	world := s.Run.World
	state := &snapshot{
		World: worldKey(world), Tick: s.Run.Tick, Stream: s.Stream.StreamState, Wants: s.Wants.byName(),
		Containers: map[string]components.ContainerState{}, LayersOff: slices.Sorted(maps.Keys(s.Records.layersOff)),
	}
	if s.Run.Settings != s.Run.Resolve(world.Streaming) {
		state.Streaming = new(s.Run.Settings)
	}
	if s.Disk.Model != world.Disk {
		state.Disk = new(s.Disk.Model)
	}
	for _, e := range s.Cells.ordered {
		c := s.Cells.states.Get(e.entity)
		if saved := (savedCell{e.id, c.Full, c.Proxy, c.CellState}); saved != (savedCell{ID: e.id}) {
			state.Cells = append(state.Cells, saved)
		}
	}
	for _, f := range s.Disk.Flights {
		state.Flights = append(state.Flights, savedFlight{s.Cells.Pack(f.PackID).name(), f.FlightState})
	}
	maps.Copy(state.Containers, s.leftovers.containers)
	for i, now := range s.Records.containers {
		if now != components.ContainerLoaded {
			state.Containers[world.Level.Containers[i].Name] = now
		}
	}
	for p := range s.Pawns.All() {
		kept := s.Kept.encode(p.Entity)
		if unknown := ecs.NewMap[componentSet](s.Store).Get(p.Entity); unknown != nil {
			kept = mergedSets(*unknown, kept)
		}
		saved := savedPawn{
			Pawn: *p.Pawn, Sunk: p.Sunk, InWall: p.InWall, Stride: p.Stride,
			Pace: p.Pace, SendsVelocity: p.SendsVelocity, Components: kept,
		}
		if p.Embodied {
			saved.Gait = new(p.Gait)
		}
		state.Pawns, state.flaw = append(state.Pawns, saved), cmp.Or(state.flaw, kept.flaw(p.Name))
	}
	s.saveRecords(state)
	s.saveEntities(state)
	return state
}

// tally bounds what a save will hold, since growing a list of a million records costs more than filling it.
func (t *Records) tally() (seen, saved int) {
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

func (s *State) saveRecords(state *snapshot) {
	t := &s.Records
	seen, records := t.tally()
	state.Seen, state.Records = make([]byte, 0, 8*seen), make([]savedRecord, 0, records)
	for i := range t.all {
		r, info, spawned := &t.records[i], t.info(i), t.isSpawned(i)
		if r.presence != neverLoaded && !spawned {
			state.Seen = binary.LittleEndian.AppendUint64(state.Seen, draw.Name(info.Name))
		}
		edits, flaw := s.Actors.currentEdits(i)
		state.flaw = cmp.Or(state.flaw, flaw)
		saved := savedRecord{Destroyed: r.presence == destroyed, Pending: r.pending, Edits: edits}
		if t.policy(i) == components.PolicyCheckpoint {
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
}

// saveEntities sorts by content, as the game's own entities have no other identity.
func (s *State) saveEntities(state *snapshot) {
	type keyed struct {
		key []byte
		set componentSet
	}
	var sorted []keyed
	add := func(set componentSet) {
		key, _ := json.Marshal(set) // It is JSON already.
		sorted, state.flaw = append(sorted, keyed{key, set}), cmp.Or(state.flaw, set.flaw("an entity"))
	}
	for _, set := range s.leftovers.entities {
		add(set)
	}
	for _, e := range s.Kept.ownEntities() {
		add(s.Kept.encode(e))
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	for _, entity := range sorted {
		state.Entities = append(state.Entities, entity.set)
	}
}
