package bake

import (
	"fmt"
	"iter"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
)

// Loader is a [components.Loader] that reads, verifies and decodes a built
// folder's packages on goroutines. What it hands out is read-only, and is freed
// once the kernel has released it and the game has dropped it. A mesh or image
// that several cells have is in memory once.
//
// One Loader serves one kernel. Its methods are safe for concurrent use.
type Loader struct {
	level      *components.Level
	cells      []built.Cell
	library    *packages.Library
	persistent []components.Part
	held       packages.Held // For what never streams.
	limit      int
	hasFar     bool
	tickRate   int64

	mutex   sync.Mutex
	loads   map[components.Package]*load
	queue   []*load            // First come, first served: the kernel asks for the nearest first.
	far     map[int32]*farLoad // By group.
	workers int
	running sync.WaitGroup
}

var _ components.Loader = (*Loader)(nil)

// load has its results once done is closed.
type load struct {
	components.Package
	done    chan struct{}
	parts   []components.Part
	proxies [][]geom.Placement
	held    packages.Held

	err error
}

// NewLoader returns the loader for a world that was opened from a built folder,
// with the persistent rest already read. It reads where the world was read: the disk,
// or the file system of [worldgen.OpenFS]. It uses up to workers goroutines; 0 is one for each core.
func NewLoader(w *worldgen.World, workers int) (*Loader, error) {
	dir := w.Config.Source
	d, err := disk.Open(text.Files{FS: w.Config.FS}, dir)
	if err != nil {
		return nil, fmt.Errorf("a loader needs a world from a built folder: %w", err)
	}
	if uint64(d.ContentHash) != w.Level.Hash || len(d.Cells) != len(w.Level.Cells) {
		return nil, fmt.Errorf("%s does not hold this world's cells; build it with the same settings, and open it again", dir)
	}
	l := &Loader{
		level:    w.Level,
		cells:    d.Cells,
		library:  packages.NewPackedLibrary(d),
		limit:    parallel.Workers(workers),
		hasFar:   len(d.Far) > 0,
		tickRate: int64(w.TickRate),
		loads:    map[components.Package]*load{},
	}
	l.held, err = l.library.Hold(&d.Persistent.Package)
	if err != nil {
		return nil, err
	}
	l.persistent, err = l.library.Parts(&d.Persistent, w.Level.Persistent.Actors)
	if err != nil {
		return nil, err
	}
	return l, nil
}

// Persistent returns what never streams.
func (l *Loader) Persistent() []components.Part { return l.persistent }

// Parts returns what a cell holds, or nil if its package is not loaded.
func (l *Loader) Parts(cell components.CellID) []components.Part {
	if job := l.find(components.Package{Cell: cell}); job != nil && job.ended() {
		return job.parts
	}
	return nil
}

// Collision yields each collider of a cell with the index of its actor, and nothing if the cell's package is not loaded.
func (l *Loader) Collision(cell components.CellID) iter.Seq2[int32, geom.Collider] {
	return collisionOf(l.Parts(cell))
}

// PersistentCollision is [Loader.Collision] for what never streams.
func (l *Loader) PersistentCollision() iter.Seq2[int32, geom.Collider] {
	return collisionOf(l.persistent)
}

func collisionOf(parts []components.Part) iter.Seq2[int32, geom.Collider] {
	return func(yield func(int32, geom.Collider) bool) {
		for i := range parts {
			for collider := range parts[i].Collision() {
				if !yield(parts[i].Actor, collider) {
					return
				}
			}
		}
	}
}

// ProxyParts returns the parts of each level of a cell's proxy, finest first, or nil if it is not loaded.
// Copies of one mesh stand together, to be drawn as instances.
func (l *Loader) ProxyParts(cell components.CellID) [][]geom.Placement {
	if job := l.find(components.Package{Cell: cell, Proxy: true}); job != nil && job.ended() {
		return job.proxies
	}
	return nil
}

// Load starts to load a package, unless it is loaded or loading.
func (l *Loader) Load(p components.Package) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.loads[p] != nil {
		return
	}
	job := &load{Package: p, done: make(chan struct{})}
	l.loads[p] = job
	l.queue = append(l.queue, job)
	if l.workers < l.limit {
		l.workers++
		l.running.Go(l.work)
	}
}

// Poll reports whether a load has ended, and how. With wait it blocks until it has.
func (l *Loader) Poll(p components.Package, wait bool) (done bool, err error) {
	job := l.find(p)
	if job == nil {
		return true, fmt.Errorf("cell %s is not being loaded", p.Cell)
	}
	if wait {
		<-job.done
	}
	if !job.ended() {
		return false, nil
	}
	return true, job.err
}

// Release frees a package, or abandons its load.
func (l *Loader) Release(p components.Package) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.loads, p)
}

// Close releases every package, and waits for the reads that have begun. Close the kernel first.
func (l *Loader) Close() {
	l.mutex.Lock()
	clear(l.loads)
	clear(l.far)
	l.mutex.Unlock()
	l.running.Wait()
}

func (l *Loader) find(p components.Package) *load {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.loads[p]
}

func (job *load) ended() bool { return isClosed(job.done) }

func isClosed(done chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// work ends when the queue is empty, so that an idle loader has no goroutines.
func (l *Loader) work() {
	for job := l.next(); job != nil; job = l.next() {
		switch i, known := l.level.FindCell(job.Cell); {
		case l.find(job.Package) != job:
			job.err = fmt.Errorf("the load of cell %s was abandoned", job.Cell)
		case !known:
			job.err = fmt.Errorf("the level has no cell %s", job.Cell)
		default:
			job.err = l.read(job, i)
		}
		close(job.done)
	}
}

func (l *Loader) read(job *load, index int) (err error) {
	cell := &l.cells[index]
	product := &cell.Package
	if job.Proxy {
		product = &cell.Proxy
	}
	job.held, err = l.library.Hold(product)
	if err != nil {
		return err
	}
	if job.Proxy {
		job.proxies, err = l.library.Proxies(cell)
	} else {
		job.parts, err = l.library.Parts(cell, l.level.Cells[index].Actors)
	}
	return err
}

func (l *Loader) next() *load {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.queue) == 0 {
		l.workers--
		return nil
	}
	job := l.queue[0]
	l.queue[0] = nil
	l.queue = l.queue[1:]
	return job
}
