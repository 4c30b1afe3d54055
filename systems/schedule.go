package systems

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// Stage is a part of a tick. A game's systems run after the kernel's of the same stage.
type Stage string

// The stages, in order.
const (
	Input   Stage = "input"   // The tick is counted. Nothing else has happened yet.
	Move    Stage = "move"    // Pawns walk, run and fall.
	Decide  Stage = "decide"  // If an update is due, each cell learns what is wanted of it.
	Load    Stage = "load"    // Loads end, and their actors appear.
	Present Stage = "present" // Cells show and hide; loads and unloads start.
	Contact Stage = "contact" // Holds end, and pawns land, or meet what is not solid.
	Scatter Stage = "scatter" // Hex layers follow the pawns.
	React   Stage = "react"   // The kernel has done. Only here may a system save or load.
)

var stages = []Stage{Input, Move, Decide, Load, Present, Contact, Scatter, React}

// System is one step of a tick.
type System interface{ Step() }

// Slot is a system's place in a schedule.
type Slot struct {
	Stage  Stage
	Name   string
	System System
	when   *bool // Nil is in every tick.
}

// Due reports whether the system has anything to do now.
func (s *Slot) Due() bool { return s.when == nil || *s.when }

// Schedule is systems in the order in which they run.
type Schedule []Slot

// New returns the kernel's own systems, over a kernel's store.
func New(store *ecs.World) Schedule {
	var (
		run      = ecs.GetResource[state.Run](store)
		events   = ecs.GetResource[state.Events](store)
		pawns    = ecs.GetResource[state.Pawns](store)
		wants    = ecs.GetResource[state.Wants](store)
		ground   = ecs.GetResource[floor.Ground](store)
		stream   = ecs.GetResource[state.Stream](store)
		cells    = ecs.GetResource[state.Cells](store)
		packages = ecs.GetResource[state.Packages](store)
		disk     = ecs.GetResource[state.Disk](store)
		records  = ecs.GetResource[state.Records](store)
		actors   = ecs.GetResource[state.Actors](store)
		floors   = ecs.GetResource[state.Guard](store)
		hex      = ecs.GetResource[state.Hex](store)
		near     = horizon{run, stream, cells}
		solids   = walls{run, pawns, ground, actors, cells, floors}
	)
	return Schedule{
		{Input, "clock", &clock{run}, nil},
		{Move, "motion", &motion{solids, records, events}, &pawns.Moving},
		{Decide, "update", &update{run, pawns, ecs.NewMap[band.Stance](store), wants, disk, stream}, nil},
		{Decide, "bands", &bands{near}, &stream.Updating},
		{Decide, "overrides", &overrides{near}, &stream.Updating},
		{Decide, "budgets", &budgets{horizon: near, plan: &packages.Plan, events: events}, &stream.Updating},
		{Decide, "dependencies", &dependencies{horizon: near}, &stream.Updating},
		{Decide, "pruning", &pruning{near}, &stream.Updating},
		{Load, "loads", &loads{run, disk, cells, packages}, nil},
		{Present, "presentation", &presentation{stream, cells}, &stream.Unpresented},
		// After presentation, so that what was just hidden can be unloaded at once.
		{Present, "requests", &requests{horizon: near, disk: disk, packages: packages}, &stream.Updating},
		{Present, "pruning", &pruning{near}, nil},
		{Contact, "holds", &holds{near, pawns, events}, &pawns.Holding},
		{Contact, "guard", &guard{near, floors, pawns, events}, &stream.PawnsStirred},
		{Contact, "rests", &rests{horizon: near, guard: floors, bodies: ecs.NewQuery[state.Rest](store), events: events}, &stream.ActorsStirred},
		{Contact, "footing", &footing{solids, stream, records, events}, nil},
		{Scatter, "layers", &layers{pawns: pawns, cells: cells, run: run, hex: hex}, nil},
	}
}

// With returns a schedule that has one more system, at the end of its stage.
func (s Schedule) With(stage Stage, name string, system System) (Schedule, error) {
	order, at := slices.Index(stages, stage), len(s)
	if order < 0 {
		return s, fmt.Errorf("there is no stage %q; use one of %v", stage, stages)
	}
	for at > 0 && slices.Index(stages, s[at-1].Stage) > order {
		at--
	}
	return slices.Insert(slices.Clone(s), at, Slot{stage, name, system, nil}), nil
}

// clock counts the ticks.
type clock struct{ run *state.Run }

func (s *clock) Step() { s.run.Tick++ }
