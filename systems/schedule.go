package systems

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/pawns"
	"github.com/staffa-sim/staffa/systems/scatter"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Stage is a part of a tick. A game's systems run after the kernel's of the same stage.
type Stage string

// The stages, in order.
const (
	Input   Stage = "input"   // The tick is counted. Nothing else has happened yet.
	Move    Stage = "move"    // Clips play, and pawns walk, run and fall.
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
	when   *bool // A flag of a resource, or always.
}

// always is for a system that runs in every tick.
var always = new(true)

// Due reports whether the system has anything to do now.
func (s *Slot) Due() bool { return *s.when }

// Schedule is systems in the order in which they run.
type Schedule []Slot

// New returns the kernel's own systems, over a kernel's store.
func New(store *ecs.World) Schedule {
	stream := ecs.GetResource[streaming.Stream](store)
	activity := ecs.GetResource[pawns.Activity](store)
	records := ecs.GetResource[actors.Records](store)
	layers := ecs.GetResource[scatter.Layers](store)
	return Schedule{
		{Input, "clock", &clock{ecs.GetResource[resource.Run](store)}, always},

		{Move, "animation", actors.NewAnimation(store), &records.Animating},
		{Move, "motion", pawns.NewMotion(store), &activity.Moving},

		{Decide, "update", streaming.NewUpdate(store), always},
		{Decide, "bands", streaming.NewBands(store), &stream.Updating},
		{Decide, "overrides", streaming.NewOverrides(store), &stream.Updating},
		{Decide, "budgets", streaming.NewBudgets(store), &stream.Updating},
		{Decide, "dependencies", streaming.NewDependencies(store), &stream.Updating},
		// Here so that a game's systems see no cell that the update only glanced at, and below for those just freed.
		{Decide, "pruning", streaming.NewPruning(store), &stream.Updating},

		{Load, "loads", streaming.NewLoads(store), &stream.Loading},
		{Load, "residency", actors.NewResidency(store), &stream.ResidencyChanged},

		{Present, "presentation", streaming.NewPresentation(store), &stream.Unpresented},
		// What was just hidden is marked, loses its actors, and is freed, all in the same tick.
		{Present, "evictions", streaming.NewEvictions(store), &stream.Updating},
		{Present, "residency", actors.NewResidency(store), &stream.ResidencyChanged},
		{Present, "requests", streaming.NewRequests(store), &stream.Updating},
		{Present, "pruning", streaming.NewPruning(store), always},

		{Contact, "holds", pawns.NewHolds(store), &activity.Holding},
		{Contact, "guard", pawns.NewGuard(store), &stream.CheckPawns},
		{Contact, "rests", actors.NewRests(store), &stream.CheckActors},
		{Contact, "footing", pawns.NewFooting(store), always},

		{Scatter, "regeneration", scatter.NewRegeneration(store), always},
		{Scatter, "zoning", scatter.NewZoning(store), &layers.Passing},
		{Scatter, "filters", scatter.NewFilters(store), &layers.Passing},
		{Scatter, "placement", scatter.NewPlacement(store), &layers.Passing},
		{Scatter, "fade", scatter.NewFade(store), &layers.Fading},
	}
}

// With returns a schedule that has one more system, at the end of its stage.
func (s Schedule) With(stage Stage, name string, system System) (Schedule, error) {
	order := slices.Index(stages, stage)
	if order < 0 {
		return s, fmt.Errorf("there is no stage %q; use one of %v", stage, stages)
	}
	at := len(s)
	for at > 0 && slices.Index(stages, s[at-1].Stage) > order {
		at--
	}
	return slices.Insert(slices.Clone(s), at, Slot{stage, name, system, always}), nil
}

// clock counts the ticks.
type clock struct{ run *resource.Run }

func (s *clock) Step() { s.run.Tick++ }
