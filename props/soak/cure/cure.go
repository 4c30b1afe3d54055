// Package cure finds the settings that end a finding, by the proof or by playing its replay with them.
package cure

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

// Finder tries other settings on a world and its game.
type Finder struct {
	World *worldgen.World
	Game  trial.Game
}

// Find returns nil if nothing helps. Proving is the answer of [Finder.Proving].
// The replay may be nil.
func (f *Finder) Find(ctx context.Context, p *finding.Place, replay *trial.Outcome, proving finding.Cure) *finding.Cure {
	var cure *finding.Cure
	switch {
	case p.Kind == finding.BrokenInvariant:
		return nil
	case p.Kind.NeedsProof():
		cure = f.cureByProof(ctx, p, replay, proving)
	case p.Kind == finding.LongHold && p.Detail != "" && proving.Proved && f.ends(ctx, proving.Set, p.Kind, replay):
		cure = &proving
		cure.Confirmed = true
	default:
		cure = f.cureByReplay(ctx, p, replay)
	}
	cure.Lighten = f.heaviestActors(p)
	if len(cure.Set) == 0 && len(cure.Lighten) == 0 {
		return nil
	}
	return cure
}

// cureByProof falls back on the guard, which also covers what the proof does not, such as a failed load or a moved actor.
func (f *Finder) cureByProof(
	ctx context.Context, p *finding.Place, replay *trial.Outcome, proving finding.Cure,
) *finding.Cure {
	if proving.Proved && (replay == nil || f.ends(ctx, proving.Set, p.Kind, replay)) {
		proving.Confirmed = replay != nil
		return &proving
	}
	if f.World.Streaming.HoldForFloor {
		return &finding.Cure{}
	}
	sets := []string{finding.GuardOn}
	if p.Kind == finding.TooFast {
		sets = append(topSpeeds([]finding.Place{*p}), finding.GuardOn)
	}
	return &finding.Cure{Set: sets, Confirmed: f.ends(ctx, sets, p.Kind, replay)}
}

// cureByReplay plays the replay with each remedy, the mildest first. With no replay to try them on, it names the first.
func (f *Finder) cureByReplay(ctx context.Context, p *finding.Place, replay *trial.Outcome) *finding.Cure {
	remedies := remediesFor(f.World, p)
	for _, sets := range remedies {
		if replay == nil || ctx.Err() != nil {
			return &finding.Cure{Set: remedies[0]}
		}
		if f.ends(ctx, sets, p.Kind, replay) {
			return &finding.Cure{Set: sets, Confirmed: true}
		}
	}
	return &finding.Cure{}
}

// ends reports whether a replay has no finding of a kind under other settings.
func (f *Finder) ends(ctx context.Context, sets []string, kind finding.Kind, replay *trial.Outcome) bool {
	if replay == nil {
		return false
	}
	world, err := withSets(ctx, f.World, sets)
	if err != nil {
		return false
	}
	o, err := replay.Played.Play(ctx, trial.Options{World: world, Game: f.Game})
	remains := func(p finding.Place) bool { return p.Kind == kind || p.Kind == finding.BrokenInvariant }
	return err == nil && !slices.ContainsFunc(o.WithNothingStreamed(world), remains)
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
		return world.Regenerate(ctx, config, worldgen.Options{SkipProxyParts: true})
	}
	changed := trial.WorldWith(world, func(w *components.World) { w.Streaming = config.Streaming })
	changed.Config = config
	return changed, nil
}

// Proving returns other settings with which the proof holds, and covers all the moves that were too fast.
// If there are none, the cure is not Proved.
func (f *Finder) Proving(ctx context.Context, places []finding.Place) finding.Cure {
	speeds := topSpeeds(places)
	choices := [][]string{nil}
	if slices.ContainsFunc(places, func(p finding.Place) bool { return p.Cause == finding.CauseLargeActor }) {
		choices = append(remediesFor(f.World, &finding.Place{Cause: finding.CauseLargeActor}), nil)
	}
	for _, partition := range choices {
		sets := slices.Concat(partition, speeds)
		world, err := withSets(ctx, f.World, sets)
		if err != nil {
			continue
		}
		level, disk := proof.NewLevel(world), proof.SlowestOf(world.World)
		if settings, ok := level.Strengthen(world.Streaming, disk); ok {
			sets = append(sets, changedSettings(&world.Streaming, &settings)...)
			return finding.Cure{Set: sets, Proved: len(sets) > 0, LoadsAll: level.Prove(&settings, disk).LoadsAll()}
		}
	}
	return finding.Cure{}
}

// topSpeeds returns the settings that widen the envelope to the moves that were too fast.
func topSpeeds(places []finding.Place) (sets []string) {
	fastest := map[proof.Way]float64{}
	for _, p := range places {
		if p.Kind != finding.TooFast {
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
func (f *Finder) heaviestActors(p *finding.Place) (heavy []finding.HeavyActor) {
	world := f.World
	level := f.World.Level
	waits := p.Cause == finding.CauseSlowLoad || p.Cause == finding.CauseFall || p.Cause == finding.CauseWalk
	if !waits || world.LoadTimes != nil || world.Geometry == nil {
		return nil
	}
	fetched := world.Fetched()
	heaviest := -1
	bytes := int64(0)
	for i := range trial.CellsInBand(level, p.Cell, world.Streaming.Full.Union(world.Streaming.Preload)) {
		if size := fetched.Alone(fetched.Cells[i]); size > bytes {
			heaviest = i
			bytes = size
		}
	}
	if float64(bytes)/world.Disk.Bandwidth <= world.Disk.Latency {
		return nil
	}
	for _, part := range world.Geometry.Cells[heaviest] {
		if part.Mesh != nil {
			heavy = append(heavy, finding.HeavyActor{
				Actor: level.Actors[part.Actor].Name, Bytes: part.Mesh.Bytes() + imageBytes(part.Mesh),
			})
		}
	}
	slices.SortStableFunc(heavy, func(a, b finding.HeavyActor) int { return cmp.Compare(b.Bytes, a.Bytes) })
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
