package scatter

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// workers zone and filter tasks in the order given, on goroutines that live only while there is work.
// They decide nothing: the systems say which tasks there are, and in which tick their results count.
type workers struct {
	pipeline   *pipeline.Pipeline // The caller's own, with which it helps instead of waiting.
	goroutines int                // The most.
	lookahead  int                // How many chunks of a group they may have before those are due.
	group      sync.WaitGroup

	mu       sync.Mutex
	taskDone sync.Cond
	waiting  []*task
	running  int
	clones   []*pipeline.Pipeline // Those that no goroutine is using.
}

func newWorkers(pipe *pipeline.Pipeline, count int) *workers {
	// The caller counts as a worker: it either helps or has a game to run.
	w := &workers{pipeline: pipe, goroutines: max(count-1, 1), lookahead: max(16, 2*count)}
	w.taskDone.L = &w.mu
	return w
}

func (w *workers) submit(t *task) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = append(w.waiting, t)
	if w.running < w.goroutines {
		w.running++
		w.group.Go(w.work)
	}
}

// withdraw takes a task back, and reports whether that was before any worker began it.
func (w *workers) withdraw(t *task) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := slices.Index(w.waiting, t)
	if i < 0 {
		return false
	}
	w.waiting = slices.Delete(w.waiting, i, i+1)
	return true
}

// waitFor does waiting tasks until t is done.
func (w *workers) waitFor(t *task) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for !t.done {
		if len(w.waiting) > 0 {
			w.runNext(w.pipeline)
		} else {
			w.taskDone.Wait()
		}
	}
}

// isDone raises the panic of a task that ended in one.
func (w *workers) isDone(t *task) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if t.panicked != nil {
		panic(t.panicked)
	}
	return t.done
}

func (w *workers) close() {
	w.mu.Lock()
	w.waiting = nil
	w.mu.Unlock()
	w.group.Wait()
}

func (w *workers) work() {
	pipe := w.takeClone()
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.waiting) > 0 {
		w.runNext(pipe)
	}
	w.running--
	w.clones = append(w.clones, pipe)
}

func (w *workers) takeClone() *pipeline.Pipeline {
	w.mu.Lock()
	last := len(w.clones) - 1
	if last < 0 {
		w.mu.Unlock()
		return w.pipeline.Clone()
	}
	pipe := w.clones[last]
	w.clones = w.clones[:last]
	w.mu.Unlock()
	return pipe
}

// runNext is called, and returns, with the lock held.
func (w *workers) runNext(pipe *pipeline.Pipeline) {
	t := w.waiting[0]
	w.waiting = slices.Delete(w.waiting, 0, 1)
	w.mu.Unlock()
	panicked := evaluate(pipe, t)
	w.mu.Lock()
	t.done, t.panicked = true, panicked
	w.taskDone.Signal()
}

func evaluate(pipe *pipeline.Pipeline, t *task) (panicked error) {
	defer func() {
		if cause := recover(); cause != nil {
			panicked = fmt.Errorf("a hex layer's worker panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	pipe.Evaluate(t.at, t.jobs)
	return nil
}
