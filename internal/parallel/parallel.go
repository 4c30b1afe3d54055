// Package parallel spreads independent jobs over goroutines without letting
// their number change the result.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers resolves a worker count, where 0 or less means one for each core.
func Workers(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// For runs job(worker, i) for each i in [0, n), with worker in [0, Workers(workers)).
// It starts no job after one fails or ctx ends, and returns the error of the
// lowest i. A job's panic is raised again on the caller's goroutine.
func For(ctx context.Context, workers, n int, job func(worker, i int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
		panicked error
		group    sync.WaitGroup
	)
	for worker := range min(Workers(workers), n) {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					next.Store(int64(n))
					mu.Lock()
					defer mu.Unlock()
					panicked = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			for ctx.Err() == nil {
				i := int(next.Add(1) - 1)
				if i >= n {
					return
				}
				if err := job(worker, i); err != nil {
					next.Store(int64(n))
					mu.Lock()
					if i < failedAt {
						failedAt, failure = i, err
					}
					mu.Unlock()
				}
			}
		})
	}
	group.Wait()
	if panicked != nil {
		panic(panicked)
	}
	if failure != nil {
		return failure
	}
	return ctx.Err()
}
