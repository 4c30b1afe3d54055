package pipeline

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// chain runs the filters of one layer.
type chain struct {
	layer *candidate.Layer
	steps []step

	// In a layer with spacing.
	spacing       *filter.Spacing
	beforeSpacing []step

	// The chains of a pipeline share these.
	table     *candidate.Table
	search    *floors.Search
	neighbors *neighbors
}

// run takes a zoned job through the filters, and counts in it what each refuses. It visits the survivors, if there
// are any: once on the terrain, and once for each storey on floors. There it searches some slabs, or with nil all.
func (c *chain) run(chunk hexa.Tile, job *Job, slabs []int32, visit func(*candidate.Table)) {
	if !c.layer.Enabled {
		job.Rejected[hexa.Disabled] += job.Tiles.Count()
		return
	}
	tiles := job.Tiles.And(job.InBiome)
	job.Rejected[hexa.WrongBiome] += job.Tiles.Count() - tiles.Count()
	if tiles.Empty() {
		return
	}
	if c.layer.OnFloors() {
		c.runOnFloors(chunk, &tiles, job, slabs, visit)
		return
	}
	if c.spacing != nil {
		tiles = c.keepSpaced(chunk, tiles, &job.Rejected)
	}
	c.table.Start(c.layer, chunk, &tiles)
	if c.apply(c.steps, &job.Result) {
		visit(c.table)
	}
}

// apply takes the table through some steps, counts what each refuses, and reports whether any row is left.
func (c *chain) apply(steps []step, counts *Result) bool {
	for _, s := range steps {
		before := c.table.Len
		if before == 0 {
			break
		}
		s.Apply(c.table)
		refused := before - c.table.Len
		counts.Rejected[s.reason] += refused
		if s.reason == hexa.Filtered {
			counts.Filtered[s.game] += refused
		}
	}
	return c.table.Len > 0
}

// keepSpaced returns those of some tiles on the terrain that pass every filter up to spacing, and counts the others.
func (c *chain) keepSpaced(chunk hexa.Tile, tiles hexa.SpotSet, rejected *Rejections) hexa.SpotSet {
	kept := tiles.And(c.spacing.Kept(chunk, c.table))
	survey := c.neighbors.Survey(neighbor.Part{Layer: c.layer.Index, Chunk: chunk})
	for _, refusal := range survey.Refused {
		refused := tiles.And(refusal.Tiles)
		rejected[refusal.Reason] += refused.Count()
	}
	crowded := tiles.And(survey.Passed).Without(kept)
	rejected[hexa.Crowded] += crowded.Count()
	return kept
}

// runOnFloors takes each floor under some tiles through the filters. A tile with none has no ground.
func (c *chain) runOnFloors(chunk hexa.Tile, tiles *hexa.SpotSet, job *Job, slabs []int32, visit func(*candidate.Table)) {
	if slabs == nil {
		slabs = c.layer.Level.Slabs
	}
	bare := *tiles
	for _, slab := range slabs {
		for _, storey := range c.findStoreys(chunk, tiles, slab, job.Cells) {
			bare = bare.Without(storey.Tiles)
			c.startOn(chunk, storey)
			if c.apply(c.steps, &job.Result) {
				visit(c.table)
			}
		}
	}
	job.Rejected[hexa.NoGround] += bare.Count()
}

// findStoreys returns the floors of some tiles in a slab, in some cells or with nil in all.
// They last until the next call.
func (c *chain) findStoreys(chunk hexa.Tile, tiles *hexa.SpotSet, slab int32, cells []int32) []*floors.Storey {
	if !c.search.Start(c.layer.Level, c.layer.Area(chunk), slab, cells) {
		return nil
	}
	t := c.table
	t.Start(c.layer, chunk, tiles)
	t.Locate()
	for row, spot := range t.Spots() {
		c.search.AddTile(spot, t.Position(row))
	}
	return c.search.Storeys
}

// startOn makes the table's rows the tiles of a storey.
func (c *chain) startOn(chunk hexa.Tile, storey *floors.Storey) {
	c.table.Start(c.layer, chunk, &storey.Tiles)
	c.table.Storey = storey
}
