package pipeline

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// neighbors works out other parts of the world for the filters of one pipeline. That one is in
// the middle of a chunk, so it uses a second, which in turn may need a third.
type neighbors struct {
	owner  *Pipeline
	second *Pipeline
	job    [1]Job
	pivots []neighbor.Point
}

// pipeline returns the second. It goes by the field's own bans, so that a ban in a running game moves no other layer.
func (n *neighbors) pipeline() *Pipeline {
	if n.second == nil {
		n.second = newPipeline(n.owner.shared, n.owner.fieldBans, n.owner.live, n.owner.budget)
	}
	return n.second
}

func (n *neighbors) Layer(name string) *candidate.Layer {
	layers := n.owner.layers
	return &layers[slices.IndexFunc(layers, func(l candidate.Layer) bool { return l.Name == name })]
}

func (n *neighbors) Placed(part neighbor.Part) *neighbor.Index {
	if known := n.owner.placed.Get(part); known != nil {
		return known
	}
	p := n.pipeline()
	p.budget.Check()
	defer p.budget.Spend()

	layer, job := &p.layers[part.Layer], &n.job[0]
	job.Layer, job.Tiles = int(part.Layer), layer.Grid().AllSpots()
	job.reset(len(p.field.Filters))
	p.Zone(part.Chunk, n.job[:])
	n.pivots = n.pivots[:0]
	p.chain(job.Layer).run(part.Chunk, job, []int32{part.Slab}, n.addPivots)

	index := neighbor.NewIndex(n.pivots, 2*layer.TileSize, layer.OnFloors())
	p.placed.Put(part, index, index.Bytes())
	return index
}

func (n *neighbors) addPivots(t *candidate.Table) {
	for row, spot := range t.Spots() {
		if !t.Ghosts.Has(spot) {
			n.pivots = append(n.pivots, neighbor.PointOf(t, row))
		}
	}
}

func (n *neighbors) Survey(part neighbor.Part) *filter.Survey {
	if known := n.owner.surveys.Get(part); known != nil {
		return known
	}
	p := n.pipeline()
	p.budget.Check()
	defer p.budget.Spend()

	c := p.chain(int(part.Layer))
	survey := &filter.Survey{Passed: c.layer.Grid().AllSpots()}
	if c.layer.Zoned() {
		p.samples.Take(p.field.Biome, c.layer.Grid(), part.Chunk, &survey.Passed, c.table)
		narrowSurvey(survey, hexa.WrongBiome, p.samples.Zone(c.layer.Biome))
	}
	if c.layer.OnFloors() {
		surveyFloors(c, part, survey)
	} else {
		surveyTerrain(c, part, survey)
	}
	p.surveys.Put(part, survey, neighbor.PointBytes*cap(survey.Points))
	return survey
}

// narrowSurvey notes that only some tiles passed a filter.
func narrowSurvey(survey *filter.Survey, reason hexa.Reason, passed hexa.SpotSet) {
	survey.Refused = append(survey.Refused, filter.Refusal{Reason: reason, Tiles: survey.Passed.Without(passed)})
	survey.Passed = passed
}

func surveyTerrain(c *chain, part neighbor.Part, survey *filter.Survey) {
	t := c.table
	t.Start(c.layer, part.Chunk, &survey.Passed)
	for _, s := range c.beforeSpacing {
		before := t.Len
		if before == 0 {
			return
		}
		s.Apply(t)
		if t.Len < before {
			narrowSurvey(survey, s.reason, hexa.SpotSetOf(t.Spots()))
		}
	}
}

func surveyFloors(c *chain, part neighbor.Part, survey *filter.Survey) {
	for _, storey := range c.findStoreys(part.Chunk, &survey.Passed, part.Slab, nil) {
		c.startOn(part.Chunk, storey)
		c.apply(c.beforeSpacing, &Result{})
		for row := range c.table.Len {
			survey.Points = append(survey.Points, neighbor.PointOf(c.table, row))
		}
	}
}
