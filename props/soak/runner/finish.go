package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/props/soak/baseline"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/cure"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// FinishOptions say how a soak ends.
type FinishOptions struct {
	// Dir is the folder for replays.
	Dir string
	// Sets are the overrides with which the world was opened, which replays must repeat.
	Sets     []string
	Baseline *baseline.Baseline // May be nil.
	// Warnings are of the soak's own inputs, such as a route. The world's are added.
	Warnings []components.Warning
	Workers  int
}

// quickTicks is the longest trial that is still played again after an interrupt.
const quickTicks = 72_000

// Finish turns all that a soak saw into findings, and writes a replay of each.
// If ctx has ended the soak counts as interrupted, and Finish skips what is slow.
func (s *Soak) Finish(ctx context.Context, seen finding.Partial, o FinishOptions) (*finding.Result, error) {
	result := finding.NewResult(s.world, &seen, s.spec.Chaos, s.spec.pawns())
	if s.spec.Shards > 0 {
		result.Shard = fmt.Sprintf("%d/%d", s.spec.Shard, s.spec.Shards)
	}
	result.Warnings = append(result.Warnings, o.Warnings...)
	if s.recorded != nil {
		result.Assumptions = []string{"The pawns moved, and loads ended, as the game recorded."}
	}
	result.Interrupted = ctx.Err() != nil
	result.Game = s.game.Runs(s.world)
	result.CuresSought = true
	var nav *bot.NavMap
	isMeasured := s.recorded == nil || seen.Visited != nil
	if isMeasured || slices.ContainsFunc(seen.Places, func(p finding.Place) bool { return p.Kind.HasPlace() }) {
		// There is none after an early interrupt, or for a recording in a level too large.
		nav, _ = s.NavMap(ctx, o.Workers)
	}
	if nav != nil && isMeasured {
		result.Coverage.Measure(nav, seen.Visited)
	}
	if s.recorded == nil {
		result.Coverage.LeftOut = leftOut(s.world, &s.spec, nav)
	}
	if s.isProved() {
		result.Proof = s.Proved()
	}
	places := slices.Concat(s.places(ctx, &seen, nav), s.unreachedGoals(&seen))
	var proving finding.Cure
	curedByProof := func(p finding.Place) bool { return p.Kind.NeedsProof() || p.Kind == finding.LongHold }
	if slices.ContainsFunc(places, curedByProof) {
		proving = s.cures().Proving(ctx, places)
	}
	var fresh []finding.Place
	for _, place := range places {
		if o.Baseline.Accepts(s.world.Level.Grid, &place) {
			result.Accepted = append(result.Accepted, finding.NewSighting(s.world, &place))
		} else {
			fresh = append(fresh, place)
		}
	}
	groups := finding.GroupByCause(s.world, nav, fresh)
	replays := make([]*trial.Outcome, len(groups))
	var goalsErr error
	result.Goals, goalsErr = s.saveGoals(seen.Goals, &o)
	err := parallel.For(context.WithoutCancel(ctx), o.Workers, len(groups), func(_, i int) (err error) {
		if groups[i].Kind == finding.UnreachableGoal {
			showGoal(&groups[i], seen.Goals, result.Goals)
			return nil
		}
		replays[i], err = s.examine(ctx, &groups[i], proving, &o)
		return err
	})
	for i := range groups {
		result.Findings = append(result.Findings, groups[i].Finding)
	}
	result.Timelines = s.timelines(ctx, result.Findings, replays)
	result.Judge()
	return result, errors.Join(goalsErr, err)
}

// isProved reports whether the proof is part of the verdict. Chaos and a recording have settings and disks of their own.
func (s *Soak) isProved() bool { return s.recorded == nil && !s.spec.Chaos }

// places adds, to those that were seen, what the proof says and what only a whole soak can show. The NavMap may be nil.
func (s *Soak) places(ctx context.Context, seen *finding.Partial, nav *bot.NavMap) []finding.Place {
	if !s.isProved() {
		return seen.Places
	}
	places := slices.Concat(seen.Places, s.contradictions(seen), s.unproved(seen.Places))
	if ctx.Err() == nil {
		places = append(places, s.untested(ctx, seen, nav)...)
	}
	return places
}

// Kinds lists the kinds of finding that a whole soak which saw this would report, worst first.
func (s *Soak) Kinds(ctx context.Context, seen *finding.Partial) []finding.Kind {
	nav, _ := s.NavMap(ctx, 0)
	places := s.places(ctx, seen, nav)
	return slices.DeleteFunc(finding.Kinds(), func(kind finding.Kind) bool {
		return !slices.ContainsFunc(places, func(p finding.Place) bool { return p.Kind == kind })
	})
}

func (s *Soak) cures() *cure.Finder { return &cure.Finder{World: s.world, Game: s.game} }

// examine gives a finding its replay and its cure. It returns what the replay showed, or nil if there is none.
func (s *Soak) examine(ctx context.Context, g *finding.Group, proving finding.Cure, o *FinishOptions) (*trial.Outcome, error) {
	shrunk, err := s.reproduce(ctx, &g.Worst)
	if err != nil && !errors.Is(err, context.Canceled) {
		return nil, err
	}
	g.Cure = s.cures().Find(ctx, &g.Worst, shrunk, proving)
	if shrunk == nil {
		return nil, nil
	}
	return shrunk, s.saveReplay(g, shrunk, o)
}

func (s *Soak) saveReplay(g *finding.Group, shrunk *trial.Outcome, o *FinishOptions) (err error) {
	shown := g.Worst
	if place, ok := shrunk.Find(&g.Worst); ok {
		shown = *place
	}
	shown.Trial.Source = finding.FromReplay
	g.Script, err = shrunk.Played.Lines()
	if err != nil {
		return err
	}
	g.Replay, err = filepath.Abs(filepath.Join(o.Dir, fmt.Sprintf("%s-%s%s", g.Kind, g.Cause, replay.Suffix)))
	if err != nil {
		return err
	}
	g.ReplayTick = shown.Tick
	g.ReplaySeconds = shown.Seconds
	h := replay.Header{
		Sets:    o.Sets,
		Seed:    shrunk.Played.Seed,
		Chaos:   s.spec.Chaos,
		Game:    s.game.Runs(s.world),
		Finding: finding.NewSighting(s.world, &shown),
	}
	return replay.Write(g.Replay, s.world, h, g.Script)
}

// reproduce returns nil for a finding that no script would show.
func (s *Soak) reproduce(ctx context.Context, p *finding.Place) (*trial.Outcome, error) {
	if p.Kind == finding.Unproved || p.Kind == finding.TooFast || p.Kind == finding.NothingToTest ||
		p.Cause == finding.InvariantProof {
		return nil, nil
	}
	r := trial.Options{World: s.world, Game: s.game, Chaos: s.spec.Chaos}
	if p.Kind == finding.NothingStreamed {
		o, err := tour(s.world).Play(ctx, r)
		if err != nil || o.Streamed > 0 {
			return nil, ctx.Err()
		}
		return &o, nil
	}
	recordCtx := ctx
	until := min(p.Until, p.Tick+trial.TicksIn(s.world, trial.Overtime))
	if p.Kind == finding.BrokenInvariant {
		until++ // A command may panic before its tick has begun.
	}
	if until <= quickTicks {
		recordCtx = context.WithoutCancel(ctx)
	}
	whole, err := s.record(recordCtx, p.Trial, until)
	if err != nil {
		return nil, err
	}
	if o, ok := replay.Shrink(ctx, r, p, whole); ok {
		return &o, nil
	}
	// It came and went, as a race would. The whole trial is then the best that can be given.
	return &trial.Outcome{Played: whole}, nil
}
