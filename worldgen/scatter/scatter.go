// Package scatter exports a world's hex layers over an area, for an engine to load.
//
// It runs the pipeline that the kernel runs, a chunk at a time, so memory does
// not grow with the area. The same world and area give the same bytes for any
// number of workers, and whether one machine does it all ([Export.Write]) or
// many share it ([Export.WritePiece] and [Export.Join]).
//
// [Explain] says why each layer did or did not place a mesh at a point, and [Compare] what an edit did to an area.
package scatter

import (
	"context"
	"errors"
	"io"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
	"github.com/staffa-sim/staffa/worldgen/internal/export/preview"
	"github.com/staffa-sim/staffa/worldgen/internal/land/field"
)

// Spec says what to export. With the world, it decides every byte.
type Spec struct {
	Area    hexa.Rect `json:"area"` // Every tile whose centre is in it.
	Format  Format    `json:"format"`
	Preview bool      `json:"preview"` // Also draw the area from above.
}

// Options say how to work. They never change the result.
type Options struct {
	Workers int // Zero is one for each core.
	// Progress, if set, is told of each further number of tiles done, by one goroutine at a time.
	Progress func(tiles int64)
}

// Output is where an export goes.
type Output struct {
	Data    io.Writer // Needed if the Spec has a Format.
	Preview io.Writer // Needed if the Spec has Preview; it gets a PNG.
}

// Export is one area of one world, ready to write. It is safe for concurrent use.
type Export struct {
	spec     Spec
	world    *worldgen.World
	pipeline *pipeline.Pipeline
	plan     plan
	format   export.Format
	view     *preview.View // Nil without a preview.
}

// New checks a spec, and refuses at once an area past the limits.
func New(w *worldgen.World, spec Spec) (*Export, error) {
	pipe, err := newPipeline(w)
	if err != nil {
		return nil, err
	}
	e := &Export{spec: spec, world: w, pipeline: pipe}
	e.format, err = spec.Format.encoder(w)
	if err != nil {
		return nil, err
	}
	e.plan, err = newPlan(w.Field, spec)
	if err != nil {
		return nil, err
	}
	if spec.Preview {
		e.view = preview.NewView(w.Field, spec.Area)
	}
	return e, nil
}

func newPipeline(w *worldgen.World) (*pipeline.Pipeline, error) {
	if w.Field == nil || len(w.Field.Layers) == 0 {
		return nil, errors.New("the world has no layers; add meshes and layers to its world file")
	}
	return pipeline.New(w.Field)
}

// Warnings names the layers whose masks miss the area.
func (e *Export) Warnings() []components.Warning {
	return field.MissedMasks(e.world.Field, e.spec.Area, "the area")
}

// Tiles estimates how many tiles the area has, counting each layer's apart.
func (e *Export) Tiles() int64 { return e.plan.tiles }

// Write does the whole export. After an error, what was written is incomplete.
func (e *Export) Write(ctx context.Context, out Output, o Options) (*Report, error) {
	return e.assemble(ctx, out, o, func(take func(*frame) error) error {
		return produce(ctx, &e.plan, e.plan.share(0, 1), o.Workers, e.newWorker, take)
	})
}

// assemble makes the outputs from frames, wherever those come from.
func (e *Export) assemble(ctx context.Context, out Output, o Options, frames func(take func(*frame) error) error) (*Report, error) {
	if e.spec.Format != "" && out.Data == nil || e.spec.Preview && out.Preview == nil {
		return nil, errors.New("scatter: the Output lacks a writer for something that the Spec asks for")
	}
	totals := newTallies(e.world.Field)
	var canvas *preview.Canvas
	if e.view != nil {
		canvas = e.view.NewCanvas()
	}
	format, err := e.prepare(ctx, o.Workers)
	if err != nil {
		return nil, err
	}
	err = format.Assemble(interruptible(ctx, out.Data), func(write func(*export.Part) error) error {
		return frames(func(f *frame) error {
			if err := totals.add(f.counts, o.Progress); err != nil {
				return err
			}
			if canvas != nil {
				if err := canvas.Paint(f.marks); err != nil {
					return err
				}
			}
			return write(&f.Part)
		})
	})
	if err == nil && canvas != nil {
		err = canvas.Encode(ctx, out.Preview, totals.drawn(), o.Workers)
	}
	if err != nil {
		return nil, err
	}
	return totals.report(e.world.Field), nil
}
