package tiling

import (
	"github.com/staffa-sim/staffa/hexa"
)

// Pipeline evaluates the tiles of a field. Once warm it allocates nothing, but for what rules that
// look at neighbours remember. It is for one goroutine at a time: give each worker a [Pipeline.Clone].
type Pipeline struct {
	*compiled
	bans []boundedBan // Those that its own tiles are held to.
	live bool

	chunk, first hexa.Tile
	tiles        tiles
	rows         rows
	sizes        column // By spot: the mesh's own scale, in a layer that has any.

	// Scratch for ground samples, bans and rooms.
	xs, ys, zs column
	owners     [hexa.ChunkSpots]uint16
	probe      [3]float64
	edges      []edge
	given      []boundedBan
	nearRooms  []*hexa.Room
	nearWalls  []hexa.Rect

	sheets []*sheet
	sheet  *sheet // That of the rows, in a layer on floors.

	// For neighbours.
	aide       *Pipeline
	ration     *ration // Shared with the aide.
	contest    contest
	spare      [1]Job
	collecting bool
	pivots     []point
	closest    *point
}

// compiled is what clones share.
type compiled struct {
	field    *hexa.Field
	layers   []rules
	footings []footing
	authored []boundedBan
	walls    func() []hexa.Rect
	compass  *[directions]direction

	surveys memo[survey]
	winners memo[winners]
	placed  memo[cloud]
}

type column [hexa.ChunkSpots]float64

// NewPipeline validates a field and prepares its rules.
func NewPipeline(f *hexa.Field) (*Pipeline, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	c := &compiled{field: f, compass: compass(), walls: lazyWalls(f.Rooms), authored: boundBans(f.Bans)}
	for i := range f.Meshes {
		c.footings = append(c.footings, newFooting(&f.Meshes[i]))
	}
	for i := range f.Layers {
		c.layers = append(c.layers, newRules(f, i, c.footings))
	}
	return &Pipeline{compiled: c, bans: c.authored, ration: &ration{}}, nil
}

// Live makes p a running kernel's pipeline, and returns it. It holds tiles to some bans in place of the
// field's, though avoid and near still go by those. It also looks ahead less, so that no one call is long.
func (p *Pipeline) Live(bans []hexa.Ban) *Pipeline {
	p.bans, p.live = boundBans(bans), true
	return p
}

// Clone returns a pipeline for another goroutine. It may be called while p is in use.
func (p *Pipeline) Clone() *Pipeline {
	return &Pipeline{compiled: p.compiled, bans: p.bans, live: p.live, ration: &ration{}}
}

// helper evaluates neighbours, while p keeps its own rows.
func (p *Pipeline) helper() *Pipeline {
	if p.aide == nil {
		p.aide = &Pipeline{compiled: p.compiled, bans: p.authored, live: p.live, ration: p.ration}
	}
	return p.aide
}

// Evaluate fills in the Result of each job. Their layers must be on one grid,
// as they share the chunk and its biome values; it panics if they are not.
func (p *Pipeline) Evaluate(chunk hexa.Tile, jobs []Job) {
	if len(jobs) == 0 {
		return
	}
	grid := p.layers[jobs[0].Layer].grid
	var zoned Mask
	for i := range jobs {
		layer := &p.layers[jobs[i].Layer]
		if layer.grid != grid {
			panic("tiling: the layers of one Evaluate must be on the same grid")
		}
		if layer.Enabled && layer.Zoned() && (layer.gap == 0 || layer.OnFloors()) {
			zoned = zoned.Or(jobs[i].Tiles)
		}
	}
	p.enter(grid, chunk)
	p.sampleBiome(&zoned)
	for i := range jobs {
		p.run(&jobs[i])
	}
}

// sieve counts the tiles that each filter takes.
type sieve struct {
	counts *Rejections
	left   int
	// With a survey it also notes which they were.
	survey *survey
	rows   *rows
}

// leaves takes the number of tiles that a filter left, and reports whether there are any.
func (s *sieve) leaves(reason hexa.Reason, survivors int) bool {
	if survivors != s.left {
		s.take(reason, survivors)
	}
	return survivors > 0
}

func (s *sieve) take(reason hexa.Reason, survivors int) {
	s.counts[reason] += s.left - survivors
	if s.left = survivors; s.survey != nil {
		passed := maskOf(s.rows.spot[:survivors])
		s.survey.refused, s.survey.passed = append(s.survey.refused, refusal{reason, s.survey.passed.Without(passed)}), passed
	}
}

// run takes one job through the filters.
func (p *Pipeline) run(job *Job) {
	layer, out := &p.layers[job.Layer], &job.Result
	job.Reset()
	for range p.field.Filters {
		out.Filtered = append(out.Filtered, 0)
	}
	s, wanted := &sieve{counts: &out.Rejected, left: job.Tiles.Count()}, job.Tiles.Without(job.Removed)
	passed := false
	switch {
	case !layer.Enabled:
		s.leaves(hexa.Disabled, 0)
	case !s.leaves(hexa.Removed, wanted.Count()):
	case layer.OnFloors():
		if s.leaves(hexa.WrongBiome, p.filterBiome(layer, &wanted)) {
			p.runFloors(layer, job)
		}
	case layer.gap > 0:
		// The few that are kept are measured again, which is cheaper than remembering them all.
		passed = s.leaves(hexa.Crowded, p.filterSpacing(layer, &wanted, s)) && p.filterChoice(layer, s, &out.Ghosts) && p.filterGround(layer, s)
	default:
		passed = s.leaves(hexa.WrongBiome, p.filterBiome(layer, &wanted)) &&
			p.filterChoice(layer, s, &out.Ghosts) && p.filterGround(layer, s) && p.filterSurroundings(layer, s)
	}
	if passed {
		p.finish(layer, s, out, out.Filtered)
	}
	out.Ghosts = out.Ghosts.And(out.Placed)
}

func (p *Pipeline) filterChoice(layer *rules, s *sieve, ghosts *Mask) bool {
	return s.leaves(hexa.NoMesh, p.chooseMeshes(layer)) && s.leaves(hexa.Banned, p.transformAndBan(layer, ghosts))
}

func (p *Pipeline) filterGround(layer *rules, s *sieve) bool {
	return s.leaves(hexa.NoGround, p.findGround(layer)) &&
		s.leaves(hexa.WrongAltitude, p.filterAltitude(layer)) &&
		s.leaves(hexa.WrongSlope, p.filterSlope(layer))
}

func (p *Pipeline) filterSurroundings(layer *rules, s *sieve) bool {
	return s.leaves(hexa.WrongRoom, p.filterRooms(layer)) &&
		s.leaves(hexa.NoHeadroom, p.filterHeadroom(layer)) &&
		s.leaves(hexa.Avoided, p.filterLinks(layer, layer.avoid)) &&
		s.leaves(hexa.NotNear, p.filterLinks(layer, layer.near))
}

// finish runs the filters that come after spacing, and so move nothing, and places what they leave.
func (p *Pipeline) finish(layer *rules, s *sieve, out *Result, filtered []int) {
	if !p.thin(layer, s) ||
		layer.falloff.Ban > 0 && !s.leaves(hexa.Thinned, p.rows.refuseAll(new(p.faded(layer, p.bans, &out.Ghosts)))) ||
		!s.leaves(hexa.Filtered, p.filterByGame(layer, filtered)) {
		return
	}
	if p.collecting {
		p.collect(layer, &out.Ghosts)
	} else {
		p.place(layer, out)
	}
}
