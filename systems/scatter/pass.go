package scatter

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

const (
	// tilesPerSecond is what each disc may apply in a simulated second: 4,096 a tick at 60 Hz.
	tilesPerSecond = 60 * 4096
	// The other work of a pass, in new tiles that take as long to apply.
	chunkCost = 32
	dropCost  = 2 // Of an instance that goes with its whole chunk.
	cutCost   = 5 // Of one that leaves a hole to fill.
)

// passes brings each disc's chunks up to date, a share in every tick.
type passes struct {
	pipeline *pipeline.Pipeline // It holds tiles to no ban. It is nil if the field has no layers.
	bans     *banList
	placer   *placer
	crew     *crew                      // Nil if the caller computes the chunks itself.
	own      task                       // For what is computed on the caller's goroutine.
	stalled  func(components.StallPass) // Is told when the workers are behind. It may be nil.
	shown    []int32                    // Persistent, then the cells that show. It is replaced, and never written to.
	budget   int                        // Of each disc, in one tick.
	reserved int                        // Tile entities that the store has room for.
}

// step applies before it plans, so workers have a tick's start on every pass.
func (s *passes) step(d *disc, eyes []geom.Vec2) {
	drift, stall := d.drift(eyes), d.stall
	d.stall = nil
	if d.inFlight {
		if d.abandons(drift) {
			s.crew.cancel(d)
			s.announce(d, components.PassFinished)
			s.startPass(d, eyes)
			return
		}
		s.advance(d, stall)
	}
	if !d.inFlight && d.wantsPass(drift) {
		s.startPass(d, eyes)
	}
}

func (s *passes) announce(d *disc, kind components.EventKind) {
	for _, l := range d.layers {
		s.placer.emit(components.Event{Kind: kind, Name: l.Name})
	}
}

func (s *passes) startPass(d *disc, eyes []geom.Vec2) {
	d.plan(eyes)
	d.forced, d.inFlight = false, true
	if d.onFloors {
		d.cells = s.shown
	}
	s.announce(d, components.PassStarted)
	s.crew.feed(d)
}

// advance applies chunks until the tick's budget is spent.
func (s *passes) advance(d *disc, stall *int) {
	if s.crew != nil {
		s.crew.allowance = tilesPerSlice(d)
	}
	for spent, chunks := 0, 0; spent < s.budget && d.applied < len(d.queue) && (stall == nil || chunks < *stall); chunks++ {
		c := d.queue[d.applied]
		tiles, jobs := c.todo.Count(), []pipeline.Job(nil)
		if tiles > 0 {
			if jobs = s.results(d, c); jobs == nil {
				if s.stalled != nil {
					s.stalled(components.StallPass{Layer: d.layers[0].Name, Chunks: chunks})
				}
				return
			}
		}
		spent += chunkCost + tiles + c.costOfDrops()
		for i := 0; d.onFloors && jobs != nil && i < len(jobs[0].Storeys); i++ {
			spent += floorCost * len(jobs[0].Storeys[i].Spots)
		}
		s.reserve(d, tiles, jobs)
		s.apply(d, c, jobs)
		d.applied++
		s.crew.release(d, c)
		s.crew.feed(d)
	}
	if d.applied == len(d.queue) {
		s.finishPass(d)
	}
}

func (c *chunk) costOfDrops() int {
	if c.covered.Empty() {
		return dropCost * c.outOfRange()
	}
	return cutCost * c.outOfRange()
}

func (s *passes) finishPass(d *disc) {
	clear(d.queue)
	d.queue, d.applied, d.sent, d.inFlight = d.queue[:0], 0, 0, false
	d.prune()
	s.placer.storage.trim()
	s.crew.trim()
	s.announce(d, components.PassFinished)
}

// results returns a chunk's new tiles by seat. In real time it is nil if they are not ready.
func (s *passes) results(d *disc, c *chunk) []pipeline.Job {
	if s.crew == nil {
		return s.evaluate(c.at, d.layers, &c.todo, d.cells)
	}
	s.crew.feed(d)
	return s.crew.collect(c.task)
}

// evaluate computes tiles at once. The result lasts until the next call.
func (s *passes) evaluate(at hexa.Tile, layers []*layer, tiles *hexa.SpotSet, cells []int32) []pipeline.Job {
	s.own.prepare(at, layers, tiles, cells)
	s.pipeline.Evaluate(at, s.own.jobs)
	return s.own.jobs
}

// apply brings a chunk up to date. A tile that is as it should be keeps its entity.
func (s *passes) apply(d *disc, c *chunk, jobs []pipeline.Job) {
	for seat, l := range d.layers {
		var job *pipeline.Job
		if jobs != nil {
			job = &jobs[seat]
		}
		switch {
		case d.onFloors:
			for part, result := range s.storeysOf(c, job) {
				s.update(part, l, result)
			}
		case job != nil:
			s.update(c, l, &job.Result)
		default:
			s.update(c, l, nil)
		}
	}
	c.todo, c.queued, c.complete = hexa.SpotSet{}, false, c.covered == d.whole && c.stale.Empty()
}

// update does so for one patch. With no result it only drops tiles.
func (s *passes) update(c *chunk, l *layer, result *pipeline.Result) {
	var placed, ghosts hexa.SpotSet
	if result != nil {
		placed, ghosts = s.admit(c, l, &result.Placed)
	}
	if p, whole := c.patches[l.seat], c.whole(); p != nil {
		var gone hexa.SpotSet
		for i := range gone {
			same := placed[i] & p.placed[i] &^ (ghosts[i] ^ p.ghosts[i])
			gone[i] = (whole.todo[i] | ^whole.covered[i]) &^ same
			placed[i] &^= same
		}
		s.placer.cut(c, l, &gone)
	}
	s.placer.add(c, l, result, &placed, &ghosts)
}

// admit holds evaluated tiles against the removals and the bans now in force.
func (s *passes) admit(c *chunk, l *layer, evaluated *hexa.SpotSet) (placed, ghosts hexa.SpotSet) {
	placed = l.removed.without(c, *evaluated)
	near := s.bans.touching(c.bounds.Grow(filter.BanReach(l.Layer)))
	if len(near) == 0 {
		return placed, ghosts
	}
	result := pipeline.Result{Placed: placed}
	s.pipeline.ApplyBans(int(l.index), c.at, &result, near)
	return result.Placed, result.Ghosts
}

// reserve grows the store in a few long strides, towards the number of entities
// that the pass looks like ending with. It changes no result.
func (s *passes) reserve(d *disc, tiles int, jobs []pipeline.Job) {
	adding := 0
	for i := range jobs {
		adding += len(jobs[i].Spots)
	}
	d.tilesDone, d.tilesPlaced = d.tilesDone+tiles, d.tilesPlaced+adding
	live := s.placer.store.Len()
	needed := live + adding
	if adding == 0 || needed <= s.reserved {
		return
	}
	left, dropping := 0, 0
	for _, c := range d.queue[d.applied+1:] {
		left, dropping = left+c.todo.Count(), dropping+c.outOfRange()
	}
	foreseen := needed + max(int(int64(left)*int64(d.tilesPlaced)/int64(d.tilesDone))-dropping, 0)
	// The margin spares later passes a long tick of growing. A guess from a small
	// part of the pass may be far out, so it is trusted only so far.
	const stride = 4
	if s.reserved = foreseen + foreseen/16; foreseen > stride*needed {
		s.reserved = min(stride*needed, foreseen/2)
	}
	s.placer.tiles.Reserve(s.reserved - live)
}
