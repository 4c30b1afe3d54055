package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

// FinishOptions say how a soak ends.
type FinishOptions struct {
	// Dir is the folder for replays.
	Dir string
	// Sets are the overrides with which the world was opened, which replays must repeat.
	Sets     []string
	Baseline *Baseline // May be nil.
	// Warnings are of the soak's own inputs, such as a route. The world's are added.
	Warnings []components.Warning
	Workers  int
}

// quickTicks is the longest trial that is still played again after an interrupt.
const quickTicks = 72_000

// Finish turns all that a soak saw into findings, and writes a replay of each.
// If ctx has ended the soak counts as interrupted, and Finish skips what is slow.
func (s *Soak) Finish(ctx context.Context, seen Partial, o FinishOptions) (*Result, error) {
	result := newResult(s.world, &s.spec, &seen)
	result.Warnings = append(result.Warnings, o.Warnings...)
	if s.recorded != nil {
		result.Assumptions = []string{"The pawns moved, and loads ended, as the game recorded."}
	}
	result.Interrupted, result.Game = ctx.Err() != nil, s.game.runs(s.world)
	atlas, _ := s.Atlas(ctx, o.Workers) // There is none after an early interrupt, or for a recording in a level too large.
	if atlas != nil {
		result.Coverage.measure(atlas, seen.Visited)
	}
	if s.recorded == nil {
		result.Coverage.LeftOut = leftOut(s.world, &s.spec, atlas)
	}
	if s.isProved() {
		result.Proof = s.Proved()
	}
	places := s.places(ctx, &seen, atlas)
	var proving []string
	if slices.ContainsFunc(places, func(p Place) bool { return p.Kind.NeedsProof() || p.Kind == LongHold }) {
		proving = s.provingSets(ctx, places)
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
	err := parallel.For(context.WithoutCancel(ctx), o.Workers, len(cases), func(_, i int) error {
		return s.examine(ctx, &cases[i], proving, &o)
	})
	for i := range cases {
		result.Findings = append(result.Findings, cases[i].Finding)
	}
	result.Timelines = s.timelines(ctx, cases)
	result.judge()
	return result, err
}

// isProved reports whether the proof is part of the verdict. Chaos and a recording have settings and disks of their own.
func (s *Soak) isProved() bool { return s.recorded == nil && !s.spec.Chaos }

// places adds, to those that were seen, what the proof says and what only a whole soak can show. The atlas may be nil.
func (s *Soak) places(ctx context.Context, seen *Partial, atlas *bot.Atlas) []Place {
	if !s.isProved() {
		return seen.Places
	}
	places := slices.Concat(seen.Places, s.contradictions(seen), s.unproved(seen.Places))
	if ctx.Err() == nil {
		places = append(places, s.untested(ctx, seen, atlas)...)
	}
	return places
}

// Kinds lists the kinds of finding that a whole soak which saw this would report, worst first.
func (s *Soak) Kinds(ctx context.Context, seen *Partial) []Kind {
	atlas, _ := s.Atlas(ctx, 0)
	places := s.places(ctx, seen, atlas)
	return slices.DeleteFunc(Kinds(), func(kind Kind) bool {
		return !slices.ContainsFunc(places, func(p Place) bool { return p.Kind == kind })
	})
}

func sameCause(a, b Place) bool { return a.Kind == b.Kind && a.Cause == b.Cause }

// inquiry is a finding, and what it was made from.
type inquiry struct {
	Finding
	worst  Place
	replay *outcome // Nil if there is none.
}

// group makes one finding of all the places with one cause, and puts the worst first. The atlas may be nil.
func group(world *worldgen.World, atlas *bot.Atlas, places []Place) []inquiry {
	slices.SortStableFunc(places, func(a, b Place) int { return a.compareKey(&b) })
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
		if sighting.Kind.HasPlace() && sighting.Kind != Unproved && atlas != nil {
			sighting.Reachable = No
			if atlas.Reach.Holds(places[i].From) || atlas.Area() == 0 {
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
func (s *Soak) examine(ctx context.Context, c *inquiry, proving []string, o *FinishOptions) error {
	replay, err := s.reproduce(ctx, &c.worst)
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	c.replay, c.Cure = replay, s.findCure(ctx, &c.worst, replay, proving)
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

// reproduce returns nil for a finding that no script would show.
func (s *Soak) reproduce(ctx context.Context, p *Place) (*outcome, error) {
	if p.Kind == Unproved || p.Kind == TooFast || p.Kind == NothingToTest || p.Cause == invariantProof {
		return nil, nil
	}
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
