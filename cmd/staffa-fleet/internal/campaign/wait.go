package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// Watch says how to wait for a campaign.
type Watch struct {
	Every    time.Duration // Between looks. The end is seen at once in any case.
	Patience time.Duration // How long the server, or every worker, may be away. Zero is for ever.
	Progress func(done int)
	Notice   func(message string) // Told of each trouble once.
}

const (
	// lookTimeout keeps a server that has gone from holding up the message that says so.
	lookTimeout = 20 * time.Second
	// restPerLook spares the server when a look asks about many batches.
	restPerLook = 10
)

// Wait returns a campaign's merged result. If it gives up, or ctx ends, the campaign goes on.
func (f *Fleet) Wait(ctx context.Context, run Run, watch Watch) (store.Ref, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended := make(chan struct{}, 1)
	go f.signalEnd(ctx, run, ended)
	w := watcher{Watch: watch, fleet: f, run: run, served: time.Now(), told: map[string]bool{}}
	// The first look comes soon, but leaves time for a worker that was started together with the campaign.
	pause := min(watch.Every, time.Second)
	for {
		select {
		case <-ctx.Done():
			return store.Ref{}, ctx.Err()
		case <-ended:
		case <-time.After(pause):
		}
		start := time.Now()
		state, err := w.look(ctx)
		pause = max(watch.Every, min(restPerLook*time.Since(start), lookTimeout))
		switch {
		case err != nil:
			return store.Ref{}, err
		case state != Running:
			return f.result(ctx, run, state)
		}
	}
}

// signalEnd also signals when its long poll breaks, which costs one look.
func (f *Fleet) signalEnd(ctx context.Context, run Run, ended chan<- struct{}) {
	for ctx.Err() == nil {
		_ = f.Client.GetWorkflow(ctx, run.ID, run.RunID).Get(ctx, nil) // The look finds out what happened.
		select {
		case ended <- struct{}{}:
		default:
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func (f *Fleet) result(ctx context.Context, run Run, state State) (result store.Ref, err error) {
	if state == Cancelled {
		return result, cancelledError(run.ID)
	}
	if err := f.Client.GetWorkflow(ctx, run.ID, run.RunID).Get(ctx, &result); err != nil {
		return result, fmt.Errorf("campaign %s failed: %w", run.ID, fromFailure(err))
	}
	return result, nil
}

type watcher struct {
	Watch
	fleet  *Fleet
	run    Run
	served time.Time // When the server and a worker were last there.
	told   map[string]bool
}

func (w *watcher) look(parent context.Context) (State, error) {
	ctx, cancel := context.WithTimeout(parent, lookTimeout)
	defer cancel()
	status, err := w.fleet.Status(ctx, w.run)
	if errors.Is(err, ErrUnknown) {
		return "", fmt.Errorf("the server has lost campaign %s; "+
			"a dev server keeps campaigns over a restart only with --db-filename", w.run.ID)
	}
	if err == nil && status.State != Running {
		return status.State, nil
	}
	trouble := ""
	if err == nil {
		w.report(status)
		trouble, err = w.whyIdle(ctx, status)
	}
	switch {
	case parent.Err() != nil:
		return "", parent.Err()
	case err != nil:
		trouble = "Temporal does not answer"
	case trouble == "":
		w.served = time.Now()
		return Running, nil
	}
	w.tell(trouble)
	if w.Patience > 0 && time.Since(w.served) > w.Patience {
		return "", errors.Join(
			fmt.Errorf("gave up waiting after %s: %s\nCampaign %s still stands; run the same command to attach again",
				w.Patience, trouble, w.run.ID),
			err,
		)
	}
	return Running, nil
}

func (w *watcher) report(status Status) {
	w.Progress(status.Done)
	for _, task := range status.Tasks {
		if task.LastError != "" && !w.told[task.LastError] {
			w.told[task.LastError] = true
			w.Notice(fmt.Sprintf("trying %s again: %s", task.Name, task.LastError))
		}
	}
}

func (w *watcher) tell(message string) {
	if !w.told[message] {
		w.told[message] = true
		w.Notice(message)
	}
}

// whyIdle returns "" unless nobody is there to do the work.
func (w *watcher) whyIdle(ctx context.Context, status Status) (string, error) {
	if slices.ContainsFunc(status.Tasks, func(t Task) bool { return t.Running }) {
		return "", nil
	}
	workers, err := w.fleet.Workers(ctx)
	var others []string
	for _, worker := range workers {
		if worker.Version == w.fleet.Version {
			return "", nil
		}
		others = append(others, worker.Version)
	}
	if len(others) == 0 {
		return fmt.Sprintf("no worker is on the queue %q; start one with: staffa-fleet worker", w.fleet.Queue), err
	}
	slices.Sort(others)
	return fmt.Sprintf("the workers on the queue %q refuse the campaign: they are Staffa %s, and this is %s; "+
		"start a worker of this version",
		w.fleet.Queue, strings.Join(slices.Compact(others), " and "), w.fleet.Version), nil
}
