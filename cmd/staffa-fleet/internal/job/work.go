package job

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/ship"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// keepFor is how long a world stays in memory after its last piece.
const keepFor = time.Minute

// Work is a worker's [campaign.Work]. It opens each job's world once, for all its threads.
type Work struct {
	Store   *store.Store
	Scratch string // Where a world's files lie while it opens; "" is the system's folder.
	Threads int    // To open a world with.

	mutex sync.Mutex
	jobs  map[store.Ref]*openJob
}

type openJob struct {
	holds int // Guarded by the Work's mutex.

	opening sync.Mutex
	run     pieceRunner
}

// Piece implements [campaign.Work]. One that an earlier run of the campaign finished is not done again.
func (w *Work) Piece(ctx context.Context, ref store.Ref, piece int, done *atomic.Int64) (store.Ref, error) {
	job, k, err := w.read(ctx, ref)
	if err != nil {
		return store.Ref{}, judge(err)
	}
	return w.Store.Once(ctx, job.Ledger, job.PiecesPrefix()+strconv.Itoa(piece), func(s *store.Store) (store.Ref, error) {
		held := w.hold(ref)
		defer time.AfterFunc(keepFor, func() { w.release(ref) })
		run, err := held.pieceRunner(func() (pieceRunner, error) { return w.open(ctx, &job, k) })
		if err != nil {
			return store.Ref{}, judge(err)
		}
		return run(ctx, s, piece, done)
	})
}

// Merge implements [campaign.Work].
func (w *Work) Merge(ctx context.Context, ref store.Ref, parts []store.Ref) (merged store.Ref, err error) {
	job, k, err := w.read(ctx, ref)
	if err == nil {
		name := "merge-" + hash(fmt.Append(nil, parts))
		merged, err = w.Store.Once(ctx, job.Ledger, name, func(s *store.Store) (store.Ref, error) {
			return k.merge(ctx, s, parts)
		})
	}
	return merged, judge(err)
}

// judge marks what no other attempt can mend. The rest is trouble with a disk or the network.
func judge(err error) error {
	if errors.Is(err, store.ErrMissing) || errors.Is(err, store.ErrDamaged) || errors.Is(err, ship.ErrUnusable) {
		return campaign.Final(err)
	}
	return err
}

func (w *Work) hold(job store.Ref) *openJob {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.jobs == nil {
		w.jobs = map[store.Ref]*openJob{}
	}
	if w.jobs[job] == nil {
		w.jobs[job] = &openJob{}
	}
	w.jobs[job].holds++
	return w.jobs[job]
}

func (w *Work) release(job store.Ref) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.jobs[job].holds--
	if w.jobs[job].holds == 0 {
		delete(w.jobs, job)
	}
}

// pieceRunner remembers no failure: the next piece tries for itself.
func (j *openJob) pieceRunner(open func() (pieceRunner, error)) (run pieceRunner, err error) {
	j.opening.Lock()
	defer j.opening.Unlock()
	if j.run == nil {
		j.run, err = open()
	}
	return j.run, err
}

func (w *Work) read(ctx context.Context, ref store.Ref) (Job, kind, error) {
	job, err := store.GetJSON[Job](ctx, w.Store, ref)
	if err != nil {
		return job, nil, err
	}
	k, err := job.kind()
	return job, k, err
}

func (w *Work) open(ctx context.Context, job *Job, k kind) (pieceRunner, error) {
	shipped, err := store.GetJSON[ship.World](ctx, w.Store, job.World)
	if err != nil {
		return nil, err
	}
	options := k.worldOptions()
	options.Workers = w.Threads
	world, err := shipped.Open(ctx, w.Store, w.Scratch, options)
	if err != nil {
		return nil, err
	}
	run, err := k.prepare(world)
	if err != nil {
		return nil, campaign.Final(err)
	}
	return run, nil
}
