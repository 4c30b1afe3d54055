package systems

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/base/draw"
)

// Restore replaces the state with a Snapshot, which may be of an older version
// of the world. If it returns an error, nothing has changed.
func (s *Sim) Restore(data []byte) (components.LoadReport, error) {
	var state snapshot
	if err := json.Unmarshal(data, &state); err != nil {
		return components.LoadReport{}, err
	}
	if err := s.checkSnapshot(&state); err != nil {
		return components.LoadReport{}, err
	}
	report, err := s.restore(s.world, &state, state.World == worldKey(s.world))
	if err == nil {
		s.restoreEntities(state.Entities, &report)
	}
	return report, err
}

func (s *Sim) replaceWorld(world *components.World) error {
	if world == nil || world.Level == nil {
		return errors.New("there is no world to replace this one with; pass one from worldgen")
	}
	if s.options.Loader != nil && world.Level.Hash != s.world.Level.Hash {
		return errors.New("the Loader has only the packages of the level that is running; save, and load into a new kernel")
	}
	state, err := s.snapshot()
	if err != nil {
		return err
	}
	state.Streaming, state.Disk, state.Layers = nil, nil, new(s.layers.Snapshot())
	unknown, settings := s.leftovers.entities, s.settings
	same := state.World == worldKey(world) && checkCells(state, world.Level) == nil
	if _, err = s.restore(world, state, same); err != nil {
		return err
	}
	s.leftovers.entities = unknown // The game's own entities stay as they are.
	if s.settings != settings {
		s.stream.updateSoon()
	}
	return nil
}

// restore starts streaming afresh, unless the state is of the same world.
func (s *Sim) restore(world *components.World, state *snapshot, same bool) (components.LoadReport, error) {
	if err := s.restart(world); err != nil {
		return components.LoadReport{}, err
	}
	s.events.forget()
	s.tick, s.restored = state.Tick, true
	if saved := state.Streaming; saved != nil && saved.Validate(world.Level.Grid.Width > 0) == nil {
		s.settings = *saved
	}
	if state.Disk != nil {
		s.disk.model = *state.Disk
	}
	s.restoreSwitches(state)
	s.restoreSeen(state.Seen)
	s.restoreRecords(state.Records)
	if same {
		s.restoreCells(state)
	}
	s.populate()
	s.restorePawns(state.Pawns, same)
	s.stream.changed()
	layersChanged, unmatchedLayers := s.layers.Restore(*state.Layers)
	s.events.restate(s.restatement())

	report := components.LoadReport{Tick: s.tick, WorldChanged: !same || layersChanged, Unmatched: s.leftovers.names()}
	for _, name := range unmatchedLayers {
		report.Unmatched = append(report.Unmatched, "layer "+name)
	}
	return report, nil
}

func (s *Sim) restoreSwitches(state *snapshot) {
	for _, layer := range state.LayersOff {
		s.actors.layersOff[layer] = true
	}
	s.leftovers.containers = maps.Clone(state.Containers)
	for i, container := range s.world.Level.Containers {
		if saved, ok := state.Containers[container.Name]; ok && i > 0 {
			s.actors.containers[i] = saved
			delete(s.leftovers.containers, container.Name)
		}
	}
}

// restoreSeen marks records streamed out; those whose homes are resident then load again.
func (s *Sim) restoreSeen(hashes []byte) {
	seen := make(map[uint64]struct{}, len(hashes)/8)
	for hash := range slices.Chunk(hashes, 8) {
		seen[binary.LittleEndian.Uint64(hash)] = struct{}{}
	}
	for i := range s.world.Level.Actors {
		if _, ok := seen[draw.Name(s.world.Level.Actors[i].Name)]; ok {
			s.actors.records[i].presence = streamedOut
		}
	}
}

// restoreRecords matches records by identity. No cell is resident yet, so no entity begins.
func (s *Sim) restoreRecords(records []savedRecord) {
	t := &s.actors
	taken := map[int32]bool{}
	for _, saved := range records {
		i, ok := t.match(&saved)
		if !ok || taken[i] {
			s.leftovers.records = append(s.leftovers.records, saved)
			continue
		}
		taken[i] = true
		r := &t.records[i]
		t.setEdits(i, saved.Edits.clone())
		r.pending = saved.Pending && !saved.Destroyed
		switch {
		case saved.Destroyed:
			r.presence = destroyed
		case saved.Spawn != nil && saved.Spawn.Seen:
			r.presence = streamedOut
		}
		s.lodge(i)
		if saved.Checkpoint != nil {
			t.checkpoints[i] = saved.Checkpoint
		}
	}
}

// match finds the record of a placed actor, or makes that of a spawned one whose name is still free.
func (t *recordTable) match(saved *savedRecord) (int32, bool) {
	if saved.Spawn == nil {
		i, ok := t.lookUpID(saved.ID)
		return i, ok && !t.isSpawned(i)
	}
	if _, taken := t.lookUp(saved.Name); taken {
		return 0, false
	}
	spawn := saved.Spawn
	return t.addSpawned(components.ActorInfo{Name: saved.Name, Position: spawn.Position, Rotation: spawn.Rotation.Narrow(), Traits: &spawn.Traits}), true
}

// restoreCells goes through the ordinary loads, so that the Loader, the ledger and the entities follow.
func (s *Sim) restoreCells(state *snapshot) {
	for _, saved := range state.Cells {
		c := s.cells.findOrAdd(saved.ID)
		for i, p := range c.packages() {
			want := [2]packState{saved.Full, saved.Proxy}[i]
			switch want.State {
			case resident:
				if s.loadAtOnce(p); p.State != resident {
					// The real package has gone bad since. It is retried like any failed load.
					want, saved.Shown = p.packState, components.ShowNothing
				}
			case loading:
				s.begin(p)
			case absent, failed:
			}
			p.packState = want
		}
		s.show(c, saved.Shown, saved.Level)
		c.cellState = saved.cellState
		s.cells.activate(c)
	}
	for _, saved := range state.Flights {
		p := &s.cells.find(saved.Cell).full
		if saved.Proxy {
			p = &p.cell.proxy
		}
		s.disk.flights = append(s.disk.flights, flight{p, saved.flightState})
	}
	if s.stream.Failures > 0 {
		s.present() // What needs a bad package must not show.
	}
	s.stream.streamState = state.Stream
}

func (s *Sim) restorePawns(pawns []savedPawn, sameWorld bool) {
	for _, saved := range pawns {
		p := s.insertPawn(saved.Pawn)
		p.unknown = s.attachSet(p.entity, saved.Components)
		if sameWorld {
			p.sunk = saved.Sunk
		} else {
			s.arrive(p)
		}
	}
}

// restoreEntities keeps an entity stored, whole, unless all its components are registered.
func (s *Sim) restoreEntities(sets []componentSet, report *components.LoadReport) {
	s.store.RemoveBatch(s.ownEntities())
	unknown := map[string]bool{}
	for _, set := range sets {
		e := s.store.New()
		if rest := s.attachSet(e, set); len(rest) > 0 || len(set) == 0 {
			s.store.Remove(e)
			s.leftovers.entities = append(s.leftovers.entities, set)
			for name := range rest {
				unknown["component "+name] = true
			}
		}
	}
	report.Unmatched = append(report.Unmatched, slices.Sorted(maps.Keys(unknown))...)
}
