package soak

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
)

// Cure is a change of settings that should end a finding.
type Cure struct {
	Set []string `json:"set"` // As KEY=VALUE.
	// Confirmed means that with it the finding's replay runs to the same place, with no finding of its kind.
	Confirmed bool `json:"confirmed"`
	// EveryLedge means that with it no fall of the sweep outruns its floor either.
	EveryLedge bool `json:"every_ledge"`
}

// findCure tries the remedies in order, the mildest first. It prefers one that
// also holds for the sweep. If none works, it names the first.
func (s *Soak) findCure(ctx context.Context, p *Place, replay *outcome) *Cure {
	remedies := remediesFor(s.world, p)
	if len(remedies) == 0 || p.Kind == BrokenInvariant {
		return nil
	}
	cure, suspect := &Cure{Set: remedies[0]}, 0
	for _, sets := range remedies {
		if replay == nil || ctx.Err() != nil {
			break
		}
		world, ok := s.cured(ctx, sets, p.Kind, replay)
		if !ok {
			continue
		}
		if !cure.Confirmed {
			cure = &Cure{Set: sets, Confirmed: true}
		}
		if p.Cause != CauseFall || !s.spec.Sweep {
			break
		}
		if s.With(world.Streaming, world.Disk).catchesEveryFall(ctx, &suspect) {
			return &Cure{Set: sets, Confirmed: true, EveryLedge: true}
		}
	}
	return cure
}

// cured returns the world with other settings, if they end a replay's finding.
func (s *Soak) cured(ctx context.Context, sets []string, kind Kind, replay *outcome) (*worldgen.World, bool) {
	config, err := s.world.Config.With(sets...)
	if err != nil {
		return nil, false
	}
	disk := config.Disk
	disk.Profile = "" // The world has its times already.
	world := s.With(config.Streaming, disk).world
	if world.Config = config; strings.HasPrefix(sets[0], "partition.") || strings.HasPrefix(sets[0], "actors.") {
		if world, err = s.world.Regenerate(ctx, config, worldgen.Options{}); err != nil {
			return nil, false
		}
	}
	o, err := replay.played.play(ctx, rig{world: world, game: s.game})
	remains := slices.ContainsFunc(o.withNothingStreamed(world), func(p Place) bool { return p.Kind == kind || p.Kind == BrokenInvariant })
	// A longer hold could make the timed commands miss the ledge, which would prove nothing.
	return world, err == nil && !remains && (kind != FallThrough || o.end.Sub(replay.end).Length() < world.Body.Height)
}

// catchesEveryFall starts with the fall that failed last time, since it will likely fail again.
func (s *Soak) catchesEveryFall(ctx context.Context, suspect *int) bool {
	ledges, err := s.sweep(ctx, 0)
	if err != nil {
		return false
	}
	for range ledges.Falls {
		seen, err := s.runFall(ctx, ledges, *suspect)
		if err != nil || ctx.Err() != nil || slices.ContainsFunc(seen.Places, func(p Place) bool { return p.Kind == FallThrough && p.Cause == CauseFall }) {
			return false
		}
		*suspect = (*suspect + 1) % len(ledges.Falls)
	}
	return true
}

// maxWidening is the most cells by which a cure grows a band.
const maxWidening = 64

// remedies collects lists of KEY=VALUE.
type remedies struct {
	world *worldgen.World
	lists [][]string
}

func (r *remedies) add(when bool, sets ...string) {
	if when && len(sets) > 0 {
		r.lists = append(r.lists, sets)
	}
}

func set[T bool | int | int64 | float64 | string](key string, value T) string {
	return fmt.Sprintf("%s=%v", key, value)
}

func remediesFor(world *worldgen.World, p *Place) [][]string {
	r, s, partition := &remedies{world: world}, &world.Streaming, &world.Config.Partition
	switch p.Cause {
	case CauseTeleport:
		r.add(!s.HoldOnTeleport, "streaming.hold_on_teleport=true")
		r.widen("full", s.Full, p)
	case CauseLargeActor:
		r.add(partition.LargeActors != "split", "partition.large_actors=split")
		r.add(partition.AssignBy != "bounds", "partition.assign_by=bounds")
		r.add(partition.LargeActors != "persistent", "partition.large_actors=persistent")
	case CauseBudget, CauseExceeded:
		r.raiseBudget(p.Detail)
	case CauseFall, CauseWalk:
		r.add(p.Cause == CauseFall && !s.KeepBelowOnFall, "streaming.keep_below_on_fall=true")
		r.add(s.PredictionSeconds == 0, "streaming.prediction_seconds=1")
		r.askMore()
		r.widen("preload", s.Preload, p)
		r.widen("full", s.Full, p)
		r.quickenDisk()
	case CauseSlowLoad:
		r.askMore()
		r.quickenDisk()
		r.add(!p.Unending, set("soak.patience", math.Ceil(p.Seconds+0.1)))
	case CausePacing:
		r.calmPacing()
	case CauseAllPersistent:
		r.letStream()
	case CauseWideBands:
		r.add(partition.LargeActors != "split", "partition.large_actors=split")
		for _, parts := range []float64{2, 4, 8, 16} {
			r.add(true, set("partition.cell_height", world.Level.Grid.Height/parts))
		}
		size := world.Level.Bounds.Size()
		r.add(partition.CellWidth == 0, set("partition.cell_width", math.Ceil(max(size.X, size.Y)/16)))
	}
	return r.lists
}

// widen grows a band on the side that the floor was on, and the unload edge with it.
func (r *remedies) widen(name string, band components.Band, p *Place) {
	s, grid := &r.world.Streaming, r.world.Level.Grid
	type side struct {
		name        string
		cells, edge int
	}
	below, above, around := side{"below", band.Below, s.Unload.Below}, side{"above", band.Above, s.Unload.Above}, side{"around", band.Around, s.Unload.Around}
	choices := [][]side{{below}}
	if p.Cause != CauseFall {
		choices = [][]side{{above}, {below}, {below, above}}
	}
	if grid.Width > 0 {
		choices = append(choices, []side{around}, []side{below, above, around})
	}
	for more := 1; more <= min(len(r.world.Level.Cells), maxWidening); more += max(1, more/4) {
		for _, sides := range choices {
			var sets []string
			for _, side := range sides {
				cells := side.cells + more
				sets = append(sets, set("streaming."+name+"."+side.name, cells))
				if cells += s.HysteresisCells; cells > side.edge {
					sets = append(sets, set("streaming.unload."+side.name, cells))
				}
			}
			r.add(true, sets...)
		}
	}
}

func (r *remedies) askMore() {
	s := &r.world.Streaming
	r.add(s.MaxLoadsPerUpdate > 0, set("streaming.max_loads_per_update", 4*s.MaxLoadsPerUpdate))
	r.add(s.UpdateInterval > 0.1, "streaming.update_interval=0.1")
}

func (r *remedies) quickenDisk() {
	disk := &r.world.Disk
	r.add(disk.FailureRate > 0, "disk.failure_rate=0")
	for factor := 2.0; factor <= 4096 && r.world.LoadTimes == nil; factor *= 2 {
		latency, bandwidth := set("disk.latency", disk.Latency/factor), set("disk.bandwidth", int64(disk.Bandwidth*factor))
		r.add(true, latency)
		r.add(true, bandwidth)
		r.add(true, latency, bandwidth)
	}
}

func (r *remedies) raiseBudget(key string) {
	s := &r.world.Streaming
	limit := map[string]int64{"max_full_cells": int64(s.MaxFullCells), "max_hlod_cells": int64(s.MaxHLODCells), "max_resident_bytes": s.MaxResidentBytes}[key]
	for range 24 {
		limit += max(1, limit/4)
		r.add(true, set("streaming."+key, limit))
	}
	r.add(true, set("streaming."+key, 0))
}

func (r *remedies) calmPacing() {
	s := &r.world.Streaming
	sticky := append([]string{set("streaming.hysteresis_cells", s.HysteresisCells+1)}, r.edgeFor(s.HysteresisCells+1)...)
	r.add(true, r.edgeFor(s.HysteresisCells)...)
	r.add(s.HysteresisCells == 0, sticky...)
	r.add(s.PredictionSeconds > 0, set("streaming.prediction_seconds", s.PredictionSeconds/2))
	r.add(s.HysteresisCells > 0, sticky...)
	r.add(s.PredictionSeconds > 0, "streaming.prediction_seconds=0")
	for _, metres := range []float64{0.5, 1, 2, 4} {
		r.add(s.HysteresisDistance < metres, set("streaming.hysteresis_distance", metres))
	}
}

// edgeFor moves the unload edge out until it leaves every band this much hysteresis.
func (r *remedies) edgeFor(hysteresis int) (sets []string) {
	s := &r.world.Streaming
	side := func(name string, edge int, bands ...int) {
		if reach := slices.Max(bands) + hysteresis; reach > edge {
			sets = append(sets, set("streaming.unload."+name, reach))
		}
	}
	side("below", s.Unload.Below, s.Full.Below, s.Preload.Below, s.HLOD.Below)
	side("above", s.Unload.Above, s.Full.Above, s.Preload.Above, s.HLOD.Above)
	if r.world.Level.Grid.Width > 0 {
		side("around", s.Unload.Around, s.Full.Around, s.Preload.Around, s.HLOD.Around)
	}
	return sets
}
