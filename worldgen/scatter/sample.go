package scatter

import (
	"context"
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

const (
	// samples is about how many steps are evaluated twice, to size a large file in advance.
	samples = 96
	// leastScale keeps that to a small share of the work.
	leastScale = 32
)

// prepare returns the format, which has seen a sample of the export if that pays.
// The sample depends only on the world and the spec, as the bytes do.
func (e *Export) prepare(ctx context.Context, workers int) (export.Format, error) {
	preparer, wantsSample := e.format.(export.Preparer)
	scale := e.plan.steps / samples
	if !wantsSample || scale < leastScale || slices.ContainsFunc(e.world.Field.Layers, looksAtNeighbors) {
		return e.format, nil
	}
	return preparer.Prepare(func(yield func(*export.Part) error) error {
		return produce(ctx, &e.plan, e.plan.sample(scale), workers, e.newWorker, func(f *frame) error {
			return yield(&f.Part)
		})
	}, scale)
}

// looksAtNeighbors reports whether a lone chunk of a layer costs as much as many.
func looksAtNeighbors(l hexa.Layer) bool { return l.Spacing > 0 || len(l.Avoid) > 0 || l.Near != nil }

// sample yields one step from each run of some length. It draws which, so as not to follow one row of chunks.
func (p *plan) sample(run int64) iter.Seq[step] {
	return func(yield func(step) bool) {
		var i uint64
		for s := range p.share(0, 1) {
			chosen := draw.Mix(i/uint64(run)) % uint64(run)
			if i%uint64(run) == chosen && !yield(s) {
				return
			}
			i++
		}
	}
}
