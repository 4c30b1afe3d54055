package scatter

import (
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
)

// With no threads, a crew has no goroutines. In real time the caller then computes a few tiles
// of each disc in every tick, and the pass waits for its chunks as it would for workers.

// tilesPerSlice is about what a disc may cost in one tick. A large pass gets more, so that it ends in seconds.
func tilesPerSlice(d *disc) int { return max(64, 2*len(d.queue)) }

const (
	// tilesPerUnit is what a neighbouring chunk costs of an allowance, in a layer with spacing, avoid or near.
	tilesPerUnit = 64
	// After mostTries a task takes what time it needs, as its neighbours may be more than a pipeline remembers.
	mostTries = 64
)

// slice computes more of a task, out of what is left of the tick's allowance.
func (c *crew) slice(t *task) {
	if t.done || c.allowance <= 0 {
		return
	}
	var part hexa.SpotSet
	units := 1 + (c.allowance-1)/tilesPerUnit
	for i, word := range t.left {
		if word != 0 && c.allowance > 0 {
			part[i], c.allowance = word, c.allowance-bits.OnesCount64(word)
		}
	}
	c.part = slices.Grow(c.part[:0], len(t.jobs))[:len(t.jobs)]
	for i := range t.jobs {
		c.part[i].Layer, c.part[i].Tiles, c.part[i].Cells = t.jobs[i].Layer, part, t.jobs[i].Cells
	}
	if t.tries >= mostTries {
		c.pipeline.Evaluate(t.at, c.part)
	} else if c.pipeline.Zone(t.at, c.part); !c.pipeline.TryFilter(t.at, c.part, units) {
		t.tries, c.allowance = t.tries+1, 0
		return
	}
	t.left = t.left.Without(part)
	for i := range t.jobs {
		// The parts come in the order of their spots, so they join end to end.
		t.jobs[i].Append(&c.part[i])
	}
	if t.done = t.left.Empty(); t.done {
		c.waiting = slices.DeleteFunc(c.waiting, func(other *task) bool { return other == t })
	}
}
