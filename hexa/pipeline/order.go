package pipeline

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// step is a filter, and the reason that it gives for the tiles that it refuses.
type step struct {
	filter.Filter
	reason hexa.Reason
	game   int // With the reason Filtered, the index into Field.Filters.
}

// chain returns a layer's filters.
func (p *Pipeline) chain(layer int) *chain {
	if p.chains[layer] == nil {
		p.chains[layer] = newChain(p, &p.layers[layer])
	}
	return p.chains[layer]
}

// newChain puts the filters that a layer uses in order.
func newChain(p *Pipeline, layer *candidate.Layer) *chain {
	mesh := []step{{Filter: filter.Mesh{}, reason: hexa.NoMesh}}
	ban := []step{{Filter: &filter.Ban{Bans: p.bans}, reason: hexa.Banned}}
	ground := groundSteps(layer)
	surroundings := surroundingSteps(p, layer)
	thinning := thinningSteps(p, layer)

	c := &chain{layer: layer, table: &p.table, search: &p.search, neighbors: &p.neighbors}
	if layer.Spacing == 0 {
		c.steps = slices.Concat(mesh, ban, ground, surroundings, thinning)
		return c
	}

	// Bans and thinning come after spacing, so that they move no other tile.
	c.beforeSpacing = slices.Concat(mesh, ground, surroundings)
	c.spacing = filter.NewSpacing(layer, filter.SpacingWork{
		Neighbors: &p.neighbors, Contest: &p.contest, Winners: &p.winners, Budget: p.budget, SmallBlocks: p.live,
	})
	if layer.OnFloors() {
		spacing := []step{{Filter: c.spacing, reason: hexa.Crowded}}
		c.steps = slices.Concat(c.beforeSpacing, spacing, ban, thinning)
	} else {
		// These start from the few tiles that spacing kept. To measure them again is cheaper than to cache them all.
		c.steps = slices.Concat(mesh, ban, ground, thinning)
	}
	return c
}

func groundSteps(layer *candidate.Layer) []step {
	steps := []step{{Filter: filter.Ground{}, reason: hexa.NoGround}}
	if layer.Altitude != nil {
		steps = append(steps, step{Filter: filter.Altitude{}, reason: hexa.WrongAltitude})
	}
	if layer.Slope != nil || layer.TiltShare != 0 {
		steps = append(steps, step{Filter: filter.NewSlope(layer.Slope), reason: hexa.WrongSlope})
	}
	return steps
}

func surroundingSteps(p *Pipeline, layer *candidate.Layer) (steps []step) {
	if layer.Room != nil {
		steps = append(steps, step{Filter: &filter.Room{Plan: p.floorPlan}, reason: hexa.WrongRoom})
	}
	if layer.Headroom > 0 {
		steps = append(steps, step{Filter: filter.Headroom{}, reason: hexa.NoHeadroom})
	}
	for _, rule := range layer.Avoid {
		steps = append(steps, step{Filter: filter.NewAvoid(rule, &p.neighbors), reason: hexa.Avoided})
	}
	if layer.Near != nil {
		steps = append(steps, step{Filter: filter.NewNear(*layer.Near, p.fieldBans, &p.neighbors), reason: hexa.NotNear})
	}
	return steps
}

func thinningSteps(p *Pipeline, layer *candidate.Layer) (steps []step) {
	if filter.Thins(layer.Layer) {
		steps = append(steps, step{Filter: filter.Density{}, reason: hexa.Thinned})
	}
	if layer.Mask != nil {
		steps = append(steps, step{Filter: filter.Mask{}, reason: hexa.Masked})
	}
	if filter.ThinsAtBans(layer.Layer) && len(p.bans) > 0 {
		steps = append(steps, step{Filter: &filter.BanFalloff{Bans: p.bans}, reason: hexa.Thinned})
	}
	for i := range p.field.Filters {
		rule := &p.field.Filters[i]
		if rule.AppliesTo(layer.Name) {
			steps = append(steps, step{Filter: filter.NewGame(rule), reason: hexa.Filtered, game: i})
		}
	}
	return steps
}
