package scatter

import (
	"cmp"
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// A layer on floors has a disc to itself. Its chunks place nothing themselves: each has a part for every
// storey, which holds a patch as a chunk does. A pass evaluates the cells that showed when it began.

// floorCost is what a tile on a floor adds to the cost of its chunk.
const floorCost = 4

// OnFloors reports whether any layer is, and so needs [Layers.ShowCells].
func (s *Layers) OnFloors() bool {
	return slices.ContainsFunc(s.discs, func(d *disc) bool { return d.onFloors })
}

// ShowCells takes the indexes of the cells that show in full, rising. The tiles
// of one that has gone go at once, and those of one that has come with a pass.
func (s *Layers) ShowCells(cells []int32) {
	old := s.passes.shown[1:]
	if slices.Equal(old, cells) {
		return
	}
	s.passes.shown = append([]int32{components.Persistent}, cells...)
	for _, d := range s.discs {
		if !d.onFloors {
			continue
		}
		for _, cell := range cells {
			if area, found := s.passes.pipeline.Footprint(int(d.layers[0].index), cell); found && !slices.Contains(old, cell) {
				d.touch(area)
				d.forced, s.quiet = true, false
			}
		}
		for _, c := range d.chunks {
			for _, part := range c.storeys {
				if !s.passes.shows(part.storey.Cell) {
					s.placer.cut(part, d.layers[0], &d.whole)
				}
			}
			c.dropEmptyStoreys()
		}
	}
}

func (s *passes) shows(cell int32) bool {
	_, found := slices.BinarySearch(s.shown, cell)
	return found
}

// parts yields the chunk and its storeys.
func (c *chunk) parts(yield func(*chunk) bool) {
	for i, more := 0, yield(c); more && i < len(c.storeys); i++ {
		more = yield(c.storeys[i])
	}
}

// whole returns the chunk that c is a storey of, or else c.
func (c *chunk) whole() *chunk { return cmp.Or(c.parent, c) }

func (c *chunk) dropEmptyStoreys() {
	c.storeys = slices.DeleteFunc(c.storeys, func(part *chunk) bool { return part.patches[0] == nil })
}

// partFor finds or adds the part for some evaluated tiles, and notes their floors.
func (c *chunk) partFor(storey *pipeline.Storey) *chunk {
	at, found := slices.BinarySearchFunc(c.storeys, components.Storey{Cell: storey.Cell, Sheet: storey.Number}, func(part *chunk, id components.Storey) int {
		return cmp.Or(cmp.Compare(part.storey.Cell, id.Cell), cmp.Compare(part.storey.Sheet, id.Sheet))
	})
	if !found {
		c.storeys = slices.Insert(c.storeys, at, &chunk{
			at: c.at, bounds: c.bounds, patches: make([]*patch, 1), parent: c, storey: components.Storey{Cell: storey.Cell, Sheet: storey.Number}, floors: make([]int32, hexa.ChunkSpots),
		})
	}
	for _, spot := range storey.Spots {
		c.storeys[at].floors[spot] = storey.Floors[spot]
	}
	return c.storeys[at]
}

// storeysOf yields each storey of a chunk with what a job, which may be nil, placed there. It leaves out
// the cells that do not show. The order is the storeys' own, whatever the job's. Empty ones go at the end.
func (s *passes) storeysOf(c *chunk, job *pipeline.Job) iter.Seq2[*chunk, *pipeline.Result] {
	return func(yield func(*chunk, *pipeline.Result) bool) {
		defer c.dropEmptyStoreys()
		results := map[*chunk]*pipeline.Result{}
		for i := 0; job != nil && i < len(job.Storeys); i++ {
			if storey := &job.Storeys[i]; s.shows(storey.Cell) {
				results[c.partFor(storey)] = &storey.Result
			}
		}
		for _, part := range c.storeys {
			if !yield(part, cmp.Or(results[part], &pipeline.Result{})) {
				return
			}
		}
	}
}

// removeOnFloors removes a tile from one floor, or with nil from all, whether or not their cells show.
func (s *Layers) removeOnFloors(l *layer, at hexa.Tile, spot hexa.Spot, floor *int32) {
	var only hexa.SpotSet
	only.Add(spot)
	job := &s.passes.evaluate(at, []*layer{l}, &only, nil)[0]
	for i := range job.Storeys {
		if found := job.Storeys[i].Floors[spot]; floor == nil || *floor == found {
			l.removed.addOnFloor(l.Grid(), l.Grid().TileIn(at, spot), found)
		}
	}
	if c := l.disc.byPlace[at]; c != nil {
		for _, part := range c.storeys {
			s.placer.cut(part, l, new(only.Without(l.removed.without(part, only))))
		}
		c.dropEmptyStoreys()
	}
}

// respawnOnFloors is respawn for one chunk. A tile is in range only if its cell shows.
func (s *Layers) respawnOnFloors(c *chunk, l *layer, removed *tileSet) (inRange int) {
	var tiles hexa.SpotSet
	for gone := range removed.onFloors[c.at] {
		tiles.Add(gone.spot)
	}
	if tiles = tiles.And(c.covered); tiles.Empty() {
		return 0
	}
	for part, result := range s.passes.storeysOf(c, &s.passes.evaluate(c.at, []*layer{l}, &tiles, s.passes.shown)[0]) {
		back := result.Placed.Without(removed.without(part, result.Placed))
		inRange += back.Count()
		placed, ghosts := s.passes.admit(part, l, &back)
		s.placer.add(part, l, result, &placed, &ghosts)
	}
	return inRange
}
