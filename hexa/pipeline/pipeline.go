// Package pipeline turns the rules of a hexa.Field into placed tiles, a chunk at a time:
// [Pipeline.Zone] by biome, and then [Pipeline.Filter]. A kernel, an export and an explanation all use it.
package pipeline

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/biome"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// Pipeline evaluates the tiles of a field. Once warm it allocates nothing, but for what rules that look
// at neighbours keep in caches. It is for one goroutine at a time: give each worker a [Pipeline.Clone].
type Pipeline struct {
	*shared
	bans   []filter.BoundedBan // Those that its own tiles are held to.
	live   bool
	budget *neighbor.Budget

	chains    []*chain // By layer. Each is made when it is first needed.
	neighbors neighbors

	samples biome.Samples
	table   candidate.Table
	search  floors.Search
	contest filter.Contest

	// For ApplyBans.
	ban        filter.Ban
	banFalloff filter.BanFalloff
}

// shared is what a pipeline's clones have in common.
type shared struct {
	field     *hexa.Field
	layers    []candidate.Layer
	fieldBans []filter.BoundedBan
	floorPlan *filter.FloorPlan

	surveys neighbor.Cache[filter.Survey]
	winners neighbor.Cache[filter.Winners]
	placed  neighbor.Cache[neighbor.Index]
}

// New validates a field and prepares its rules.
func New(field *hexa.Field) (*Pipeline, error) {
	if err := field.Validate(); err != nil {
		return nil, err
	}
	s := &shared{
		field:     field,
		layers:    candidate.NewLayers(field),
		fieldBans: filter.BoundBans(field.Bans),
		floorPlan: filter.NewFloorPlan(field.Rooms),
	}
	return newPipeline(s, s.fieldBans, false, &neighbor.Budget{}), nil
}

func newPipeline(s *shared, bans []filter.BoundedBan, live bool, budget *neighbor.Budget) *Pipeline {
	p := &Pipeline{shared: s, bans: bans, live: live, budget: budget, chains: make([]*chain, len(s.layers))}
	p.neighbors.owner = p
	return p
}

// Live makes p a running kernel's pipeline, and returns it. It holds tiles to some bans in place of the
// field's, though avoid and near still go by those. It also looks ahead less, so that no one call is long.
func (p *Pipeline) Live(bans []hexa.Ban) *Pipeline {
	p.bans, p.live = filter.BoundBans(bans), true
	clear(p.chains)
	return p
}

// Clone returns a pipeline for another goroutine. It may be called while p is in use.
func (p *Pipeline) Clone() *Pipeline {
	return newPipeline(p.shared, p.bans, p.live, &neighbor.Budget{})
}

// Evaluate is Zone and then Filter.
func (p *Pipeline) Evaluate(chunk hexa.Tile, jobs []Job) {
	p.Zone(chunk, jobs)
	p.Filter(chunk, jobs)
}

// Zone fills in the InBiome of each job. Their layers must be on one grid, as they
// share the chunk and its biome values; it panics if they are not.
func (p *Pipeline) Zone(chunk hexa.Tile, jobs []Job) {
	if len(jobs) == 0 {
		return
	}
	grid := p.layers[jobs[0].Layer].Grid()
	var tiles hexa.SpotSet
	for i := range jobs {
		layer := &p.layers[jobs[i].Layer]
		if layer.Grid() != grid {
			panic("pipeline: the layers of one call must be on the same grid")
		}
		if needsZone(layer) {
			tiles = tiles.Or(jobs[i].Tiles)
		}
	}
	p.samples.Take(p.field.Biome, grid, chunk, &tiles, &p.table)
	for i := range jobs {
		job := &jobs[i]
		layer := &p.layers[job.Layer]
		job.InBiome = job.Tiles
		if needsZone(layer) {
			job.InBiome = job.Tiles.And(p.samples.Zone(layer.Biome))
		}
	}
}

// needsZone is false with spacing on the terrain, which zones whole chunks as it surveys them.
func needsZone(layer *candidate.Layer) bool {
	return layer.Enabled && layer.Zoned() && (layer.Spacing == 0 || layer.OnFloors())
}

// Filter takes the zoned tiles of each job through its layer's filters, and fills in its Result with the survivors.
func (p *Pipeline) Filter(chunk hexa.Tile, jobs []Job) {
	for i := range jobs {
		job := &jobs[i]
		job.reset(len(p.field.Filters))
		p.chain(job.Layer).run(chunk, job, nil, job.addSurvivors)
	}
}

// TryFilter is Filter for a caller that has little time. Rules that look at neighbours need whole chunks round
// even one tile, and it gives up once it has worked out some of those. They are cached, so the next try gets farther.
func (p *Pipeline) TryFilter(chunk hexa.Tile, jobs []Job, chunks int) (done bool) {
	return p.budget.Try(chunks, func() { p.Filter(chunk, jobs) })
}

// ApplyBans holds a layer's result to more bans. A ban moves nothing, so a caller
// whose bans change can evaluate with none, through [Pipeline.Live], and then call this.
func (p *Pipeline) ApplyBans(layer int, chunk hexa.Tile, result *Result, bans []filter.BoundedBan) {
	t := &p.table
	t.Start(&p.layers[layer], chunk, &result.Placed)
	t.Locate()
	p.ban.Bans = bans
	p.ban.Apply(t)
	if filter.ThinsAtBans(t.Layer.Layer) {
		p.banFalloff.Bans = bans
		p.banFalloff.Apply(t)
	}
	result.Ghosts = result.Ghosts.Or(t.Ghosts)
	result.Keep(hexa.SpotSetOf(t.Spots()))
}

// Footprint returns a rectangle round all that a layer on floors may stand on in a cell, if there is any.
func (p *Pipeline) Footprint(layer int, cell int32) (area hexa.Rect, found bool) {
	area, found = p.layers[layer].Level.Footprints[cell]
	return area, found
}
