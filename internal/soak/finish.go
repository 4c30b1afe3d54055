package soak

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/parallel"
	"github.com/staffa-sim/staffa/internal/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

// FinishOptions say how a soak ends.
type FinishOptions struct {
	// Dir is the folder for replays.
	Dir string
	// Sets are the overrides with which the world was opened, which replays must repeat.
	Sets     []string
	Baseline *Baseline // May be nil.
	Workers  int
}

// quickTicks is the longest trial that is still played again after an interrupt.
const quickTicks = 72_000

// Finish turns all that a soak saw into findings, and writes a replay of each.
// If ctx has ended the soak counts as interrupted, and Finish skips what is slow.
func (s *Soak) Finish(ctx context.Context, seen Partial, o FinishOptions) (*Result, error) {
	result := newResult(s.world, &s.spec, &seen)
	if s.recorded != nil {
		result.Assumptions = []string{"The pawns moved, and loads ended, as the game recorded."}
	}
	result.Interrupted, result.Game = ctx.Err() != nil, s.game.runs(s.world)
	atlas, _ := s.Atlas(ctx, o.Workers) // There is none after an early interrupt, or for a recording in a level too large.
	if atlas != nil {
		result.Coverage.measure(atlas, seen.Visited)
		if seen.Coverage.SweepFalls > 0 {
			result.Ledges, result.LedgeSpacing = atlas.Ledges, atlas.Spacing*float64(atlas.AllLedges)/float64(max(atlas.Ledges, 1))
		}
	}
	if s.recorded == nil {
		result.Coverage.LeftOut = leftOut(s.world, &s.spec, atlas)
	}
	places := seen.Places
	// A shard of a few falls, like a soak cut short, need not have streamed.
	if s.recorded == nil && !s.spec.Chaos && !result.Interrupted && (s.spec.Shards <= 1 || seen.Coverage.Seeds > 0) {
		places = seen.withNothingStreamed(s.world)
	}
	var fresh []Place
	for _, place := range places {
		if o.Baseline.accepts(s.world.Level.Grid, &place) {
			result.Accepted = append(result.Accepted, sight(s.world, &place))
		} else {
			fresh = append(fresh, place)
		}
	}
	cases := group(s.world, atlas, fresh)
	err := parallel.For(context.WithoutCancel(ctx), o.Workers, len(cases), func(_, i int) error { return s.examine(ctx, &cases[i], &o) })
	for i := range cases {
		result.Findings = append(result.Findings, cases[i].Finding)
	}
	result.Timelines = s.timelines(ctx, cases)
	result.judge()
	return result, err
}

// withNothingStreamed returns the places, and the one finding that only a whole soak can show.
func (p *Partial) withNothingStreamed(world *worldgen.World) []Place {
	broken := slices.ContainsFunc(p.Places, func(place Place) bool { return place.Kind == BrokenInvariant })
	if p.Streamed > 0 || len(world.Level.Actors) == 0 || broken {
		return p.Places
	}
	start, cause := world.Start, CauseWideBands
	if len(world.Level.Cells) == 0 {
		cause = CauseAllPersistent
	}
	return append(slices.Clone(p.Places), Place{
		Kind: NothingStreamed, Cause: cause, Cell: world.Level.Grid.CellAt(start), Position: start, From: start, Count: 1,
	})
}

// Causes has the kind of each finding that a whole soak which saw this would report.
func (s *Soak) Causes(seen Partial) (kinds []Kind) {
	for _, place := range slices.CompactFunc(slices.Clone(seen.withNothingStreamed(s.world)), sameCause) {
		kinds = append(kinds, place.Kind)
	}
	return kinds
}

func sameCause(a, b Place) bool { return a.Kind == b.Kind && a.Cause == b.Cause }

// inquiry is a finding, and what it was made from.
type inquiry struct {
	Finding
	worst  Place
	replay *outcome // Nil if there is none.
}

// group makes a finding of each run of places with one cause, and puts the worst first. The atlas may be nil.
func group(world *worldgen.World, atlas *bot.Atlas, places []Place) []inquiry {
	var cases []inquiry
	for len(places) > 0 {
		n := 1
		for n < len(places) && sameCause(places[0], places[n]) {
			n++
		}
		cases, places = append(cases, inquire(world, atlas, slices.Clone(places[:n]))), places[n:]
	}
	slices.SortStableFunc(cases, func(a, b inquiry) int {
		return cmp.Or(cmp.Compare(slices.Index(Kinds(), a.Kind), slices.Index(Kinds(), b.Kind)), cmp.Compare(b.Seconds, a.Seconds))
	})
	return cases
}

// inquire leads with the worst place that a pawn can get to, if there is one.
func inquire(world *worldgen.World, atlas *bot.Atlas, places []Place) inquiry {
	slices.SortStableFunc(places, func(a, b Place) int { return a.compareHarm(&b) })
	var f Finding
	var count int64
	for i := range places {
		sighting := sight(world, &places[i])
		if located := sighting.Kind != BrokenInvariant && sighting.Kind != NothingStreamed; located && atlas != nil {
			if sighting.Reachable = No; atlas.Reach.Holds(places[i].From) || atlas.Area() == 0 {
				sighting.Reachable = Yes
			}
		}
		f.Places, count = append(f.Places, sighting), count+sighting.Count
	}
	lead := max(slices.IndexFunc(f.Places, func(s Sighting) bool { return s.Reachable == Yes }), 0)
	f.Sighting, f.Trace = f.Places[lead], places[lead].Trace
	f.Count = count
	return inquiry{Finding: f, worst: places[lead]}
}

// examine gives a finding its replay and its cure.
func (s *Soak) examine(ctx context.Context, c *inquiry, o *FinishOptions) error {
	replay, err := s.reproduce(ctx, &c.worst)
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	c.replay, c.Cure = replay, s.findCure(ctx, &c.worst, replay)
	if replay == nil {
		return nil
	}
	shown := c.worst
	if place, ok := replay.same(&c.worst); ok {
		shown = *place
	}
	shown.Trial.Source = fromReplay
	if c.Script, err = replay.played.lines(); err != nil {
		return err
	}
	if c.Replay, err = filepath.Abs(filepath.Join(o.Dir, fmt.Sprintf("%s-%s%s", c.Kind, c.Cause, replaySuffix))); err != nil {
		return err
	}
	c.ReplayTick = shown.Tick
	return writeReplay(c.Replay, s.world, header{Sets: o.Sets, Seed: replay.played.seed, Chaos: s.spec.Chaos, Game: s.game.runs(s.world), Finding: sight(s.world, &shown)}, c.Script)
}

func (s *Soak) reproduce(ctx context.Context, p *Place) (*outcome, error) {
	r := rig{world: s.world, game: s.game, chaos: s.spec.Chaos}
	if p.Kind == NothingStreamed {
		o, err := tour(s.world).play(ctx, r)
		if err != nil || o.Streamed > 0 {
			return nil, ctx.Err()
		}
		return &o, nil
	}
	recording, until := ctx, min(p.Until, p.Tick+ticksIn(s.world, overtime))
	if p.Kind == BrokenInvariant {
		until++ // A command may panic before its tick has begun.
	}
	if until <= quickTicks {
		recording = context.WithoutCancel(ctx)
	}
	whole, err := s.record(recording, p.Trial, until)
	if err != nil {
		return nil, err
	}
	if o, ok := shrink(ctx, r, p, whole); ok {
		return &o, nil
	}
	// It came and went, as a race would. The whole trial is then the best that can be given.
	return &outcome{played: whole}, nil
}

// tour visits opposite corners of a level, which is as far as streaming can be pushed.
func tour(world *worldgen.World) script {
	t := script{seed: world.Seed}
	corners := []geom.Vec3{world.Start}
	if bounds := world.Level.Bounds; !bounds.Empty() {
		corners = []geom.Vec3{bounds.Min, bounds.Max, bounds.Min}
	}
	for _, corner := range corners {
		t.cues = append(t.cues, cue{command: components.Teleport{To: corner}, settle: true})
	}
	return t
}
