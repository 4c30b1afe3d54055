package runner

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// Cure is what a user can change to end a finding. It is never a faster disk.
type Cure struct {
	Set []string `json:"set"` // As KEY=VALUE.
	// Proved means that with these settings the proof holds for every cell.
	Proved bool `json:"proved"`
	// Confirmed means that with them the finding's replay has no finding of its kind.
	Confirmed bool `json:"confirmed"`
	// Lighten names the cell's heaviest actors, where most of the wait is for bytes.
	Lighten []HeavyActor `json:"lighten,omitempty"`
}

// HeavyActor is an actor, and the bytes of its meshes and images in one cell.
type HeavyActor struct {
	Actor string `json:"actor"`
	Bytes int64  `json:"bytes"`
}

// GuardOn is the cure where no other setting is.
const GuardOn = "streaming.hold_for_floor=true"

// findCure returns nil if nothing helps. Proving is the settings with which the proof holds, if there are any. The replay may be nil.
func (s *Soak) findCure(ctx context.Context, p *Place, replay *outcome, proving []string) *Cure {
	cure := &Cure{}
	switch {
	case p.Kind == BrokenInvariant:
		return nil
	case p.Kind.NeedsProof():
		cure = s.cureByProof(ctx, p, replay, proving)
	case p.Kind == LongHold && p.Detail != "" && len(proving) > 0 && s.ends(ctx, proving, p.Kind, replay):
		cure = &Cure{Set: proving, Proved: true, Confirmed: true}
	default:
		cure = s.cureByTrial(ctx, p, replay)
	}
	cure.Lighten = s.heaviestActors(p)
	if len(cure.Set) == 0 && len(cure.Lighten) == 0 {
		return nil
	}
	return cure
}

// cureByProof falls back on the guard, which also covers what the proof does not, such as a failed load or a moved actor.
func (s *Soak) cureByProof(ctx context.Context, p *Place, replay *outcome, proving []string) *Cure {
	if len(proving) > 0 && replay == nil {
		return &Cure{Set: proving, Proved: true}
	}
	if len(proving) > 0 && s.ends(ctx, proving, p.Kind, replay) {
		return &Cure{Set: proving, Proved: true, Confirmed: true}
	}
	if s.world.Streaming.HoldForFloor {
		return &Cure{}
	}
	sets := []string{GuardOn}
	if p.Kind == TooFast {
		sets = append(topSpeeds([]Place{*p}), GuardOn)
	}
	return &Cure{Set: sets, Confirmed: s.ends(ctx, sets, p.Kind, replay)}
}

// cureByTrial plays the replay with each remedy, the mildest first. With no replay to try them on, it names the first.
func (s *Soak) cureByTrial(ctx context.Context, p *Place, replay *outcome) *Cure {
	remedies := remediesFor(s.world, p)
	for _, sets := range remedies {
		if replay == nil || ctx.Err() != nil {
			return &Cure{Set: remedies[0]}
		}
		if s.ends(ctx, sets, p.Kind, replay) {
			return &Cure{Set: sets, Confirmed: true}
		}
	}
	return &Cure{}
}

// ends reports whether a replay has no finding of a kind under other settings.
func (s *Soak) ends(ctx context.Context, sets []string, kind Kind, replay *outcome) bool {
	if replay == nil {
		return false
	}
	world, err := withSets(ctx, s.world, sets)
	if err != nil {
		return false
	}
	o, err := replay.played.play(ctx, rig{world: world, game: s.game})
	remains := func(p Place) bool { return p.Kind == kind || p.Kind == BrokenInvariant }
	return err == nil && !slices.ContainsFunc(o.withNothingStreamed(world), remains)
}

// withSets returns a world with other settings. It makes the cells again only if it must.
func withSets(ctx context.Context, world *worldgen.World, sets []string) (*worldgen.World, error) {
	config, err := world.Config.With(sets...)
	if err != nil {
		return nil, err
	}
	recuts := func(set string) bool {
		return strings.HasPrefix(set, "partition.") || strings.HasPrefix(set, "actors.")
	}
	if slices.ContainsFunc(sets, recuts) {
		return world.Regenerate(ctx, config, worldgen.Options{})
	}
	changed := varied(world, func(w *components.World) { w.Streaming = config.Streaming })
	changed.Config = config
	return changed, nil
}

// provingSets returns settings with which the proof holds and covers all the moves that were too fast, or nil.
func (s *Soak) provingSets(ctx context.Context, places []Place) []string {
	speeds := topSpeeds(places)
	choices := [][]string{nil}
	if slices.ContainsFunc(places, func(p Place) bool { return p.Cause == CauseLargeActor }) {
		choices = append(remediesFor(s.world, &Place{Cause: CauseLargeActor}), nil)
	}
	for _, partition := range choices {
		sets := slices.Concat(partition, speeds)
		world, err := withSets(ctx, s.world, sets)
		if err != nil {
			continue
		}
		if settings, ok := proof.NewLevel(world).Strengthen(world.Streaming, proof.SlowestOf(world.World)); ok {
			return append(sets, changedSettings(&world.Streaming, &settings)...)
		}
	}
	return nil
}

// topSpeeds returns the settings that widen the envelope to the moves that were too fast.
func topSpeeds(places []Place) (sets []string) {
	fastest := map[proof.Way]float64{}
	for _, p := range places {
		if p.Kind != TooFast {
			continue
		}
		way := proof.Way(p.Cause)
		if way == proof.Height {
			way = proof.Up
		}
		fastest[way] = max(fastest[way], p.Speed)
	}
	for _, way := range []proof.Way{proof.Around, proof.Up, proof.Down} {
		if speed := fastest[way]; speed > 0 {
			sets = append(sets, set("pawn.top_speed."+string(way), math.Ceil(speed-1e-6)))
		}
	}
	return sets
}

// changedSettings spells what [proof.Level.Strengthen] has changed.
func changedSettings(from, to *components.Streaming) (sets []string) {
	spell := func(s *components.Streaming) (all []string) {
		for _, b := range []struct {
			key string
			components.Band
		}{{"full", s.Full}, {"preload", s.Preload}, {"unload", s.Unload}} {
			all = append(all, set(b.key+".below", b.Below), set(b.key+".above", b.Above), set(b.key+".around", b.Around))
		}
		return append(all,
			set("update_interval", s.UpdateInterval), set("prediction_seconds", s.PredictionSeconds),
			set("keep_below_on_fall", s.KeepBelowOnFall), set("hold_on_teleport", s.HoldOnTeleport),
			set(proof.LoadsBudget, s.MaxLoadsPerUpdate), set(proof.UnloadsBudget, s.MaxUnloadsPerUpdate),
			set(proof.FullBudget, s.MaxFullCells), set(proof.BytesBudget, s.MaxResidentBytes),
		)
	}
	before := spell(from)
	for i, setting := range spell(to) {
		if setting != before[i] {
			sets = append(sets, "streaming."+setting)
		}
	}
	return sets
}

// mostHeavyActors is how many a cure names.
const mostHeavyActors = 3

// heaviestActors lists those of the heaviest cell round a place, if its bytes take longer than the disk's latency.
func (s *Soak) heaviestActors(p *Place) (heavy []HeavyActor) {
	world, level := s.world, s.world.Level
	waits := p.Cause == CauseSlowLoad || p.Cause == CauseFall || p.Cause == CauseWalk
	if !waits || world.LoadTimes != nil || world.Geometry == nil {
		return nil
	}
	heaviest, bytes := -1, int64(0)
	for i := range cellsWithin(level, p.Cell, world.Streaming.Full.Union(world.Streaming.Preload)) {
		if size := level.CellBytes(&level.Cells[i]); size > bytes {
			heaviest, bytes = i, size
		}
	}
	if float64(bytes)/world.Disk.Bandwidth <= world.Disk.Latency {
		return nil
	}
	for _, part := range world.Geometry.Cells[heaviest] {
		if part.Mesh != nil {
			heavy = append(heavy, HeavyActor{Actor: level.Actors[part.Actor].Name, Bytes: part.Mesh.Bytes() + imageBytes(part.Mesh)})
		}
	}
	slices.SortStableFunc(heavy, func(a, b HeavyActor) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return heavy[:min(len(heavy), mostHeavyActors)]
}

func imageBytes(mesh *geom.Mesh) (bytes int64) {
	counted := map[*geom.Image]bool{}
	for _, surface := range mesh.Surfaces {
		if surface.Material == nil {
			continue
		}
		for _, texture := range surface.Material.Textures {
			if image := texture.Image; image != nil && !counted[image] {
				counted[image] = true
				bytes += int64(len(image.Data))
			}
		}
	}
	return bytes
}
