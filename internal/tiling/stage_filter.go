package tiling

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// gameFilter is a hexa.Filter that applies to a layer.
type gameFilter struct {
	index int // Into Field.Filters.
	key   uint64
	keep  func(hexa.Candidate) bool
}

func gameFilters(f *hexa.Field, layer string) (filters []gameFilter) {
	for i := range f.Filters {
		if filter := &f.Filters[i]; filter.AppliesTo(layer) {
			filters = append(filters, gameFilter{i, draw.Name(filter.Name), filter.Keep})
		}
	}
	return filters
}

// filterByGame counts each row that it refuses against the first filter that did.
func (p *Pipeline) filterByGame(layer *rules, refusedBy []int) int {
	rows := &p.rows
	if len(layer.filters) == 0 {
		return rows.n
	}
	for i, spot := range rows.spot[:rows.n] {
		c := hexa.Candidate{
			Layer: layer.Name, Tile: p.first.Plus(spot), Mesh: p.field.Meshes[rows.mesh[i]].Name,
			At: rows.position(i), Altitude: rows.ground[i], Scale: p.scale(layer, i), Yaw: layer.yawDegrees(rows.form[i]),
		}
		seed := p.seedOf(layer, spot)
		for _, filter := range layer.filters {
			if c.Draw = draw.Unit(draw.Key(filter.key, seed)); !filter.keep(c) {
				refusedBy[filter.index]++
				rows.refuse(i)
				break
			}
		}
	}
	return rows.compact()
}
