package scatter

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// task is one chunk's evaluation.
type task struct {
	at    hexa.Tile
	jobs  []pipeline.Job
	left  hexa.SpotSet // What no slice has computed.
	tries int          // Slices that ran out of time.

	// Guarded by crew.mu.
	done     bool
	panicked error
}

func (t *task) prepare(at hexa.Tile, layers []*layer, tiles *hexa.SpotSet, cells []int32) {
	t.at, t.left, t.tries, t.done = at, *tiles, 0, false
	t.jobs = slices.Grow(t.jobs[:0], len(layers))[:len(layers)]
	for i, l := range layers {
		t.jobs[i].Layer, t.jobs[i].Tiles, t.jobs[i].Cells = int(l.index), *tiles, cells
		t.jobs[i].Reset()
	}
}

func (t *task) run(pipeline *pipeline.Pipeline) (panicked error) {
	defer func() {
		if cause := recover(); cause != nil {
			panicked = fmt.Errorf("a hex layer's worker panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	pipeline.Evaluate(t.at, t.jobs)
	return nil
}

// crew evaluates tasks on goroutines that live only while there is work. The
// methods that only give or take work do nothing on a nil crew.
type crew struct {
	pipeline *pipeline.Pipeline // The caller's own, with which it helps instead of waiting.
	realTime bool
	limit    int     // Of goroutines.
	ahead    int     // How many chunks of a disc may be computed before their turn.
	spare    []*task // Only the caller touches them.
	group    sync.WaitGroup

	// With a limit of 0, the caller computes slices.
	allowance int
	part      []pipeline.Job

	mu       sync.Mutex
	changed  sync.Cond // A task is done.
	waiting  []*task
	running  int
	unmanned []*pipeline.Pipeline
}

func newCrew(pipeline *pipeline.Pipeline, workers int, realTime bool) *crew {
	// The caller counts as a worker: it either helps or has a game to run.
	c := &crew{pipeline: pipeline, realTime: realTime, limit: max(workers-1, 1), ahead: max(16, 2*workers)}
	c.changed.L = &c.mu
	return c
}

// feed starts the next chunks of a disc's queue.
func (c *crew) feed(d *disc) {
	if c == nil {
		return
	}
	for d.sent = max(d.sent, d.applied); d.sent < len(d.queue) && d.tasks < c.ahead; d.sent++ {
		next := d.queue[d.sent]
		if next.todo.Empty() {
			continue
		}
		next.task = &task{}
		if last := len(c.spare) - 1; last >= 0 {
			next.task, c.spare[last], c.spare = c.spare[last], nil, c.spare[:last]
		}
		next.task.prepare(next.at, d.layers, &next.todo, d.cells)
		d.tasks++
		c.submit(next.task)
	}
}

func (c *crew) submit(t *task) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting = append(c.waiting, t)
	if c.running < c.limit {
		c.running++
		c.group.Go(c.work)
	}
}

func (c *crew) work() {
	c.mu.Lock()
	defer c.mu.Unlock()
	var pipeline *pipeline.Pipeline
	if last := len(c.unmanned) - 1; last >= 0 {
		pipeline, c.unmanned = c.unmanned[last], c.unmanned[:last]
	} else {
		c.mu.Unlock()
		pipeline = c.pipeline.Clone()
		c.mu.Lock()
	}
	for len(c.waiting) > 0 {
		c.runNext(pipeline)
	}
	c.running--
	c.unmanned = append(c.unmanned, pipeline)
}

// runNext is called, and returns, with the lock held.
func (c *crew) runNext(pipeline *pipeline.Pipeline) {
	t := c.waiting[0]
	c.waiting = slices.Delete(c.waiting, 0, 1)
	c.mu.Unlock()
	panicked := t.run(pipeline)
	c.mu.Lock()
	t.done, t.panicked = true, panicked
	c.changed.Signal()
}

// finish does waiting tasks until t is done.
func (c *crew) finish(t *task) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !t.done {
		if len(c.waiting) > 0 {
			c.runNext(c.pipeline)
		} else {
			c.changed.Wait()
		}
	}
}

// collect returns a task's results, or raises its panic again. In real time it
// returns nil rather than wait.
func (c *crew) collect(t *task) []pipeline.Job {
	if !c.realTime {
		c.finish(t)
	} else if c.limit == 0 {
		c.slice(t)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !t.done {
		return nil
	}
	if t.panicked != nil {
		panic(t.panicked)
	}
	return t.jobs
}

// release takes back the task of a chunk that has been applied.
func (c *crew) release(d *disc, applied *chunk) {
	if applied.task != nil {
		c.spare, applied.task = append(c.spare, applied.task), nil
		d.tasks--
	}
}

// cancel drops the tasks of a disc's pass. One that has begun runs to its end unseen.
func (c *crew) cancel(d *disc) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, queued := range d.queue {
		if i := slices.Index(c.waiting, queued.task); i >= 0 {
			c.waiting, c.spare = slices.Delete(c.waiting, i, i+1), append(c.spare, queued.task)
		}
		queued.task = nil
	}
	d.tasks = 0
}

// trim keeps only enough tasks for small passes.
func (c *crew) trim() {
	const kept = 4
	if c != nil && len(c.spare) > kept {
		c.spare = slices.Delete(c.spare, kept, len(c.spare))
	}
}

func (c *crew) close() {
	c.mu.Lock()
	c.waiting = nil
	c.mu.Unlock()
	c.group.Wait()
}
