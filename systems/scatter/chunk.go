package scatter

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
)

// chunk is the entity and the components of up to 32 by 32 tiles of a group.
// It is good until the next chunk is made or removed.
type chunk struct {
	entity ecs.Entity
	*coverage
	*evaluation
	*contents
}

// coverage is the component in which regeneration says which of a chunk's tiles should be there, and which are behind.
type coverage struct {
	at     hexa.Tile
	bounds hexa.Rect // Of its tile centres.

	// The sets are large, so the spare rows of the table do not hold any.
	*tileSets
	queued bool // The pass in flight has yet to place it.

	// These are short cuts, and not state.
	complete  bool // It is wholly covered and up to date.
	plannedIn int  // The last pass to look at it.
	cost      int  // What it takes of a tick's budget, once it is due.
}

type tileSets struct {
	covered hexa.SpotSet // In range of the last pass.
	todo    hexa.SpotSet // Covered, and waiting for the pass in flight.
	stale   hexa.SpotSet // Covered, and near a ban or a cell that has changed since that pass began.
}

// evaluation is the component in which zoning and filters leave what they make of a chunk's todo tiles.
type evaluation struct {
	task *task // Nil until zoning, and after placement.
}

// contents is the component in which placement lists a chunk's entities.
type contents struct {
	patches []*patch // By layer, and then by storey.
}

// upToDate returns the tiles that are as the field, the bans and the removals now say.
func (c *coverage) upToDate() hexa.SpotSet { return c.covered.Without(c.todo).Without(c.stale) }

// outOfRange counts the placed tiles that are no longer covered.
func (c chunk) outOfRange() (n int) {
	for _, p := range c.patches {
		outside := p.placed.Without(c.covered)
		n += outside.Count()
	}
	return n
}

// dropEmptyPatches comes after any change that may have emptied one.
func (c *contents) dropEmptyPatches() {
	c.patches = slices.DeleteFunc(c.patches, func(p *patch) bool { return len(p.entities) == 0 })
}

// compareTiles orders tiles and chunks by Q, and then by R.
func compareTiles(a, b hexa.Tile) int {
	return cmp.Compare(int64(a.Q)<<32+int64(a.R), int64(b.Q)<<32+int64(b.R))
}
