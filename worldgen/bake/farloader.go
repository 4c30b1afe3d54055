package bake

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// FarPlanner is what [Loader.Far] needs of a kernel.
type FarPlanner interface {
	Far(loaded []int32) []components.FarGroup
	Tick() int64
}

// FarPart is one coarse proxy of the far view. Group and Part name it for as long as the folder is open.
type FarPart struct {
	Group, Part int
	// Placements are what to draw. Copies of one mesh stand together, to be drawn as instances.
	Placements []geom.Placement
}

// farRetrySeconds is how long a group that could not be read is left empty.
const farRetrySeconds = 4

// farLoad has its results once done is closed.
type farLoad struct {
	done    chan struct{}
	started int64 // The tick.
	parts   [][]geom.Placement
	err     error
}

// Far returns the parts of the far view to draw now: all of the level that no cell or proxy shows.
// It loads and frees their files as it goes, so call it after each step. The error is that of a file
// which could not be read. The other parts still come, and that one is tried again.
func (l *Loader) Far(kernel FarPlanner) (parts []FarPart, err error) {
	if !l.hasFar {
		return nil, nil
	}
	l.mutex.Lock()
	maps.DeleteFunc(l.far, func(_ int32, job *farLoad) bool {
		return isClosed(job.done) && job.err != nil && kernel.Tick() > job.started+farRetrySeconds*l.tickRate
	})
	jobs := maps.Clone(l.far)
	l.mutex.Unlock()

	var loaded []int32
	for _, group := range slices.Sorted(maps.Keys(jobs)) {
		if isClosed(jobs[group].done) {
			loaded = append(loaded, group)
		}
	}
	wanted := map[int32]*farLoad{}
	for _, group := range kernel.Far(loaded) {
		job := jobs[group.Index]
		if job == nil {
			job = l.loadFar(group.Index, kernel.Tick())
		}
		wanted[group.Index] = job
		if group.Shown == 0 {
			continue
		}
		if job.err != nil {
			err = job.err
		}
		for part, placements := range job.parts {
			if group.Shows(part) {
				parts = append(parts, FarPart{int(group.Index), part, placements})
			}
		}
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.far = wanted
	return parts, err
}

func (l *Loader) loadFar(group int32, tick int64) *farLoad {
	job := &farLoad{done: make(chan struct{}), started: tick}
	l.running.Go(func() {
		defer close(job.done)
		job.parts, job.err = l.library.Far(int(group))
	})
	return job
}
