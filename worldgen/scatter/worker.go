package scatter

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

// worker turns steps into frames, with buffers of its own.
type worker struct {
	*Export
	pipeline  *pipeline.Pipeline
	jobs      []pipeline.Job
	tallies   tallies
	order     []entry
	batch     export.Batch
	borrowing export.Batch // Its instances are those of a job.
}

// entry sorts a placed tile by ghost flag, then mesh, then its storey if it is on a floor, then its index in that result.
type entry uint64

const (
	indexBits = 10
	meshShift = 40
	ghostFlag = 1 << 63
)

// Every index must fit.
const _ uint = 1<<indexBits - hexa.ChunkSpots

func (e entry) index() int { return int(e & (1<<indexBits - 1)) }

func (e entry) storey() int { return int(e & (1<<meshShift - 1) >> indexBits) }

func (e entry) batch() entry { return e >> meshShift }

func (e *Export) newWorker() *worker {
	var most int
	for _, g := range e.plan.groups {
		most = max(most, len(g.layers))
	}
	return &worker{Export: e, pipeline: e.pipeline.Clone(), jobs: make([]pipeline.Job, most), tallies: newTallies(e.world.Field)}
}

func (w *worker) fill(f *frame, steps []step) {
	for _, t := range w.tallies {
		clear(t)
	}
	for _, s := range steps {
		w.evaluate(f, &w.plan.groups[s.group], s.chunk)
	}
	f.counts = w.tallies.append(f.counts)
}

func (w *worker) evaluate(f *frame, g *group, chunk hexa.Tile) {
	tiles := g.grid.SpotsWithin(chunk, w.plan.area)
	if tiles.Empty() {
		return
	}
	jobs := w.jobs[:len(g.layers)]
	for i := range jobs {
		jobs[i].Layer, jobs[i].Tiles = g.layers[i], tiles
	}
	w.pipeline.Evaluate(chunk, jobs)
	for i := range jobs {
		job := &jobs[i]
		w.tallies[job.Layer].count(job)
		w.batch.Layer, w.batch.Chunk = job.Layer, chunk
		corner := g.grid.TileIn(chunk, 0)
		if w.isOneBatch(job) {
			w.add(f, w.whole(job, corner))
			continue
		}
		for rest := w.sort(job); len(rest) > 0; {
			rest = w.gather(rest, job, corner)
			w.add(f, &w.batch)
		}
	}
}

func (w *worker) add(f *frame, b *export.Batch) {
	w.format.Append(&f.Part, b)
	if w.view != nil {
		f.marks = w.view.AppendMarks(f.marks, b)
	}
}

func (w *worker) isOneBatch(job *pipeline.Job) bool {
	return len(job.Spots) > 0 && len(w.world.Field.Layers[job.Layer].Meshes) == 1 && job.Ghosts.Empty()
}

// whole returns a job's tiles as one batch, which borrows their instances.
func (w *worker) whole(job *pipeline.Job, corner hexa.Tile) *export.Batch {
	tiles := slices.Grow(w.borrowing.Tiles[:0], len(job.Spots))[:len(job.Spots)]
	for i, spot := range job.Spots {
		tiles[i] = corner.Plus(spot)
	}
	w.borrowing = export.Batch{
		Layer: job.Layer, Mesh: int(job.Meshes[0]), Chunk: w.batch.Chunk, Origin: job.Origin,
		Tiles: tiles, Instances: job.Instances, Variations: job.Variations,
	}
	return &w.borrowing
}

// sort brings the tiles of each batch together.
func (w *worker) sort(job *pipeline.Job) []entry {
	w.order = w.order[:0]
	w.list(&job.Result, 0)
	for i := range job.Storeys {
		w.list(&job.Storeys[i].Result, entry(i)<<indexBits)
	}
	slices.Sort(w.order)
	return w.order
}

func (w *worker) list(r *pipeline.Result, storey entry) {
	for i, spot := range r.Spots {
		e := entry(r.Meshes[i])<<meshShift | storey | entry(i)
		if r.Ghosts.Has(spot) {
			e |= ghostFlag
		}
		w.order = append(w.order, e)
	}
}

// gather fills the batch from the first run of entries, and returns the rest.
func (w *worker) gather(entries []entry, job *pipeline.Job, corner hexa.Tile) (rest []entry) {
	b, first, r := &w.batch, entries[0], &job.Result
	tiles, instances := b.Tiles[:0], b.Instances[:0]
	b.Variations, b.Floors = b.Variations[:0], b.Floors[:0]
	for ; len(entries) > 0 && entries[0].batch() == first.batch(); entries = entries[1:] {
		i := entries[0].index()
		if len(job.Storeys) > 0 {
			storey := &job.Storeys[entries[0].storey()]
			r, b.Floors = &storey.Result, append(b.Floors, storey.Floors[storey.Spots[i]])
		}
		tiles, instances = append(tiles, corner.Plus(r.Spots[i])), append(instances, r.Instances[i])
		if len(r.Variations) > 0 {
			b.Variations = append(b.Variations, r.Variations[i])
		}
	}
	b.Mesh, b.Ghost, b.Origin = int(first&^ghostFlag>>meshShift), first&ghostFlag != 0, r.Origin
	b.Tiles, b.Instances = tiles, instances
	return entries
}
