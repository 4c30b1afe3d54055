package tiling

import "github.com/staffa-sim/staffa/hexa"

// transformAndBan positions the rows, and notes those in a ban. They go on only as ghosts.
func (p *Pipeline) transformAndBan(layer *rules, banned *Mask) int {
	p.transform(layer)
	area := p.area(layer)
	for i, bounds := range p.banBounds {
		if bounds.Touches(area) && p.field.Bans[i].AppliesTo(layer.Name) {
			p.markBanned(&p.field.Bans[i], bounds, area, banned)
		}
	}
	if layer.Ghosts || banned.Empty() {
		return p.rows.n
	}
	for i, spot := range p.rows.spot[:p.rows.n] {
		if banned.Has(spot) {
			p.rows.refuse(i)
		}
	}
	return p.rows.compact()
}

func (p *Pipeline) markBanned(ban *hexa.Ban, bounds, area hexa.Rect, banned *Mask) {
	p.edges = appendEdges(p.edges[:0], ban, area.Grow(ban.Margin))
	for i, spot := range p.rows.spot[:p.rows.n] {
		if at := p.rows.position(i); bounds.Contains(at) && containsBy(ban, p.edges, at) {
			banned.Add(spot)
		}
	}
}

// Banned returns those of a layer's placed tiles in a chunk that some bans
// hold, in place of the field's. A ban moves nothing, so a caller whose bans
// change can evaluate a field without any, and sort the result with this.
func (p *Pipeline) Banned(layer int, chunk hexa.Tile, placed Mask, bans []*hexa.Ban) (banned Mask) {
	if len(bans) == 0 {
		return banned
	}
	rules := &p.layers[layer]
	p.enter(rules.grid, chunk)
	p.rows.n = listSpots(&placed, &p.rows.spot)
	p.chooseMeshes(rules)
	p.transform(rules)
	area := p.area(rules)
	for _, ban := range bans {
		if ban.AppliesTo(rules.Name) {
			p.markBanned(ban, BanBounds(ban), area, &banned)
		}
	}
	return banned
}
