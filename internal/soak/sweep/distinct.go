package sweep

import (
	"context"
	"errors"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/parallel"
)

const (
	// MaxSeconds ends a fall that slides on and on.
	MaxSeconds = 120
	// heightStep is how near, in metres, two start heights must be to count as one.
	heightStep = 0.25
)

// course is all that streaming knows of a fall.
type course struct {
	height                int32
	start, floor, landing components.CellID
	ticks                 int
	lands                 bool
}

func distinct(ctx context.Context, world *components.World, falls []Fall, workers int) ([]Fall, error) {
	courses := make([]course, len(falls))
	parts := parallel.Workers(workers)
	err := parallel.For(ctx, parts, parts, func(_, part int) error {
		k, err := staffa.New(motionOnly(world), staffa.Options{Workers: 1})
		if err != nil {
			return err
		}
		defer k.Close()
		for i := part; i < len(falls) && err == nil; i += parts {
			courses[i], err = trace(k, &falls[i])
			err = errors.Join(err, ctx.Err())
		}
		return err
	})
	var kept []Fall
	seen := map[course]bool{}
	for i, c := range courses {
		if !seen[c] {
			seen[c], kept = true, append(kept, falls[i])
		}
	}
	return kept, err
}

// motionOnly is a world in which pawns fall as ever, but nothing loads.
func motionOnly(world *components.World) *components.World {
	bare := *world
	bare.Mode = components.Packages
	bare.Streaming = components.Streaming{UpdateInterval: 60}
	bare.Disk = components.Disk{Latency: 3600, Bandwidth: 1}
	return &bare
}

func trace(k *staffa.Kernel, fall *Fall) (course, error) {
	grid := k.World().Level.Grid
	c := course{height: geom.FloorToInt(fall.Off.Z / heightStep), start: grid.CellAt(fall.Stand)}
	if err := errors.Join(k.Do(components.MovePawn{To: fall.Off}), k.Do(components.Drop{Velocity: fall.Velocity})); err != nil {
		return c, err
	}
	for ticks := range MaxSeconds * k.World().TickRate {
		k.Step()
		events := k.Events()
		for i := range events {
			switch event := &events[i]; event.Kind {
			case components.PawnLanded:
				c.floor, c.landing, c.ticks, c.lands = event.Cell, grid.CellAt(event.Position), ticks, true
				return c, nil
			case components.PawnFellOut:
				return course{start: c.start}, nil // It meets no floor, so one from each cell is enough.
			}
		}
	}
	return c, nil
}
