// Package state is what a kernel keeps in its store: the components and resources
// that the systems work on, the commands that change them, and saves. A resource's
// methods keep it in step with its entities and emit the events that say so.
package state

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/systems/scatter"
	"runtime"
)

// State is a store and its resources. They keep their addresses through a load.
type State struct {
	Store    *ecs.World
	Run      Run
	Events   Events
	Kept     Kept
	Pawns    Pawns
	Wants    Wants
	Ground   floor.Ground
	Stream   Stream
	Cells    Cells
	Packages Packages
	Disk     Disk
	Records  Records
	Actors   Actors
	Resets   Resets
	Guard    Guard
	Hex      Hex

	leftovers leftovers
	stalled   func(components.StallPass)
}

// Hex is the resource for the hex layers.
type Hex struct{ *scatter.Layers }

// New starts a world at tick 0, with one pawn.
func New(world *components.World, options Options) (*State, error) {
	store := ecs.NewWorld()
	s := &State{Store: store, Run: Run{Options: options}}
	s.Kept = Kept{store: store, run: &s.Run}
	ecs.AddResource(store, &s.Run)
	ecs.AddResource(store, &s.Events)
	ecs.AddResource(store, &s.Pawns)
	ecs.AddResource(store, &s.Wants)
	ecs.AddResource(store, &s.Ground)
	ecs.AddResource(store, &s.Stream)
	ecs.AddResource(store, &s.Cells)
	ecs.AddResource(store, &s.Packages)
	ecs.AddResource(store, &s.Disk)
	ecs.AddResource(store, &s.Records)
	ecs.AddResource(store, &s.Actors)
	ecs.AddResource(store, &s.Guard)
	ecs.AddResource(store, &s.Hex)
	if err := s.restart(world); err != nil {
		return nil, err
	}
	s.Hex.Restate(s.Events.Emit)
	s.populate()
	s.Pawns.arrive(s.Pawns.insert(components.Pawn{Name: components.Player, Position: world.Start, Motion: components.Still}))
	return s, nil
}

// restart ends the present run and begins an empty one. If it fails, nothing has changed.
func (s *State) restart(world *components.World) error {
	if err := world.Validate(); err != nil {
		return err
	}
	o := s.Run.Options
	layers, err := scatter.New(world.Field, s.Store, s.Events.Emit, scatter.Options{Workers: o.Workers, RealTime: o.RealTime, TickRate: world.TickRate, NoThreads: runtime.GOARCH == "wasm"})
	if err != nil {
		return err
	}
	s.Close()
	layers.OnStall(s.stalled)
	s.Run = Run{Options: o, marked: s.Run.marked, IgnoresMoves: s.Run.IgnoresMoves, World: world, TickSeconds: 1 / float64(world.TickRate)}
	s.Run.apply(world.Streaming)
	s.Pawns, s.Wants, s.Cells, s.Packages, s.Actors = newPawns(s), newWants(s), newCells(s), newPackages(s), newActors(s)
	s.Records = newRecords(world.Level)
	s.Ground.Reset(world, s.Records.present)
	s.Stream = Stream{Stale: true, Solidity: 1, StreamState: StreamState{PeakBytes: s.Packages.Memory.Total}}
	s.Disk, s.Hex, s.leftovers = Disk{Model: world.Disk, timed: map[components.Package]components.TimeLoad{}}, Hex{layers}, leftovers{}
	s.Guard = Guard{Colliders: newColliders(s), Shape: mover.ShapeOf(world.Body), stream: &s.Stream, events: &s.Events}
	s.Resets = Resets{actors: &s.Actors, records: &s.Records, hex: &s.Hex}
	return nil
}

// populate brings in what is there before anything streams.
func (s *State) populate() {
	for _, i := range s.Run.World.Level.Persistent.Actors {
		s.Actors.sync(i)
	}
	if s.Run.World.Mode == components.Visibility {
		for p := range s.Cells.packs {
			if (!p.IsProxy || p.Cell.HasProxy()) && p.State == Absent && p.Cell.HasContent() {
				s.Packages.loadAtOnce(p.PackID)
			}
		}
	}
}

// Close ends the workers, releases every package and removes the kernel's entities. It may be called twice.
func (s *State) Close() {
	if s.Hex.Layers == nil {
		return
	}
	s.Hex.Close()
	s.Hex = Hex{}
	for p := range s.Cells.packs {
		if p.Held() {
			s.Packages.release(p)
		}
	}
	s.Store.RemoveBatch(s.Pawns.byName)
	s.Wants.all.RemoveAll()
	s.Cells.removeAll()
	s.Actors.live.RemoveAll()
}

// Settled reports whether more steps would change nothing.
func (s *State) Settled() bool {
	for p := range s.Pawns.All() {
		coasts := p.Pace != Pace{} && p.Velocity != geom.Vec3{}
		if p.Held || p.Motion != components.Still || coasts {
			return false
		}
	}
	return !s.Stream.Stale && !s.Stream.UpdateNow && !s.Pawns.StanceChanged() && len(s.Disk.Flights) == 0 && s.Hex.Settled(s.Pawns.Eyes())
}

// Await blocks until the workers and the Loader have done what they were asked,
// so that in real time the next steps can apply it. Otherwise it does nothing.
func (s *State) Await() {
	if s.Run.RealTime {
		s.Hex.Await()
		for _, f := range s.Disk.Flights {
			_, _ = s.Packages.Poll(f.PackID, true) // The next step asks again.
		}
	}
}

// Watch tells a recorder what only real time decides. Nil ends that.
func (s *State) Watch(marked func(wire.LoadMark, components.Package), stalled func(components.StallPass)) {
	if s.Run.marked, s.stalled = marked, stalled; s.Hex.Layers != nil {
		s.Hex.OnStall(stalled)
	}
}

// RealLoads yields the loads in flight whose ends real time decides.
func (s *State) RealLoads(yield func(components.Package) bool) {
	for _, f := range s.Disk.Flights {
		if p := s.Cells.Pack(f.PackID); s.Run.RealTime && s.Packages.IsReal(p) && !yield(p.name()) {
			return
		}
	}
}

// Stats returns streaming's counts.
func (s *State) Stats() components.Stats {
	st := &s.Stream
	return components.Stats{
		Tick: s.Run.Tick, Loads: st.Loads, Unloads: st.Unloads, Failures: st.Failures, InFlight: len(s.Disk.Flights), Queued: st.Queued,
		Cells: len(s.Cells.authored), FullCells: s.Cells.showing[components.ShowFull], ProxyCells: s.Cells.showing[components.ShowProxy], Shortfall: st.Shortfall,
		ResidentBytes: s.Packages.Memory.Total, PeakResidentBytes: st.PeakBytes,
	}
}
