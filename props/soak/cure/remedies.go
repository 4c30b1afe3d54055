package cure

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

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

// remediesFor lists what may end a finding that the proof is not about, the mildest first.
func remediesFor(world *worldgen.World, p *finding.Place) [][]string {
	r := &remedies{world: world}
	partition := &world.Config.Partition
	switch p.Cause {
	case finding.CauseLargeActor:
		r.add(partition.LargeActors != "split", "partition.large_actors=split")
		r.add(partition.AssignBy != "bounds", "partition.assign_by=bounds")
		r.add(partition.LargeActors != "persistent", "partition.large_actors=persistent")
	case finding.CauseBudget, finding.CauseExceeded:
		r.raiseBudget(p.Detail)
	case finding.CauseSlowLoad:
		r.askMore()
		r.add(!p.Unending, set("soak.patience", math.Ceil(p.Seconds+0.1)))
	case finding.CausePacing:
		r.calmPacing()
	case finding.CauseAllPersistent:
		r.letStream()
	case finding.CauseNoCollision:
		r.add(world.Config.Level.Collision == worldfile.CollisionMarked, "level.collision=auto")
	case finding.CausePlayArea:
		r.add(true, "soak.volume=null", "soak.ignore=[]")
	case finding.CauseWideBands:
		r.add(partition.LargeActors != "split", "partition.large_actors=split")
		for _, parts := range []float64{2, 4, 8, 16} {
			r.add(true, set("partition.cell_height", world.Level.Grid.Height/parts))
		}
		size := world.Level.Bounds.Size()
		r.add(partition.CellWidth == 0, set("partition.cell_width", math.Ceil(max(size.X, size.Y)/16)))
	}
	return r.lists
}

func (r *remedies) askMore() {
	s := &r.world.Streaming
	r.add(s.MaxLoadsPerUpdate > 0, set("streaming.max_loads_per_update", 4*s.MaxLoadsPerUpdate))
	r.add(s.UpdateInterval > 0.1, "streaming.update_interval=0.1")
}

func (r *remedies) raiseBudget(key string) {
	s := &r.world.Streaming
	limit := map[string]int64{
		"max_full_cells":     int64(s.MaxFullCells),
		"max_hlod_cells":     int64(s.MaxHLODCells),
		"max_resident_bytes": s.MaxResidentBytes,
	}[key]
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

// letStream undoes what keeps a whole level persistent.
func (r *remedies) letStream() {
	c := r.world.Config
	reason, _ := finding.CommonestReason(r.world)
	r.add(c.Partition.Volume != nil, "partition.volume=null")
	r.add(!c.Partition.StreamInstances && len(c.Instances) > 0, "partition.stream_instances=true")
	r.add(c.Partition.LargeActors != "split", "partition.large_actors=split")
	switch reason.Kind {
	case "", "empty-volume", "backdrop":
	case "too-large":
		r.add(true, "partition.large_actors=dominant")
	default:
		rule := fmt.Sprintf("actors.%d.", len(c.Actors))
		r.add(true, rule+"match=**", rule+"stream=true")
	}
}
