package campaign

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// Work is what pieces and merges do. Either may run twice, and must give the
// same result. An error is tried again unless it is [Final].
type Work interface {
	// Piece adds to done as it goes, in units of its own.
	Piece(ctx context.Context, job store.Ref, piece int, done *atomic.Int64) (store.Ref, error)
	Merge(ctx context.Context, job store.Ref, parts []store.Ref) (store.Ref, error)
}

const (
	// MinHeartbeat is the least that a [Plan] may ask for.
	MinHeartbeat = time.Second
	// beatEvery is how often the SDK is told. It tells the server at four fifths of the timeout, and at least each minute.
	beatEvery = MinHeartbeat / 4
	// handBackTime lets a stopping worker say that its pieces are free, so that nobody waits for their heartbeats.
	handBackTime = 5 * time.Second
)

// Serve does a fleet's work, slots pieces at a time, until ctx ends.
func (f *Fleet) Serve(ctx context.Context, work Work, slots int, logger *slog.Logger) error {
	fatal := make(chan error, 3)
	options := worker.Options{
		WorkerStopTimeout:            handBackTime,
		DeadlockDetectionTimeout:     time.Minute, // Workflows share their cores with pieces.
		StickyScheduleToStartTimeout: 2 * time.Second,
		OnFatalError:                 func(err error) { fatal <- err },
	}
	a := activities{work, logger}
	steering := worker.New(f.Client, f.workQueue(), options)
	steering.RegisterWorkflowWithOptions(runCampaign, workflow.RegisterOptions{Name: campaignType})
	steering.RegisterWorkflowWithOptions(runBatch, workflow.RegisterOptions{Name: batchType})
	steering.RegisterActivityWithOptions(a.merge, activity.RegisterOptions{Name: mergeType})

	options.DisableWorkflowWorker = true
	options.MaxConcurrentActivityExecutionSize = slots
	pieces := worker.New(f.Client, piecesQueue(f.workQueue()), options)
	pieces.RegisterActivityWithOptions(a.piece, activity.RegisterOptions{Name: pieceType})

	options.MaxConcurrentActivityTaskPollers = 1
	options.WorkerStopTimeout = 0
	presence := worker.New(f.Client, f.Queue, options)

	var started []worker.Worker
	defer func() {
		var stopping sync.WaitGroup // All at once, or one would go on taking work only to hand it back.
		for _, w := range started {
			stopping.Go(w.Stop)
		}
		stopping.Wait()
	}()
	for _, w := range []worker.Worker{pieces, steering, presence} {
		if err := w.Start(); err != nil {
			return fmt.Errorf("cannot start the worker: %w", err)
		}
		started = append(started, w)
	}
	logger.Info("ready", "queue", f.Queue, "version", f.Version, "threads", slots)
	select {
	case err := <-fatal:
		return fmt.Errorf("the worker cannot go on: %w", err)
	case <-ctx.Done():
		return nil
	}
}

type activities struct {
	work   Work
	logger *slog.Logger
}

func (a activities) piece(ctx context.Context, job store.Ref, piece int) (store.Ref, error) {
	return a.attempt(ctx, func(ctx context.Context, done *atomic.Int64) (store.Ref, error) {
		return a.work.Piece(ctx, job, piece, done)
	})
}

func (a activities) merge(ctx context.Context, job store.Ref, parts []store.Ref) (store.Ref, error) {
	return a.attempt(ctx, func(ctx context.Context, _ *atomic.Int64) (store.Ref, error) {
		return a.work.Merge(ctx, job, parts)
	})
}

func (a activities) attempt(
	ctx context.Context, do func(ctx context.Context, done *atomic.Int64) (store.Ref, error),
) (result store.Ref, err error) {
	ctx = untilWorkerStops(ctx)
	info := activity.GetInfo(ctx)
	start := time.Now()
	logger := a.logger.With("task", info.ActivityID, "attempt", info.Attempt, "of", info.WorkflowExecution.ID)
	logger.Info("started")
	var done atomic.Int64
	defer heartbeat(ctx, &done)()
	defer func() {
		if cause := recover(); cause != nil {
			err = Final(cli.Internal(fmt.Errorf("internal error: %v\nThis is a bug; "+
				"please report it with the command and this trace:\n%s", cause, debug.Stack())))
		}
		if err == nil {
			logger.Info("finished", "seconds", time.Since(start).Round(time.Millisecond).Seconds())
			return
		}
		err = toFailure(ctx, err)
		logger.Warn("gave up", "error", err)
	}()
	return do(ctx, &done)
}

// untilWorkerStops ends an activity's context once its worker has stopped asking for work. A piece that was handed
// back any sooner could be given to a request that is about to be dropped, and be lost until its heartbeat is missed.
func untilWorkerStops(ctx context.Context) context.Context {
	stopped := activity.GetWorkerStopChannel(ctx)
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		select {
		case <-stopped:
		case <-ctx.Done():
		}
		cancel(errHandedBack)
	}()
	return ctx
}

// heartbeat beats by the clock, since fetching and opening a large world report no progress.
func heartbeat(ctx context.Context, done *atomic.Int64) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		ticker := time.NewTicker(beatEvery)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				activity.RecordHeartbeat(ctx, done.Load())
			case <-ctx.Done():
				return
			}
		}
	}()
	return stop
}
