package scatter

import (
	"context"
	"iter"
	"sync"

	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

const (
	// frameWeight keeps a frame within a core's cache, and still makes handing it over cheap.
	frameWeight = 24
	// framesPerWorker is how far the workers may run ahead of the writing.
	framesPerWorker = 4
	maxWorkers      = 128
)

// frame is all that comes of a run of steps. How steps are shared among frames does not change the outputs.
type frame struct {
	export.Part
	marks  []byte // For the preview.
	counts []byte
}

func (f *frame) sections() [4]*[]byte { return [4]*[]byte{&f.Body, &f.Tail, &f.marks, &f.counts} }

type slot struct {
	frame
	steps []step
	ready bool
}

// relay hands runs of steps to workers, and their frames on in order.
// Whichever worker finishes the oldest frame passes it on, while the others go on working.
type relay struct {
	plan *plan
	next func() (step, bool)
	take func(*frame) error

	mu             sync.Mutex
	moved          sync.Cond
	ring           []slot
	claimed, taken int
	taking, ended  bool
}

// filler turns steps into a frame. Each worker has its own.
type filler interface{ fill(*frame, []step) }

// produce evaluates steps and calls take with each frame, in order and one at a time.
func produce[F filler](ctx context.Context, p *plan, steps iter.Seq[step], workers int, newWorker func() F, take func(*frame) error) error {
	workers = min(parallel.Workers(workers), maxWorkers)
	next, stop := iter.Pull(steps)
	defer stop()
	r := &relay{plan: p, next: next, take: take, ring: make([]slot, framesPerWorker*workers)}
	r.moved.L = &r.mu
	return parallel.For(ctx, workers, workers, func(_, _ int) error {
		defer r.end() // Also after an error or a panic, for which the others would wait for ever.
		w := newWorker()
		for s := r.claim(); s != nil; s = r.claim() {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, section := range s.sections() {
				*section = (*section)[:0]
			}
			w.fill(&s.frame, s.steps)
			if err := r.deliver(s); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *relay) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended = true
	r.moved.Broadcast()
}

// claim returns nil when there is nothing more to do.
func (r *relay) claim() *slot {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.claimed-r.taken == len(r.ring) && !r.ended {
		r.moved.Wait()
	}
	if r.ended {
		return nil
	}
	s := &r.ring[r.claimed%len(r.ring)]
	s.steps = s.steps[:0]
	for weight := 0; weight < frameWeight; {
		next, ok := r.next()
		if !ok {
			break
		}
		s.steps, weight = append(s.steps, next), weight+len(r.plan.groups[next.group].layers)
	}
	if len(s.steps) == 0 {
		return nil
	}
	r.claimed++
	return s
}

func (r *relay) deliver(s *slot) error {
	r.mu.Lock()
	s.ready = true
	for oldest := r.oldest(); oldest.ready && !r.taking; oldest = r.oldest() {
		r.taking = true
		r.mu.Unlock()
		if err := r.take(&oldest.frame); err != nil {
			return err // Taking stays set, so nothing follows the failure.
		}
		r.mu.Lock()
		oldest.ready, r.taking = false, false
		r.taken++
		r.moved.Signal()
	}
	r.mu.Unlock()
	return nil
}

func (r *relay) oldest() *slot { return &r.ring[r.taken%len(r.ring)] }
