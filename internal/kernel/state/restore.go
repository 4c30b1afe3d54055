package state

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Restore replaces the state with a Snapshot, which may be of an older version
// of the world. If it returns an error, nothing has changed.
func (s *State) Restore(data []byte) (components.LoadReport, error) {
	var state snapshot
	if err := json.Unmarshal(data, &state); err != nil {
		return components.LoadReport{}, err
	}
	if err := s.Kept.checkSnapshot(&state, s.Run.World); err != nil {
		return components.LoadReport{}, err
	}
	report, err := s.restore(s.Run.World, &state, state.World == worldKey(s.Run.World))
	if err == nil {
		s.restoreEntities(state.Entities, &report)
	}
	return report, err
}

func (s *State) replaceWorld(world *components.World) error {
	if world == nil || world.Level == nil {
		return errors.New("there is no world to replace this one with; pass one from worldgen")
	}
	if s.Run.Loader != nil && world.Level.Hash != s.Run.World.Level.Hash {
		return errors.New("the Loader has only the packages of the level that is running; save, and load into a new kernel")
	}
	state := s.snapshot()
	if state.flaw != nil {
		return state.flaw
	}
	state.Streaming, state.Disk, state.Layers = nil, nil, new(s.Hex.Snapshot())
	unknown, settings := s.leftovers.entities, s.Run.Settings
	same := state.World == worldKey(world) && checkCells(state, world.Level) == nil
	if _, err := s.restore(world, state, same); err != nil {
		return err
	}
	s.leftovers.entities = unknown // The game's own entities stay as they are.
	if s.Run.Settings != settings {
		s.Stream.UpdateNow = true
	}
	return nil
}

// restore starts streaming afresh, unless the state is of the same world.
func (s *State) restore(world *components.World, state *snapshot, same bool) (components.LoadReport, error) {
	if err := s.restart(world); err != nil {
		return components.LoadReport{}, err
	}
	s.Events.forget()
	s.Run.Tick, s.Kept.restored = state.Tick, true
	if saved := state.Streaming; saved != nil && saved.Validate(world.Level.Grid.Width > 0) == nil {
		s.Run.apply(*saved)
	}
	s.Disk.Model = *cmp.Or(state.Disk, &world.Disk)
	s.restoreSwitches(state)
	s.restoreSeen(state.Seen)
	s.restoreRecords(state.Records)
	if same {
		s.restoreCells(state)
	}
	s.populate()
	s.restorePawns(state.Pawns, same)
	for _, want := range state.Wants {
		ecs.NewMap[components.Want](s.Store).New(want)
	}
	s.Stream.changed()
	s.Stream.stir()
	layersChanged, unmatchedLayers := s.Hex.Restore(*state.Layers)
	s.Events.restate(s.restatement())

	report := components.LoadReport{Tick: s.Run.Tick, WorldChanged: !same || layersChanged, Unmatched: s.leftovers.names()}
	for _, name := range unmatchedLayers {
		report.Unmatched = append(report.Unmatched, "layer "+name)
	}
	return report, nil
}

func (s *State) restoreSwitches(state *snapshot) {
	for _, layer := range state.LayersOff {
		s.Records.layersOff[layer] = true
	}
	s.leftovers.containers = maps.Clone(state.Containers)
	for i, container := range s.Run.World.Level.Containers {
		if saved, ok := state.Containers[container.Name]; ok && i > 0 {
			s.Records.containers[i] = saved
			delete(s.leftovers.containers, container.Name)
		}
	}
}

// restoreSeen marks records streamed out; those whose homes are resident then load again.
func (s *State) restoreSeen(hashes []byte) {
	seen := make(map[uint64]struct{}, len(hashes)/8)
	for hash := range slices.Chunk(hashes, 8) {
		seen[binary.LittleEndian.Uint64(hash)] = struct{}{}
	}
	for i := range s.Run.World.Level.Actors {
		if _, ok := seen[draw.Name(s.Run.World.Level.Actors[i].Name)]; ok {
			s.Records.records[i].presence = streamedOut
		}
	}
}

// restoreRecords matches records by identity. No cell is resident yet, so no entity begins.
func (s *State) restoreRecords(records []savedRecord) {
	t := &s.Records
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
		s.Actors.lodge(i)
		if saved.Checkpoint != nil {
			t.checkpoints[i] = saved.Checkpoint
		}
		t.judgeSpent(i)
	}
	for _, attached := range t.level.Attachments {
		s.Actors.lodge(attached.Actor) // Only now is it known where the others are.
	}
}

// match finds the record of a placed actor, or makes that of a spawned one whose name is still free.
func (t *Records) match(saved *savedRecord) (int32, bool) {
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
func (s *State) restoreCells(state *snapshot) {
	for _, saved := range state.Cells {
		e := s.Cells.findOrAdd(saved.ID).entity
		for i, want := range [2]PackState{saved.Full, saved.Proxy} {
			id := PackID{e, i == 1}
			switch want.State {
			case Resident:
				s.Packages.loadAtOnce(id)
				if p := s.Cells.Pack(id); p.State != Resident {
					// The real package has gone bad since. It is retried like any failed load.
					want, saved.Shown = *p.PackState, components.ShowNothing
				}
			case Loading:
				s.Packages.begin(s.Cells.Pack(id))
			}
			*s.Cells.Pack(id).PackState = want
		}
		c := s.Cells.states.Get(e)
		s.Cells.show(c, saved.Shown, saved.Level)
		c.CellState = saved.CellState
		s.Cells.Activate(c)
	}
	for _, saved := range state.Flights {
		s.Disk.Flights = append(s.Disk.Flights, Flight{PackID{s.Cells.Find(saved.Cell).entity, saved.Proxy}, saved.FlightState})
	}
	if s.Stream.Failures > 0 {
		for c := range s.Cells.Active() {
			s.Cells.Present(c) // What needs a bad package must not show.
		}
	}
	for _, timed := range state.Timed {
		s.Disk.timed[timed.Package] = components.TimeLoad(timed)
	}
	s.Stream.StreamState = state.Stream
}

func (s *State) restorePawns(pawns []savedPawn, sameWorld bool) {
	for _, saved := range pawns {
		p := s.Pawns.insert(saved.Pawn)
		if p.Embodied = saved.Gait != nil; p.Embodied {
			p.Gait = *saved.Gait
		}
		p.Stride, p.Pace = saved.Stride, saved.Pace
		// An older save does not say, but only a game can have given such a pawn a velocity.
		given := p.Motion == components.Still && p.Velocity != geom.Vec3{} && p.Pace == Pace{}
		p.SendsVelocity = saved.SendsVelocity || given
		if sameWorld {
			p.Sunk, p.InWall = saved.Sunk, saved.InWall
		} else {
			s.Pawns.arrive(p)
		}
		if unknown := s.Kept.attach(p.Entity, saved.Components); len(unknown) > 0 {
			ecs.NewMap[componentSet](s.Store).Add(p.Entity, unknown)
		}
	}
}

// restoreEntities keeps an entity stored, whole, unless all its components are registered.
func (s *State) restoreEntities(sets []componentSet, report *components.LoadReport) {
	s.Store.RemoveBatch(s.Kept.ownEntities())
	unknown := map[string]bool{}
	for _, set := range sets {
		e := s.Store.New()
		if rest := s.Kept.attach(e, set); len(rest) > 0 || len(set) == 0 {
			s.Store.Remove(e)
			s.leftovers.entities = append(s.leftovers.entities, set)
			for name := range rest {
				unknown["component "+name] = true
			}
		}
	}
	report.Unmatched = append(report.Unmatched, slices.Sorted(maps.Keys(unknown))...)
}
