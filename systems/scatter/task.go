package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// task is the evaluation of some tiles of one chunk, with a job for each layer.
type task struct {
	at   hexa.Tile
	jobs []pipeline.Job

	// If it is filtered in slices.
	unfiltered hexa.SpotSet
	tries      int // Slices that ran out of time.

	// If the workers have it, their lock guards these.
	done     bool
	panicked error
}

func (t *task) prepare(at hexa.Tile, layers []*layer, tiles *hexa.SpotSet, cells []int32) {
	jobs := slices.Grow(t.jobs[:0], len(layers))[:len(layers)]
	*t = task{at: at, jobs: jobs, unfiltered: *tiles}
	for i, l := range layers {
		job := &jobs[i]
		job.Layer, job.Tiles, job.Cells = int(l.index), *tiles, cells
		job.Reset()
	}
}

// filterAll finishes a task that is zoned.
func (t *task) filterAll(pipe *pipeline.Pipeline) {
	pipe.Filter(t.at, t.jobs)
	t.unfiltered = hexa.SpotSet{}
	t.done = true
}

// evaluateNow zones and filters some tiles outside any pass. The task lasts until the next call.
func (s *Layers) evaluateNow(at hexa.Tile, layers []*layer, tiles *hexa.SpotSet, cells []int32) *task {
	s.own.prepare(at, layers, tiles, cells)
	s.pipeline.Evaluate(at, s.own.jobs)
	return &s.own
}

// taskPool keeps spent tasks for their storage, while a pass lasts.
type taskPool struct {
	tasks []*task
	// instances is what the tasks of one tick share, if they are filtered and placed in that same tick.
	instances []hexa.Instance
}

func (p *taskPool) take() *task {
	last := len(p.tasks) - 1
	if last < 0 {
		return &task{}
	}
	t := p.tasks[last]
	p.tasks = slices.Delete(p.tasks, last, last+1)
	return t
}

func (p *taskPool) put(t *task) { p.tasks = append(p.tasks, t) }
