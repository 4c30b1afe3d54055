package viewer

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/worldgen"
)

const watchInterval = 200 * time.Millisecond

func stamps(files []string) []atomicfile.Stamp {
	all := make([]atomicfile.Stamp, len(files))
	for i, file := range files {
		all[i] = atomicfile.StampOf(file)
	}
	return all
}

// watcher opens the world again whenever one of its files has been saved.
type watcher struct {
	files  []string
	opened []atomicfile.Stamp // As they were for the last attempt.
	open   func(context.Context) (*worldgen.World, error)

	// A world that failed to open, or lacks a file, may name files that are not among those known.
	// So it is also tried by the clock.
	trouble string
	retry   time.Time
}

func (w *watcher) run(ctx context.Context, began func(), done func(*worldgen.World, error)) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for last := w.opened; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := stamps(w.files)
		// A file that is still changing is being written.
		if slices.Equal(now, last) && !slices.Equal(now, w.opened) {
			w.opened = now
			began()
			done(w.attempt(ctx))
		} else if before := w.trouble; before != "" && time.Now().After(w.retry) {
			if world, err := w.attempt(ctx); w.trouble != before {
				done(world, err)
			}
		}
		last = now
	}
}

func (w *watcher) attempt(ctx context.Context) (*worldgen.World, error) {
	const restPerAttempt = 10
	start := time.Now()
	world, err := w.open(ctx)
	w.trouble = troubleOf(world, err)
	w.retry = time.Now().Add(max(restPerAttempt*time.Since(start), 2*watchInterval))
	if err == nil && !slices.Equal(world.Files, w.files) {
		w.files = world.Files
		w.opened = stamps(world.Files)
	}
	return world, err
}

func troubleOf(world *worldgen.World, err error) (trouble string) {
	if err != nil {
		return err.Error()
	}
	for _, warning := range world.Warnings {
		if strings.HasPrefix(warning.Kind, "missing-") {
			trouble += warning.Message
		}
	}
	return trouble
}

func (h *host) beginReload() {
	h.reloading = true
	h.revision++
}

func (h *host) reload(world *worldgen.World, err error) {
	h.reloading = false
	h.revision++
	if err == nil {
		err = h.session.Replace(world)
	}
	if err != nil {
		h.problem = err.Error()
		return
	}
	h.problem = ""
	h.notify("reloaded %s", h.view.Load().info.Name)
}

// refill lets a new world stream in, or a forest change, while the view is paused. No pawn goes on its way meanwhile.
func (h *host) refill(ctx context.Context) {
	const mostSeconds = 30
	k := h.session.Kernel()
	due := h.outdated
	h.outdated = false
	if !due || h.playing || h.playback != nil || k.Tick() == 0 {
		return
	}
	if h.botOn {
		h.halt(h.session.Pawn())
	}
	moves := func(p components.Pawn) bool { return !p.Held && p.Motion != components.Still }
	for range mostSeconds * h.session.World().TickRate {
		if h.session.Step(ctx, 1) != nil || k.Settled() || slices.ContainsFunc(k.Pawns(), moves) {
			return
		}
	}
}
