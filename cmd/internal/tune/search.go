package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/worldgen"
)

// finalists is how many grids get real proxies, after all have been ranked on guessed ones.
const finalists = 2

// search looks for settings for which the proof holds. It plays nothing.
type search struct {
	input   *worldgen.World // With no layers, which take no part in streaming.
	options Options
	disk    proof.Disk
	tried   int // Candidates.
}

// answer is a candidate for which the proof holds.
type answer struct {
	candidate
	peak  int64           // Estimated.
	world *worldgen.World // In its grid.
}

func byPeak(a, b answer) int { return cmp.Compare(a.peak, b.peak) }

// run returns the best answers, cheapest first. If ctx ends it returns those that it has, with the error.
func (s *search) run(ctx context.Context) ([]answer, error) {
	best := s.answersIn(s.input)
	if s.input.Level.Grid.Height < MinCellSize {
		best = nil
	}
	grids, err := s.rankGrids(ctx)
	for _, grid := range grids[:min(len(grids), finalists)] {
		if err != nil || grid == s.input.Level.Grid {
			continue
		}
		var world *worldgen.World
		world, err = s.cut(ctx, grid, false)
		if err == nil {
			best = append(best, s.answersIn(world)...)
		}
	}
	slices.SortStableFunc(best, byPeak)
	return best, err
}

// rankGrids tries each height at the input's width, and then each width at the best of those heights.
func (s *search) rankGrids(ctx context.Context) (grids []components.Grid, err error) {
	var ranked []answer
	share := proxyShare(s.input.Level)
	try := func(grid components.Grid) {
		world, failed := s.cut(ctx, grid, true)
		if failed != nil {
			err = ctx.Err() // Any other error says that the level cannot be cut so finely.
			return
		}
		world.Level = guessProxies(world.Level, share)
		if answers := s.answersBy(proof.EstimateLevel(world), world); len(answers) > 0 {
			ranked = append(ranked, answer{candidate: answers[0].candidate, peak: answers[0].peak})
		}
		slices.SortStableFunc(ranked, byPeak)
	}
	all := heights(s.input)
	for i, height := range all {
		try(components.Grid{Height: height, Width: s.input.Level.Grid.Width})
		s.report(0.3 * float64(i+1) / float64(len(all)))
	}
	height := all[len(all)-1]
	if len(ranked) > 0 {
		height = ranked[0].grid.Height
	}
	for _, width := range widths(s.input) {
		try(components.Grid{Height: height, Width: width})
	}
	for _, a := range ranked {
		grids = append(grids, a.grid)
	}
	return grids, err
}

func (s *search) cut(ctx context.Context, grid components.Grid, skipProxies bool) (*worldgen.World, error) {
	config := candidate{grid, s.input.Streaming}.config(s.input.Config)
	config.Streaming = leanest(s.input, grid)
	return s.input.Regenerate(ctx, config, worldgen.Options{Workers: s.options.Workers, SkipProxies: skipProxies})
}

// answersIn returns the cheapest settings in a world's grid, and then those with no prediction, which never thrash.
func (s *search) answersIn(world *worldgen.World) []answer {
	return s.answersBy(proof.NewLevel(world), world)
}

func (s *search) answersBy(level *proof.Level, world *worldgen.World) (answers []answer) {
	grid := world.Level.Grid
	prove := func(settings components.Streaming) (answer, bool) {
		s.tried++
		settings, ok := level.Widen(settings, s.disk, MinMargin)
		if !ok {
			return answer{}, false
		}
		peak := estimatePeak(world.Level, &level.Envelope, &settings)
		return answer{candidate{grid, settings}, peak, world}, true
	}
	lean := leanest(s.input, grid)
	plain, ok := prove(lean)
	if !ok {
		return nil
	}
	// Prediction lets the bands below be narrower at rest, as far as the edge that was needed without it.
	best := plain
	lean.Unload = plain.streaming.Unload
	for _, seconds := range predictions(s.input, grid) {
		lean.PredictionSeconds = seconds
		if predicted, ok := prove(lean); ok && predicted.peak < best.peak {
			best = predicted
		}
	}
	answers = slices.Compact([]answer{best, plain})
	for i := range answers {
		answers[i].streaming = s.calmed(level, answers[i].streaming)
	}
	return answers
}

// calmed updates less often, and asks for less at once, for as long as the proof holds: that means fewer hitches.
func (s *search) calmed(level *proof.Level, settings components.Streaming) components.Streaming {
	// Unloads that lag behind the loads would cost memory.
	if settings.MaxUnloadsPerUpdate > 0 {
		settings.MaxUnloadsPerUpdate = max(settings.MaxUnloadsPerUpdate, settings.MaxLoadsPerUpdate)
	}
	for _, calm := range []func(*components.Streaming){
		func(t *components.Streaming) { t.UpdateInterval = s.input.Streaming.UpdateInterval },
		func(t *components.Streaming) { t.MaxLoadsPerUpdate = min(t.MaxLoadsPerUpdate, usualRequests/2) },
	} {
		calmer := settings
		calm(&calmer)
		if level.Prove(&calmer, s.disk).Margin() >= MinMargin {
			settings = calmer
		}
	}
	return settings
}

func (s *search) report(share float64) {
	if s.options.Progress != nil {
		s.options.Progress(share, s.tried)
	}
}
